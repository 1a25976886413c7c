"""Choose among several answers to one question."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from carnot_guard.conversation import Prompt, read_conversation
from carnot_guard.pipeline import Judge
from carnot_guard.results import Verification

_TIERS = {"verified": 0, "plausible": 1, "suspect": 1, "unchecked": 2, "skipped": 2, "refuted": 3}


class Ranked(NamedTuple):
    """One of the responses given to `rank`."""

    position: int
    """Where it stood among them."""
    response: str
    verification: Verification


def rank(prompt: Prompt, responses: Iterable[str], **options: Any) -> list[Ranked]:
    """The responses, best first. Takes the options of `verify`.

    Verified answers come first and refuted ones last. Between them, responses that agree on an answer
    pool their scores. An answer that most of the others do not share is `suspect`.
    """
    if isinstance(responses, str):
        raise TypeError("responses must be a list of strings, not one string")
    judge, conversation, texts = Judge(**options), read_conversation(prompt), list(responses)
    judged = doubt_disagreement([judge.verify(conversation, text) for text in texts])
    return [Ranked(position, texts[position], judged[position]) for position in best_first(judged)]


def best_first(samples: Sequence[Verification]) -> list[int]:
    """The positions of the samples, in order of merit."""
    pooled: defaultdict[str | None, float] = defaultdict(float)
    for sample in filter(_has_a_vote, samples):
        pooled[sample.answer] += _weight(sample)

    def demerit(position: int) -> tuple[float, ...]:
        sample = samples[position]
        return _TIERS[sample.verdict], -pooled[sample.answer], sample.failed, sample.energy or 0.0

    return sorted(range(len(samples)), key=demerit)


def is_settled(samples: Sequence[Verification]) -> bool:
    """Whether another sample would be wasted: one is verified, or two agree."""
    return any(sample.verdict == "verified" for sample in samples) or max(_votes(samples).values(), default=0) > 1


def doubt_disagreement(samples: Sequence[Verification]) -> list[Verification]:
    """The samples, with each plausible answer marked `suspect` unless it has more votes than any other."""
    votes = _votes(samples)
    leaders = votes.most_common(2)
    if len(leaders) < 2:
        return list(samples)
    (leader, most), (_, next_most) = leaders
    doubt = {"verdict": "suspect", "reason": f"The samples disagree: they give {len(votes)} different answers."}
    trusted = (leader, None) if most > next_most else (None,)
    return [
        sample.model_copy(update=doubt) if sample.verdict == "plausible" and sample.answer not in trusted else sample
        for sample in samples
    ]


def _votes(samples: Sequence[Verification]) -> Counter[str | None]:
    return Counter(sample.answer for sample in filter(_has_a_vote, samples))


def _has_a_vote(sample: Verification) -> bool:
    return sample.answer is not None and sample.verdict in ("verified", "plausible", "suspect")


def _weight(sample: Verification) -> float:
    return 0.5 if sample.score is None else sample.score
