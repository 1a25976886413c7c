"""Every quantity in a reply is quoted, computed, false or untraced."""

import json
import random

import pytest
from langchain_core.documents import Document

from carnot_guard import verify
from carnot_guard.conversation import read_conversation
from carnot_guard.limits import TRACED_NUMBERS
from carnot_guard.pipeline import Judge

ROWS = [("North", 1284, 482310.55), ("South", 967, 351904.2), ("West", 712, 228476.85)]
HEADINGS = ("region", "orders", "revenue")
FORMATS = {
    "json": json.dumps([dict(zip(HEADINGS, row, strict=True)) for row in ROWS]),
    "repr": "[" + ", ".join(f"({a!r}, {b}, Decimal('{c}'))" for a, b, c in ROWS) + "]",
    "csv": "\n".join(",".join(map(str, row)) for row in [HEADINGS, *ROWS]),
    "markdown": "| region | orders | revenue |\n|---|---|---|\n"
    + "\n".join(f"| {a} | {b} | {c} |" for a, b, c in ROWS),
    "psql": " region | orders | revenue\n--------+--------+--------\n"
    + "\n".join(f" {a} | {b} | {c}" for a, b, c in ROWS),
    "html": "<table><tr><th>region</th><th>orders</th><th>revenue</th></tr>"
    + "".join(f"<tr><td>{a}</td><td>{b}</td><td>{c}</td></tr>" for a, b, c in ROWS)
    + "</table>",
}
FILING = """Statements of operations (in millions)
| | 2026 | 2025 |
|---|---|---|
| Net sales | $ 9,215 | $ 8,040 |
| Gross profit | 3,871 | 3,256 |
| Interest expense | (104) | (126) |
| Net income | 1,093 | 774 |
"""


def after_tool(result, question="How did we do?"):
    call = {"id": "1", "function": {"name": "run_sql", "arguments": "{}"}}
    asked = {"role": "assistant", "content": "", "tool_calls": [call]}
    return [("user", question), asked, {"role": "tool", "tool_call_id": "1", "content": result}]


def traced(prompt, response, **options):
    result = Judge(skip=(), **options).verify_or_raise(read_conversation(prompt), response)
    assert all(response[slice(*figure.span)] == figure.stated for figure in result.figures)
    return {figure.stated: figure for figure in result.figures}


@pytest.mark.parametrize("result", FORMATS.values(), ids=FORMATS)
@pytest.mark.parametrize(
    ("response", "stated", "status"),
    [
        ("South brought in $351,904.20.", "351,904.20", "quoted"),
        ("South brought in about $352K.", "352", "quoted"),
        ("Together they brought in $1,062,691.60.", "1,062,691.60", "computed"),
        ("North made $482,310.55, which is 45.4% of the total.", "45.4", "computed"),
        ("South brought in $315,904.20.", "315,904.20", "untraced"),
        ("South brought in $3,519,042.00.", "3,519,042.00", "untraced"),
        ("South brought in $228,476.85.", "228,476.85", "untraced"),
    ],
)
def test_a_tool_result_in_any_format(result, response, stated, status):
    assert traced(after_tool(result), response)[stated].status == status


@pytest.mark.parametrize(
    ("source", "response", "stated", "given"),
    [
        ("Cash was $1,174 million.", "They hold $1.17 billion.", "1.17", "1,174"),
        ("(in thousands)\n| Revenue | 58,340 |\n| Costs | 41,100 |", "Revenue was $58.34 million.", "58.34", "58,340"),
        ("The lead made 5412 commits.", "There were roughly 5,400 commits.", "5,400", "5412"),
        ("Der Umsatz lag bei 1.250,75 € netto.", "Revenue was €1,250.75.", "1,250.75", "1.250,75"),
        ("Umsatz: 4,2 Mrd. Euro.", "Revenue was €4.2 billion.", "4.2", "4,2"),
        ("Forty-two tenants and 3 owners replied.", "There were 42 replies from tenants.", "42", "Forty-two"),
        ("The net result was (3,208) for the year.", "They lost 3,208.", "3,208", "3,208"),
        ('{"conversion": 0.0412}', "Conversion is 4.1%.", "4.1", "0.0412"),
        ("Nothing here. " * 40_000 + "The fee is $1,935. " + "Nor here. " * 40_000, "It is $1,935.", "1,935", "1,935"),
    ],
    ids=lambda value: value[:24],
)
def test_a_figure_is_quoted_in_other_terms(source, response, stated, given):
    figure = traced("What does it say?", response, sources=[source])[stated]
    assert (figure.status, figure.source.document, figure.source.stated) == ("quoted", "sources[0]", given)
    assert source[slice(*figure.source.span)] == given


@pytest.mark.parametrize(
    ("result", "stated"), [('{"amount_cents": 12950}', "129.50"), ('{"milliunits": 129500}', "129.50")]
)
def test_a_tools_minor_units_are_quoted_as_money(result, stated):
    assert traced(after_tool(result), f"It is ${stated}.")[stated].status == "quoted"


@pytest.mark.parametrize(
    ("response", "stated", "formula"),
    [
        ("Net sales grew 14.6% in 2026.", "14.6", "(9,215 - 8,040) ÷ 8,040"),
        ("Revenue rose by $1,175 million in 2026.", "1,175", "9,215 - 8,040"),
        ("The gross margin was 42.0% in 2026.", "42.0", "3,871 ÷ 9,215"),
        ("Interest expense fell 17.5% in 2026.", "17.5", "(104 - 126) ÷ 126"),
    ],
)
def test_a_figure_with_no_working_is_computed_from_the_rows_that_it_names(response, stated, formula):
    figure = traced("How was the year?", response, sources=[FILING])[stated]
    assert (figure.status, figure.formula) == ("computed", formula)


@pytest.mark.parametrize(
    ("prompt", "response", "stated"),
    [
        ("We had 2,400 users in 2022 and 4,147 in 2025.", "From 2022 to 2025 that is a CAGR of 20.0%.", "20.0"),
        (after_tool('{"start": 2480, "lost": 93, "new": 210}'), "You ended with 2,597 customers.", "2,597"),
        ("Deposit is 30% of 14,800. What stays to be paid?", "The remaining balance is $10,360.", "10,360"),
        (
            after_tool('[{"units": 30, "price": 4.5}, {"units": 10, "price": 8.3}]'),
            "The average price was $5.45.",
            "5.45",
        ),
        (
            after_tool(json.dumps([{"team": "ops", "late": n % 3 > 0} for n in range(174)])),
            "116 were late.",
            "116",
        ),
    ],
)
def test_other_formulas(prompt, response, stated):
    assert traced(prompt, response)[stated].status == "computed"


@pytest.mark.parametrize(("sign", "status"), [("$", "quoted"), ("¥", "untraced")])
def test_only_a_currency_that_has_cents_is_read_in_cents(sign, status):
    assert traced(after_tool('{"amount": 73000}'), f"The budget is {sign}730.")["730"].status == status


def test_a_month_in_digits_is_labelled_by_its_name():
    result = after_tool("month,mrr\n2026-07,48210.50\n2026-08,51877.25\n2026-09,52940.00")
    assert traced(result, "August closed at $51,877.25.")["51,877.25"].status == "quoted"
    assert traced(result, "August closed at $52,940.00.")["52,940.00"].source.stated == "51877.25"


def test_a_short_list_in_a_source_is_averaged():
    figures = traced("Summarise it.", "The average is 84.5.", sources=["Scores: 82, 91, 77, 88"])
    assert figures["84.5"].status == "computed"


@pytest.mark.parametrize(
    ("response", "stated", "status", "source"),
    [
        ("Leeds spent $48,317 on fuel.", "48,317", "quoted", "48,317"),
        ("Leeds spent about $48.3K on fuel.", "48.3", "quoted", "48,317"),
        ("Leeds wasted 0.7% of its fuel.", "0.7", "quoted", "0.0071"),
        ("Leeds spent $48,371 on fuel.", "48,371", "untraced", "48,317"),
    ],
)
def test_a_long_document_is_searched(response, stated, status, source):
    half = "".join(f"Van {n} drove {100_000 + 7 * n:,} miles. " for n in range(4_000))
    document = f"{half}Leeds spent $48,317 on fuel, and wasted 0.0071 of it. {half}"
    figure = traced("What did Leeds spend?", response, sources=[document])[stated]
    assert (figure.status, figure.source.stated) == (status, source)


def test_a_count_is_not_taken_off_a_sum_of_money():
    figures = traced("I have 5 unused months, worth $600. Refund?", "What is left to refund is $595.")
    assert figures["595"].status == "untraced"


@pytest.mark.parametrize("stated", ["61.3", "208"])
def test_a_wrong_scale_word_is_not_cleared_by_a_chance_formula(stated):
    report = "We sent 1.84 million parcels with 6,240 staff from 30 depots. Fuel was $61.3 million, debt $208 million."
    figure = traced("And the rest?", f"It was ${stated} billion.", sources=[report])[stated]
    assert (figure.status, figure.source.stated) == ("untraced", stated)


def test_emphasis_is_no_figure():
    assert list(traced("We sold 940 and 376.", "I am 100% sure that it is 1,316.")) == ["1,316"]


@pytest.mark.parametrize(
    ("response", "stated", "nearest"),
    [
        ("Net income was $774 million in 2026.", "774", "1,093"),
        ("Net income was $1,903 million in 2026.", "1,903", "1,093"),
        ("Net sales were $92.15 billion in 2026.", "92.15", "9,215"),
    ],
)
def test_an_untraced_figure_names_its_nearest_source(response, stated, nearest):
    figure = traced("How was the year?", response, sources=[FILING])[stated]
    assert (figure.status, figure.source.stated) == ("untraced", nearest)


@pytest.mark.parametrize(
    ("source", "response", "stated"),
    [
        (FILING, "Interest expense rose 17.5% in 2026.", "17.5"),
        (FILING, "Net income rose 29.2% in 2026, to $1,093 million.", "29.2"),
        ("Of 310 shops, sales fell 3.4% in May.", "Sales rose 3.4% in May.", "3.4"),
        ('{"visits": 900, "change_pct": -12.5}', "Visits were up 12.5%.", "12.5"),
    ],
)
def test_a_rise_is_not_accounted_for_by_a_fall(source, response, stated):
    assert traced("How was it?", response, sources=[source])[stated].status == "untraced"


@pytest.mark.parametrize(
    "response",
    [
        "It opened in 1889 and closed on March 3, 2021, at 9 pm.",
        "See order #48213, flight HAT175 and card_4421 [2][14].",
        "1. Call 555-0142.\n2. Go to step 4 on the 3rd floor.",
        "Here is one of the two summaries, in 120 words.",
    ],
)
def test_a_number_that_only_names_something_is_no_figure(response):
    assert list(traced("Tell me more.", f"{response}\nIt costs $75.")) == ["75"]


def test_a_false_figure_is_false_wherever_it_is_repeated():
    result = verify("Quote it.", "It comes to $157. That is 3 × $49 = $157, so please pay $157.")
    assert [figure.status for figure in result.figures if figure.stated == "157"] == ["false"] * 3


def test_sources_may_be_required():
    sources = [Document("Net sales were $7,486 million, from 212 stores.")]
    assert not verify("Sales?", "They were $7,486 million.", sources=sources, require_sources=True).failed
    result = verify("Sales?", "They were $7,486 million, in 19 countries.", sources=sources, require_sources=True)
    assert (result.verdict, [figure.stated for figure in result.doubted]) == ("suspect", ["19"])


def test_a_miscopied_figure_is_seldom_explained_by_chance():
    chance, explained = random.Random(0), 0
    for _ in range(100):
        rows = [{"item": f"part-{name}", "price": chance.randrange(10_000, 99_999) / 100} for name in "abcdefgh"]
        right = f"{rows[0]['price']:.2f}"
        at = chance.randrange(3)
        wrong = right[:at] + chance.choice([digit for digit in "123456789" if digit != right[at]]) + right[at + 1 :]
        prompt = after_tool(json.dumps(rows))
        assert traced(prompt, f"It costs ${right}.")[right].status == "quoted"
        explained += traced(prompt, f"It costs ${wrong}.")[wrong].status != "untraced"
    assert explained <= 2


@pytest.mark.parametrize(("count", "is_past"), [(TRACED_NUMBERS, False), (TRACED_NUMBERS + 1, True)])
def test_figures_past_the_limit_on_tracing_do_not_pass_for_traced(count, is_past):
    prompt, response = "Our rate is $73. What is our rate?", "It is $73. " * count
    for require_sources in (False, True):
        result = verify(prompt, response, require_sources=require_sources)
        assert ("limit of 5,000 numbers" in result.reason) == is_past
        assert result.failed == (is_past and require_sources)
