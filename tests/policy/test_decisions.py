"""The policy and the ranking, on made-up verdicts."""

import itertools

import pytest

from carnot_guard import Verification, rank
from carnot_guard.policy.decisions import Policy

VERDICTS = {"v": "verified", "p": "plausible", "s": "suspect", "r": "refuted", "u": "unchecked"}


def attempt(code):
    """`pA9` is plausible, with the answer A and the score 0.9."""
    verdict, answer, tenths = code[0], code[1:2] or None, code[2:] or "5"
    score = None if verdict == "u" else int(tenths) / 10
    energy = None if score is None else -score
    return Verification(
        verdict=VERDICTS[verdict], domain="arithmetic", reason="", answer=answer, score=score, energy=energy
    )


def play(codes, on_fail="retry", max_retries=2, samples=1, fail_on=("refuted", "suspect")):
    policy, attempts, steps = Policy(on_fail, max_retries, samples, fail_on), [], []
    for code in codes:
        attempts.append(attempt(code))
        decision = policy.decide(attempts, can_ask_again=True)
        steps.append(decision.step)
        if decision.step in ("accept", "refuse"):
            return " ".join(steps), decision.about, decision.verdicts[decision.about].verdict
    raise AssertionError(f"still undecided after {steps}")


@pytest.mark.parametrize(
    ("codes", "options", "steps", "chosen", "verdict"),
    [
        ("sA pB", {}, "retry accept", 1, "plausible"),
        ("sA2 sB4 sC3", {}, "retry retry accept", 1, "suspect"),
        ("sA rB u", {}, "retry retry accept", 0, "suspect"),
        ("rA u u", {}, "retry retry refuse", 0, "refuted"),
        ("rA sB", {"fail_on": "refuted"}, "retry accept", 1, "suspect"),
        ("vA", {"samples": 3}, "accept", 0, "verified"),
        ("u", {"samples": 3}, "accept", 0, "unchecked"),
        ("pA6 pA8", {"samples": 5}, "resample accept", 1, "plausible"),
        ("sA2 pA8", {"samples": 3}, "resample accept", 1, "plausible"),
        ("pA9 pB6 pB6", {"samples": 3}, "resample resample accept", 1, "plausible"),
        ("pA9 sB1 sB2", {"samples": 3}, "resample resample accept", 0, "suspect"),
        ("pA6 pB8 pC7", {"samples": 3}, "resample resample accept", 1, "suspect"),
        ("pA6 pB8 pC7", {"samples": 3, "on_fail": "reject"}, "resample resample refuse", 1, "suspect"),
        ("pA rB u", {"samples": 3}, "resample retry accept", 0, "plausible"),
        ("rA rA pB", {"samples": 2}, "retry retry accept", 2, "plausible"),
        ("rA u", {"samples": 2, "on_fail": "reject"}, "resample refuse", 0, "refuted"),
    ],
)
def test_decisions(codes, options, steps, chosen, verdict):
    assert play(codes.split(), **options) == (steps, chosen, verdict)


@pytest.mark.parametrize("samples", [1, 2, 3])
@pytest.mark.parametrize("on_fail", ["reject", "retry", "fix"])
def test_every_history_ends_in_budget_and_never_with_a_refuted_or_evasive_answer(on_fail, samples):
    for codes in itertools.product(["vA", "pA", "pB", "sB", "rC", "u"], repeat=samples + 1):
        steps, chosen, verdict = play(codes, on_fail, max_retries=1, samples=samples)
        if steps.endswith("accept"):
            assert verdict != "refuted" and (verdict != "unchecked" or chosen == 0), codes


def test_rank_puts_proof_first_and_refutation_last():
    ranked = rank("What is 63 * 19?", ["It is 1187.", "No idea.", "It is 1197."])
    assert [(r.position, r.verification.verdict) for r in ranked] == [(2, "verified"), (1, "unchecked"), (0, "refuted")]


def test_rank_pools_agreeing_answers_and_doubts_the_odd_one_out():
    problem = "Ravi packs 9 crates of 14 pears, drops a third of them and sells half of the rest. How many are left?"
    ranked = rank(problem, ["The answer is 63.", *["The answer is 42."] * 3], threshold=1e6)
    assert [(r.response[-3:], r.verification.verdict) for r in ranked] == [("42.", "plausible")] * 3 + [
        ("63.", "suspect")
    ]


def test_rank_of_nothing_and_of_one_string():
    assert rank("What is 2 + 2?", []) == []
    with pytest.raises(TypeError, match="list of strings"):
        rank("What is 2 + 2?", "4")
