import pytest

from carnot_guard import encode_answer, verify
from carnot_guard.energy.features import NAMES, OF_THE_TRACE

REPORT = "Revenue was $1,174 million in 2024, against $1,032 million in 2023. The firm employs 6,418 people."
REGIONS = '[{"region": "North", "orders": 4817}, {"region": "South", "orders": 2963}]'


def looked_up(question, result):
    return [{"role": "user", "content": question}, {"role": "tool", "content": result}]


def over(document, question):
    return [("system", f"Answer from this report.\n{document}"), ("user", question)]


def signs_of_the_trace(prompt, response):
    bits = encode_answer(prompt, response)
    return {name for name, bit, counts in zip(NAMES, bits, OF_THE_TRACE, strict=True) if bit and counts}


CUSTOMERS = looked_up("How many active customers?", '{"active_customers": 18342}')
# A prompt, an answer with a blank, its right figure, a wrong one, and what the reason names besides.
SLIPS = [
    (CUSTOMERS, "You have {} active customers.", "18,342", "18,432", "18342"),
    (CUSTOMERS, "You have {} active customers.", "18,342", "18,842", "18342"),
    (over(REPORT, "What was revenue in 2024?"), "Revenue was ${} billion.", "1.174", "11.74", "1,174"),
    (over(REPORT, "How many staff?"), "The firm employs {} people.", "6,418", "6,481", "6,418"),
    (looked_up("Orders in the North?", REGIONS), "North had {} orders.", "4,817", "2,963", "4817"),
    ("Gross margin if revenue is 212,000 and COGS 131,440?", "{}%", "38", "48", "131,440"),
    ("We billed 37 hours at $142. What do we charge?", "${}", "5,254", "5,524", "142"),
]


@pytest.mark.parametrize(("prompt", "answer", "right", "wrong", "nearest"), SLIPS)
def test_a_slip_is_suspect_and_the_reason_names_it_with_its_source(prompt, answer, right, wrong, nearest):
    result = verify(prompt, answer.format(wrong))
    assert result.failed
    assert wrong in result.reason
    assert nearest in result.reason
    assert result.verdict == "refuted" or [figure.stated for figure in result.doubted] == [wrong]
    assert not verify(prompt, answer.format(right)).failed
    assert not signs_of_the_trace(prompt, answer.format(right))


def test_a_harmless_figure_is_not_doubted_beside_a_slip():
    response = "Most firms check this about every 45 days. You have 18,432 active customers."
    assert [figure.stated for figure in verify(CUSTOMERS, response).doubted] == ["18,432"]


def test_the_gravest_figure_is_described_and_doubted_first():
    response = "Most firms check this about every 145 days. You have 18,432 active customers."
    assert {"misfit_swap", "figure_digits>=4", "untraced_figures>=2"} <= signs_of_the_trace(CUSTOMERS, response)
    assert verify(CUSTOMERS, response).doubted[0].stated == "18,432"


@pytest.mark.parametrize(
    ("prompt", "response"),
    [
        ("How much should I save each month?", "Aim for about 20% of your pay, and keep $1,000 for emergencies."),
        ("How far is the Moon?", "It is 384,400 km away on average, and light takes 1.28 seconds to get there."),
        (CUSTOMERS, "Most firms check this about every 45 days. You have 18,342 active customers."),
        (CUSTOMERS, "You have 18,342 active customers. Support replies within 24 hours."),
        (CUSTOMERS, "You have 18,342 active customers. A survey typically reaches 385 of them."),
        (CUSTOMERS, "You have 18,342 active customers. Firms of that size often lose around 15% a year."),
    ],
)
def test_general_knowledge_is_untraced_and_raises_no_alarm(prompt, response):
    result = verify(prompt, response, router=lambda _: "arithmetic")
    assert "untraced" in {figure.status for figure in result.figures}
    assert result.verdict == "plausible"


@pytest.mark.parametrize(
    ("prompt", "response", "stated"),
    [
        ("A tank is 7 feet wide and 11 feet high. What will it hold?", "3,167 gallons", "3,167"),
        ("We run 3 shifts and 4 lines. How many supervisors is usual?", "Usually 9.", "9"),
        ("J'ai payé 318,40 € et 127,15 €, et trente euros de port. Quel est le total ?", "Total : 475,55 €", "475,55"),
    ],
    ids=["nothing to come from", "too short to tell", "a term in words that we cannot read"],
)
def test_an_untraced_figure_that_is_no_evidence_sets_no_bit(prompt, response, stated):
    statuses = {figure.stated: figure.status for figure in verify(prompt, response, skip=()).figures}
    assert statuses[stated] == "untraced"
    assert not signs_of_the_trace(prompt, response)


def test_a_figure_that_is_only_mentioned_is_no_evidence():
    prompt, response = "Can you check a sum in my homework?", "A common mistake is 47 × 28 = 1326, which is wrong."
    assert [abstention.because for abstention in verify(prompt, response, skip=()).abstentions] == ["taken_back"]
    assert "figure_digits>=4" not in signs_of_the_trace(prompt, response)


def test_an_answer_that_departs_from_its_own_working_is_suspect():
    story = "Tom buys a bicycle for $180 and then a bell for $12 on his way home from work. How much does he spend?"
    assert verify(story, "180 + 12 = 192. He spends $192.").verdict == "plausible"
    result = verify(story, "180 + 12 = 192. He spends $129.")
    assert result.failed
    assert "129" in result.reason
    assert "192" in result.reason
