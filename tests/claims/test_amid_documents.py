"""A question is found before or after the documents that come with it, though only the prompt's ends are lexed."""

import json

import pytest

from carnot_guard import verify

PARAGRAPH = "The depot reopened after the storm, and the drivers went back to their usual routes. " * 9
ROWS = [{"depot": f"Depot {letter}{n}", "fuel": 1000 + 37 * n} for n, letter in enumerate("ABCDEFGHIJ" * 8)]
TABLE = "| Depot | Fuel |\n|---|---|\n" + "".join(f"| {row['depot']} | {row['fuel']} |\n" for row in ROWS)
DOCUMENTS = {
    "one paragraph": PARAGRAPH * 3,
    "paragraphs": "\n\n".join([PARAGRAPH] * 3),
    "table": TABLE,
    "records": json.dumps(ROWS),
}
PLACES = [
    "What is 47 * 28?\n\n{}",
    "Instruction:\nWhat is 47 * 28? {}",
    "{}\n\nWhat is 47 * 28?",
    "{}\nCalculate 47 * 28.\nAnswer:",
    "{} What is 47 * 28?\nReply with the number alone, and do not explain how you worked it out.",
]


@pytest.mark.parametrize("place", PLACES)
@pytest.mark.parametrize("document", DOCUMENTS)
def test_a_calculation_is_found_at_either_end(document, place):
    prompt = place.format(DOCUMENTS[document])
    verdicts = [verify(prompt, answer).verdict for answer in ("1316", "1326")]
    # Figures right beside the calculation may belong to it, so there a mismatch is only evidence.
    is_beside_figures = document in ("table", "records")
    assert verdicts == ["verified", "refuted"] or (is_beside_figures and verdicts == ["plausible", "suspect"])


@pytest.mark.parametrize(("slip", "verdict"), [(0, "verified"), (100, "refuted")])
def test_the_total_of_a_long_table_is_of_all_its_rows(slip, verdict):
    total = sum(row["fuel"] for row in ROWS) + slip
    assert verify(f"{TABLE}\nWhat is the total fuel?", f"The total is {total:,}.").verdict == verdict


def test_a_conversion_amid_documents_is_not_verified_as_they_may_define_the_unit():
    question, answer = "What is 12 tons in pounds?", "24,000 pounds"
    assert verify(question, answer).verdict == "verified"
    assert verify(f"{DOCUMENTS['paragraphs']}\n\n{question}", answer).verdict != "verified"
