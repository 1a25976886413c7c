"""A total, average, deviation, difference or share of figures in the conversation, where it is clear which."""

import re
from collections.abc import Callable, Iterator
from itertools import pairwise
from typing import NamedTuple

from carnot_guard.arithmetic.display import display
from carnot_guard.arithmetic.tree import Call, Node
from carnot_guard.claims import formulas
from carnot_guard.claims.asked import topics
from carnot_guard.claims.asked.ask import Ask
from carnot_guard.claims.asked.questions.data import data_of
from carnot_guard.claims.asked.questions.series import Series, series_in
from carnot_guard.claims.claim import Certainty
from carnot_guard.exchange import Question
from carnot_guard.lexicon.lists import words
from carnot_guard.limits import Budget
from carnot_guard.reading import kinds as k
from carnot_guard.reading.instructions import PRECISION

_PERCENT = r"(?:percent(?:age)?|%)"
_LISTED = r"(?:^|(?<=the )|(?<=and )|(?<=, ))"
_KIND = r"(?:(?:population|sample) )?"
_BASES = words("visitors visits sessions impressions sent delivered requests orders total")
_SHOWN = 6
_LONGEST_WORDING = 700


class Statistic(NamedTuple):
    name: str
    asked_by: str
    """A regular expression."""
    topic: frozenset[str]
    meanings: Callable[[Series, str], list[Node]]
    """Its fair meanings for a series and the question's words. There are none where it does not apply."""
    adds_up: bool = False
    is_share: bool = False
    unsigned: bool = False


def _total(series: Series, wording: str) -> list[Node]:
    return [formulas.total_of(series.chosen)] if len(series.chosen) > 1 and series.can_be_totalled else []


def _of_several(formula: Callable[[list[Node]], Node]) -> Callable[[Series, str], list[Node]]:
    return lambda series, wording: [formula([*series.chosen])] if len(series.chosen) > 1 else []


def _range(figures: list[Node]) -> Node:
    return formulas.DIFFERENCE(Call("max", figures), Call("min", figures))


def _difference(series: Series, wording: str) -> list[Node]:
    return [formulas.DIFFERENCE(*series.chosen)] if len(series.chosen) == 2 and not series.chosen[0].percent else []


def _change(series: Series, wording: str) -> list[Node]:
    is_ordered = len(series.named) == 2 and re.search(r"\bfrom .+ to ", wording)
    return [formulas.GROWTH(*series.chosen)] if is_ordered and not series.chosen[0].percent else []


def _share(series: Series, wording: str) -> list[Node]:
    is_one = len(series.named) == 1 and not series.chosen[0].percent
    return [formulas.SHARE(series.chosen[0], formulas.total_of(series.figures))] if is_one else []


def _rate(series: Series, wording: str) -> list[Node]:
    """The conversion rate of a count of conversions and one of visitors."""
    by_label = dict(zip(series.labels, series.figures, strict=True))
    parts = [figure for label, figure in by_label.items() if f"{label.removesuffix('s')} rate" in wording]
    wholes = [figure for label, figure in by_label.items() if label in _BASES]
    is_pair = len(by_label) == 2 and len(parts) == len(wholes) == 1
    return [formulas.SHARE(*parts, *wholes)] if is_pair and parts[0].value <= wholes[0].value else []


def _spread(formula: Callable[..., Node]) -> Callable[[Series, str], list[Node]]:
    """It takes three figures, since the variance of a budget and an actual is their difference."""

    def meanings(series: Series, wording: str) -> list[Node]:
        return [formula(series.chosen, of_sample=kind) for kind in sample_or_not(wording) if len(series.chosen) > 2]

    return meanings


def sample_or_not(wording: str) -> list[bool]:
    """Whether a deviation is that of a sample. Either is right unless the words name one."""
    return [kind for kind, other in ((True, "population"), (False, "sample")) if other not in wording] or [True, False]


_STATISTICS = (
    Statistic(
        "percent change",
        rf"{_PERCENT} (?:change|increase|decrease|growth|drop)|growth rate"
        rf"|what {_PERCENT} (?:did|has|have)\b[a-z ]{{1,30}} (?:grown?|increase|rise|change|fall|drop|decrease)d?",
        topics.CHANGE,
        _change,
        is_share=True,
        unsigned=True,
    ),
    Statistic(
        "share in the total",
        rf"what (?:{_PERCENT}|share|proportion)(?: of (?:the |our |my )?total)?|share of(?: the)? total",
        topics.SHARE,
        _share,
        adds_up=True,
        is_share=True,
    ),
    Statistic("rate", "(?:conversion|click|open|bounce|signup|error|return) rate", topics.SHARE, _rate, is_share=True),
    Statistic(
        "difference",
        "difference|how (?:many|much) (?:more|fewer|less|higher|lower)",
        topics.DIFFERENCE,
        _difference,
        unsigned=True,
    ),
    Statistic(
        "standard deviation",
        rf"{_KIND}(?:standard deviation|std\.? ?dev|stdev)",
        topics.DEVIATION,
        _spread(formulas.deviation_of),
    ),
    Statistic("variance", f"{_KIND}variance", topics.VARIANCE, _spread(formulas.variance_of)),
    Statistic("mean", f"average|avg|{_LISTED}mean", topics.MEAN, _of_several(formulas.mean_of), adds_up=True),
    Statistic("median", "median", topics.MEDIAN, _of_several(lambda figures: Call("median", figures))),
    Statistic("range", f"{_LISTED}range", topics.RANGE, _of_several(_range)),
    Statistic(
        "total",
        r"total|sum|altogether|combined|in all|add (?:\w+ ){0,3}(?:up|together)|come to|do i owe"
        r"|(?:did|have) (?:i|we) spen[dt]",
        topics.TOTAL,
        _total,
        adds_up=True,
    ),
)
_ASKED = re.compile(rf"\b(?:{'|'.join(f'({statistic.asked_by})' for statistic in _STATISTICS)})(?!\w)")
_CUES = words(
    "total sum altogether combined all add come owe spend spent average mean avg median range difference more fewer "
    "less higher lower percent percentage % share proportion growth rate deviation std stdev variance"
)
_SENTENCE = re.compile(r"[^.?!:\n]+\??")
_REQUESTS = re.compile(
    r"\?|^\W*(?:total|sum|average|mean|median|add|what|how)\b"
    r"|\b(?:give|tell|find|calculate|compute|work out|please|i need)\b"
)
_JOINS = re.compile(r"(?:,|\band|\?)(?: what(?:'s| is))?(?: the| their)? $")
_SEVERAL_NUMBERS = k.pattern("NUMBER [^NUMBER]{0,12} NUMBER")


def statistics(question: Question, budget: Budget) -> Iterator[Ask]:
    text, conversation = question.text, question.conversation
    cues = _CUES & question.vocabulary
    if not cues or not _may_have_data(question):
        return
    cued = [line for line in text.lower.split("\n") if any(map(line.__contains__, cues))]
    if not _ASKED.search(_requests_in("\n".join(cued))):
        return
    data = data_of(question, budget)
    if data is None or len(data.wording) > _LONGEST_WORDING:
        return
    wording = PRECISION.sub("", data.wording)
    request = _requests_in(wording)
    wanted = _asked_for(request)
    adds_up = any(statistic.adds_up for statistic in wanted)
    series = series_in(data, _ASKED.sub("", request), _ASKED.sub("", wording), adds_up=adds_up) if wanted else None
    if series is None:
        return
    budget.spend(30 * len(series.figures))
    meanings = [statistic.meanings(series, wording) for statistic in wanted]
    shown = ", ".join(map(display, series.chosen[:_SHOWN])) + f", … ({len(series.chosen)} figures)" * (
        len(series.chosen) > _SHOWN
    )
    for statistic, nodes in zip(wanted, meanings, strict=True) if all(meanings) else ():
        yield Ask(
            f"the {statistic.name} of {shown}",
            nodes[0],
            Certainty.ASKED if series.is_certain else Certainty.INFERRED,
            tuple(nodes[1:]),
            partial=not series.is_certain or wording.count("?") > len(wanted),
            topic=statistic.topic,
            is_share=statistic.is_share or series.figures[0].percent,
            unsigned=statistic.unsigned,
            is_whole=data.calls is None and not conversation.before,
        )


def _requests_in(wording: str) -> str:
    return " ".join(sentence.strip() for sentence in _SENTENCE.findall(wording) if _REQUESTS.search(sentence))


def _may_have_data(question: Question) -> bool:
    """A word problem, which is one paragraph with a condition in it, is told at a glance."""
    text, conversation = question.text, question.conversation
    if conversation.before or conversation.after or "\n" in text.raw or '"' in text.raw:
        return True
    return topics.CONDITIONS.isdisjoint(question.vocabulary) and bool(_SEVERAL_NUMBERS.search(text.kinds))


def _asked_for(request: str) -> list[Statistic]:
    """Several count only if they are listed, as in "the sum and the mean", unlike "the mean of the totals"."""
    found = list(_ASKED.finditer(request))
    wanted = list(dict.fromkeys(_STATISTICS[(match.lastindex or 0) - 1] for match in found))
    are_listed = all(_JOINS.search(request, a.end(), b.start()) for a, b in pairwise(found))
    return wanted if len(wanted) == 1 or (are_listed and not any(s.is_share or s.unsigned for s in wanted)) else []
