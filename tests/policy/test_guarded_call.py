"""Attempts, fixes, notes and endings, on whole replies."""

import json

import pytest
from call_kit import play

from carnot_guard import VerificationError
from carnot_guard.policy.notes import MAX_CORRECTIONS, retry_note
from carnot_guard.policy.settings import Settings
from carnot_guard.results import Check, Fix, Verification

ASK, CHAT = "How many?", "Write a note."
FAR, NEAR, RIGHT = "47 * 28 = 1416.", "47 * 28 = 1317. So 1317.", "47 * 28 = 1316. So 1316."


@pytest.mark.parametrize(
    ("prompt", "replies", "options", "text", "attempts", "outcome"),
    [
        (ASK, [RIGHT], {}, RIGHT, 1, "passed"),
        (ASK, [NEAR], {}, RIGHT, 1, "fixed"),
        (ASK, [FAR, NEAR], {}, RIGHT, 2, "fixed"),
        (ASK, [NEAR, RIGHT], {"on_fail": "retry"}, RIGHT, 2, "passed"),
        (ASK, [NEAR], {"on_fail": "reject"}, None, 1, "refused"),
        (ASK, [NEAR], {"on_fail": "flag"}, NEAR, 1, "flagged"),
        (ASK, [NEAR], {"fail_on": ["suspect"]}, NEAR, 1, "flagged"),
        (ASK, [FAR], {}, None, 3, "refused"),
        (ASK, [FAR], {"fallback": "Sorry."}, None, 3, "fallback"),
        (ASK, [FAR, "No idea."], {}, None, 3, "refused"),
        (CHAT, [FAR, "All set."], {}, "All set.", 2, "passed"),
        (ASK, [FAR, "It is 1,316.00."], {}, "It is 1,316.00.", 2, "passed"),
        (ASK, [FAR, "It is 1316."], {"fail_on": ["refuted", "unchecked"]}, "It is 1316.", 2, "passed"),
        (ASK, [FAR, "It is 1316."], {"samples": 2}, "It is 1316.", 2, "passed"),
        (ASK, [FAR, "Probably 1316."], {}, "Probably 1316.", 2, "flagged"),
        (ASK, [FAR, "1316 and 777.", RIGHT], {}, RIGHT, 3, "passed"),
        (CHAT, [FAR, "It is 1416."], {}, None, 3, "refused"),
        (CHAT, [FAR, "It is 1316, or 1416.", RIGHT], {}, RIGHT, 3, "passed"),
        ("Confirm order 1416.", [FAR, "Order 1416: 1316."], {}, "Order 1416: 1316.", 2, "passed"),
        (ASK, ["It is 777."], {}, "It is 777.", 3, "flagged"),
        (ASK, [(FAR, "{}"), RIGHT], {}, RIGHT, 2, "passed"),
        (ASK, [(NEAR, "{}")], {}, RIGHT, 1, "fixed"),
        (ASK, [(NEAR, '{"amount": 1317}'), RIGHT], {}, RIGHT, 2, "passed"),
        (ASK, [FAR, ("It is 1416.", "{}")], {}, None, 3, "refused"),
        (ASK, [FAR, ("", '{"amount": 1416}')], {}, None, 3, "refused"),
    ],
)
def test_how_a_call_ends(prompt, replies, options, text, attempts, outcome):
    seen = play(prompt, *replies, **options)
    assert (seen.text, seen.step.attempts, seen.step.usage) == (text, attempts, {"tokens": 10 * attempts})
    assert [record.outcome for record in seen.records] == [*[None] * (attempts - 1), outcome]
    assert len({record.call_id for record in seen.records}) == 1


@pytest.mark.parametrize("before", [[], [FAR]])
def test_a_tool_turn_with_nothing_false_passes_with_no_report(before):
    seen = play(ASK, *before, ("Probably 777 rows. Looking.", '{"a": 47}'))
    assert (seen.step.report, seen.step.attempt, len(seen.records)) == (None, len(before), len(before))


@pytest.mark.parametrize(("text", "passes"), [("Let me use tool 1.", True), ("The answer is 1326.", False)])
def test_beside_a_tool_call_only_a_guess_is_taken_for_the_answer(text, passes):
    assert play("What is 47 * 28?", (text, "{}"), real=True).text == (text if passes else None)


def test_a_fix_is_reported_and_recorded():
    seen = play(ASK, NEAR, include_text=True)
    report, (record,) = json.loads(json.dumps(seen.step.report)), seen.records
    assert (report["verdict"], [fix["corrected"] for fix in report["fixes"]]) == ("plausible", ["1316", "1316"])
    assert (record.verdict, record.final_verdict, record.fixes, record.response) == ("refuted", "plausible", 2, NEAR)


def test_records_say_why_each_attempt_was_made():
    seen = play(ASK, "Probably 5.", FAR, RIGHT, samples=3)
    assert [record.kind for record in seen.records] == ["first", "sample", "retry"]


@pytest.mark.parametrize(("fallback", "text"), [("Sorry.", "Sorry."), (lambda error: error.response, "reply")])
def test_a_fallback_takes_the_place_of_the_error(fallback, text):
    seen = play(ASK, FAR, fallback=fallback)
    ending = seen.call.give_up(seen.step, "reply")
    assert (ending.text, ending.report["verdict"], ending.report["fallback"]) == (text, "refuted", True)


@pytest.mark.parametrize(("fallback", "error"), [(None, VerificationError), (lambda error: None, TypeError)])
def test_giving_up_without_a_text_raises(fallback, error):
    seen = play(ASK, FAR, fallback=fallback)
    with pytest.raises(error):
        seen.call.give_up(seen.step, "reply")


@pytest.mark.parametrize("options", [{"fallback": 3}, {"hold_streams": "no"}, {"on_fail": "mend"}, {"sink": []}])
def test_a_bad_option_is_named(options):
    with pytest.raises((TypeError, ValueError), match=next(iter(options))):
        Settings(**options)


@pytest.mark.parametrize("size", [None, 3])
def test_a_broken_router_costs_no_answer(size):
    seen = play(CHAT, "Bring 3 boxes. Thanks.", real=True, size=size, router=lambda question: 1 / 0)
    assert (seen.text, seen.step.verification.verdict) == ("Bring 3 boxes. Thanks.", "unchecked")


def test_every_note_is_new_and_ends_in_the_true_value_even_after_a_bare_repeat():
    first, second = play(ASK, FAR, "It is 1416.").notes
    assert first != second and "do not mention" in first
    assert first.endswith("\n47 * 28 = 1316") and second.endswith("\n47 * 28 = 1316")


def test_a_note_on_a_suspect_answer_names_the_figure_and_no_other():
    note = play(ASK, "It is $777 million.").notes[0]
    assert note.endswith("Check the figure $777 million, and show how you got it.") and "mistake" not in note


REFUTED = Verification(verdict="refuted", domain="arithmetic", reason="")


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("$5.", "$6"),
        ("5 lakh", "6 lakh"),
        ("5%", "6%"),
        ("5 €", "6 €"),
        ("5k", "6k"),
        ("5 more", "6"),
        ("5万円", "6万"),
    ],
)
def test_a_note_keeps_the_units_of_the_reply(text, value):
    fix = Fix(stated="5", corrected="6", span=(text.index("5"), text.index("5") + 1), claim="x")
    assert retry_note(REFUTED, text, [fix], 1).endswith(f"\nx = {value}")


def test_a_note_gives_each_value_once_and_stays_short():
    fixes = [Fix(stated="1", corrected=str(n + 1), span=(0, 1), claim=f"{n} + 1") for n in [1, *range(1, 50)]]
    note = retry_note(REFUTED, "1", fixes, 1)
    assert (note.count("1 + 1 = 2"), note.count(" = ")) == (1, MAX_CORRECTIONS)


def test_with_no_proved_value_a_note_gives_none():
    check = Check(ok=False, claim="2 + 2", stated="5", expected="4", span=(0, 1))
    assert retry_note(REFUTED.model_copy(update={"checks": [check]}), "5", [], 1).endswith("again:\n2 + 2")
