"""A closing statement is held to the working only where it swaps two of the result's digits."""

import pytest

from carnot_guard import fix, verify

QUESTION = "Ana buys 14 mats at $17 each and a $19 rug. How much does she spend?"
WORKING = "14 × 17 = 238. 238 + 19 = 257. "


def test_swapped_digits_are_refuted_and_fixed():
    result = verify(QUESTION, f"{WORKING}She spends $275.")
    assert [(check.rule, check.stated) for check in result.checks if not check.ok] == [("conclusion", "275")]
    assert fix(QUESTION, f"{WORKING}She spends $275.") == f"{WORKING}She spends $257."


@pytest.mark.parametrize(
    ("question", "ending", "status"),
    [
        (QUESTION, "She spends $257.", "computed"),
        (QUESTION, "She spends $267.", "untraced"),
        (f"Delivery is $18. {QUESTION}", "She spends $275.", "computed"),
        (f"She has $275. {QUESTION}", "That is less than her $275.", "quoted"),
    ],
)
def test_anything_else_is_no_proof(question, ending, status):
    result = verify(question, WORKING + ending)
    assert result.verdict != "refuted"
    assert result.figures[-1].status == status
