import pytest
from ledger_kit import assert_checked
from sentence_kit import why_sound


@pytest.mark.parametrize(
    "template",
    [
        "The ratio is 42 / 75 = «0.56|0.58» [4].",
        "The ratio is 42 / 75 = «0.56|0.58»[2][4].",
        "The ratio is 42 / 75 = «0.56|0.58»【4:0†source】.",
        "$120 [1] + $30 [2, 3] = $«150|160» [^3].",
        "5000 × 30 = «15|16»만입니다.",
        "5.000.000 × 12 = «60|70» juta",
        "12 × 500.000 = «6|8» miljoen",
        "12 × 5000 = «60|70» tys. zł",
        "12 × 50,000 = «6|8» लाख",
        "She has 2 dozen + 1/2 dozen = «30|32» eggs.",
    ],
)
def test_scale_words_and_citation_marks_leave_an_equation_checked(template):
    assert_checked("Show the working.", template)


@pytest.mark.parametrize(
    ("response", "why"),
    [
        ("S = 5[2 + 18] = 5[20]", "holds"),
        ("4.5 - 4.25 = 25 bps", "unknown_conversion"),
        ("Then 12k + 30 = 86.", "no claim"),
        (r"\[ b \log 9 = \log 27 \]", "no claim"),
        ("It was -7 + 2 = -<<-7+2=-5>>5 degrees.", "holds"),
        ("There are 3 lamps in the hall and 5 rooms * 2 lamps per room = 13 lamps.", "term_in_words"),
    ],
)
def test_sound_notation_is_not_accused(response, why):
    assert why_sound(response, "equation") == why
