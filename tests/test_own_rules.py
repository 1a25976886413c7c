"""Users' rules, and turning ours off."""

import logging
from decimal import Decimal

import pytest

from carnot_guard import CarnotVerifier, Guard, Mistake, fix, rank, verify
from carnot_guard.langchain.scripted import ScriptedChatModel

PRICES = {"pro": 49, "team": Decimal("129.50")}


def price_list(reply):
    for figure in reply.figures:
        for plan in PRICES.keys() & figure.labels:
            if figure.unit == "$" and figure.value != PRICES[plan]:
                yield Mistake(figure, f"the price of {plan}", PRICES[plan])


def dosage_ceiling(reply):
    return [Mistake(f, "the daily dose", "at most 4000") for f in reply.figures if f.unit == "mg" and f.value > 4000]


def test_a_denied_figure_is_left_alone():
    result = verify("What does Team cost?", "Team is not $192.", rules=[price_list])
    assert not result.failed
    assert [(each.rule, each.because) for each in result.abstentions] == [("price_list", "reported")]


def test_a_rule_is_given_typed_figures():
    seen = []
    verify(
        "Sales?",
        "In 2024 sales were $1.2 million, up 15% [3].\n\n| Drug | Dose |\n|---|---|\n| Iron | 65 mg |",
        rules=[lambda reply: seen.extend(reply.figures)],
    )
    assert [(f.value, f.unit, f.stated) for f in seen] == [(1_200_000, "$", "1.2"), (15, "%", "15"), (65, "mg", "65")]
    assert seen[0].sentence == "In 2024 sales were $1.2 million, up 15% [3]"
    assert {"iron", "dose"} <= seen[2].labels


def test_a_rule_refutes_under_its_own_name():
    result = verify("What is the price of Team?", "Team is $125.90 a month.", rules=[price_list])
    assert (result.verdict, result.reason) == ("refuted", "the price of team is 129.50, not 125.90.")
    assert [check.rule for check in result.checks] == ["price_list"]
    assert not verify("What is the price of Team?", "Team is $129.50 a month.", rules=[price_list]).failed


def test_a_rule_overrules_true_arithmetic():
    assert verify("What is 5 × 1000?", "5000 mg", rules=[dosage_ceiling]).verdict == "refuted"


def test_a_number_is_fixed_and_words_are_not():
    assert fix("Team?", "Team is $125.90.", rules=[price_list]) == "Team is $129.50."
    assert fix("Dose?", "Take 5000 mg.", rules=[dosage_ceiling]) is None


def test_a_rule_that_raises_costs_only_its_own_claims(caplog):
    def broken(reply):
        raise KeyError(reply.text)

    with caplog.at_level(logging.ERROR, logger="carnot_guard"):
        assert verify("Quote it.", "secret 3 × 49 = 157", rules=[broken]).verdict == "refuted"
        assert "broken" in verify("Quote it.", "secret 3 × 49 = 147", rules=[broken]).reason
    assert "KeyError" in caplog.text
    assert "secret" not in caplog.text


def test_a_rule_can_be_turned_off_by_name():
    response = "3 × 49 = 157.\n\nThe trip is extra.\n\n- Train: $128\n- Hotel: $346\n- Food: $155\n\nTotal: $639"
    assert len([check for check in verify("Quote it.", response).checks if not check.ok]) == 2
    false = [check for check in verify("Quote it.", response, disable=["equation"]).checks if not check.ok]
    assert [check.stated for check in false] == ["639"]


def test_rules_work_in_every_entry_point():
    replies, options = ["Pro is $59.", "Pro is $49."], {"rules": [price_list]}
    assert (ScriptedChatModel(replies=replies) | CarnotVerifier(**options)).invoke("Pro?").text == replies[1]
    assert Guard(**options).run(lambda messages: replies[len(messages) > 1], "Pro?").text == replies[1]
    assert rank("Pro?", replies, **options)[0].response == replies[1]


@pytest.mark.parametrize("build", [CarnotVerifier, Guard])
def test_an_unknown_name_fails_at_construction(build):
    with pytest.raises(ValueError, match="no rule called 'sums'"):
        build(disable=["sums"])


@pytest.mark.parametrize(
    ("response", "labels"),
    [
        ("Business Plus is $94.", {"business", "plus"}),
        ("Seats are $94.", {"seats", "seat"}),
        ("| Plan | Fees |\n|---|---|\n| Analytics | $94 |", {"analytics", "fees", "fee"}),
    ],
)
def test_labels_hold_words_as_they_are_written(response, labels):
    seen = []
    verify("Price?", response, rules=[lambda reply: seen.extend(reply.figures)])
    assert labels <= seen[0].labels
