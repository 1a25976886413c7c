"""What goes out before the verdict, and how a retry joins it."""

import random

import pytest
from call_kit import edited, play

from carnot_guard.policy.gate import Gate
from carnot_guard.policy.held import Held, Part
from carnot_guard.policy.resuming import seam

ASK, CHAT = "How many of 5 or 60?", "Write about 5 or 60."
TAIL = "\nThat is all for now"


@pytest.mark.parametrize("size", [1, 4, 1000])
@pytest.mark.parametrize(
    ("prompt", "out", "held"),
    [
        (CHAT, "Dear all, the hall is", " booked"),
        (ASK, "Dear all.", " The hall is booked"),
        (CHAT, "We need", " 12 * 4 = 58 boxes." + TAIL),
        (CHAT, "We need", " 31 boxes." + TAIL),
        (CHAT, "We need", " twelve more boxes"),
        (CHAT, "我们需要", "31个箱子。谢谢"),
        (ASK, "First 12 * 4 = 48.", " Then 48 * 2 = 98." + TAIL),
        (ASK, "We have 5.\n5. Then 60.", "\n60. And 31." + TAIL),
        (ASK, "| a | b |\n| x. Y | 5 |", "\n| y. Z | 31 |" + TAIL),
        (ASK, "Well.", "\n12 * 5 =\n61" + TAIL),
        (ASK, "Well.", "\n12 * 5\n= 61" + TAIL),
        (ASK, "Well.", "\nThe total is 60. Its parts:\n\n- a 5\n- b 5\n- c"),
        (ASK, "You pay 60:\n- a 5\n- b 5", TAIL),
        (ASK, "Here are two ways to go on:\n- a 5", "\n- b"),
        (ASK, "It is 48.\nFor 12 * 4 = 48.\nYes it is.", TAIL),
        (CHAT, "", '```json\n{\n"a": 5,\n"b": 60,\n"c": "Fine. Yes"\n'),
        (CHAT, "", '{"note": "Fine. Yes", "a": 5}'),
    ],
)
def test_what_goes_out_early(prompt, out, held, size):
    assert play(prompt, out + held, size=size, on_fail="reject").early == out


@pytest.mark.parametrize(
    ("options", "early"),
    [
        ({"on_fail": "flag"}, "Well. 2 * 2 = 5"),
        ({"router": lambda question: "factual", "skip": ["other"]}, "Well. 2 * 2 = 5"),
        ({"hold_streams": True}, ""),
        ({"hold_streams": True, "on_fail": "flag"}, ""),
        ({"fail_on": ["unchecked"]}, ""),
    ],
)
def test_options_set_the_pace(options, early):
    assert play(CHAT, "Well. 2 * 2 = 5", size=3, max_retries=0, **options).early == early


def test_samples_hold_an_arithmetic_answer_and_never_replace_one_that_has_begun():
    assert play(ASK, "Well. 2 * 2 = 4. Done", size=3, samples=2).early == ""
    assert play(CHAT, "Well. 2 * 2 = 4. Done", size=3, samples=2).step.attempts == 1


NOTE = "Dear team,\nWe are moving soon.\nWe need 12 * 4 = {} boxes.\nThanks."


@pytest.mark.parametrize(
    "again",
    [
        NOTE,
        "We need 12 * 4 = {} boxes.\nThanks.",
        "12 * 4 = {} boxes.\nThanks.",
        "...we need 12 * 4 = {} boxes.\nThanks.",
        "Sorry! Here it is:\n\nHi team,\nWe are moving soon.\nWe need 12 * 4 = {} boxes.\nThanks.",
    ],
)
def test_a_retry_goes_on_from_where_the_text_stopped(again):
    seen = play(CHAT, NOTE.format(58), again.format(48), size=3)
    assert seen.text == NOTE.format(48)
    assert 'Go on from "We need"' in seen.notes[0]


@pytest.mark.parametrize(
    ("sent", "gap", "retry", "whole"),
    [
        ("Sure!", " ", "It is 48.", "Sure! It is 48."),
        ("Hi.\nFirst this.", "\n", "Hi.\nNow 48.", "Hi.\nFirst this.\nNow 48."),
        ("It comes to", " ", "The sum is 48.", "It comes to…\n\nThe sum is 48."),
        ("So", " ", "Sorry, 48.", "So…\n\nSorry, 48."),
        ("我们需要", "", "需要48个。", "我们需要48个。"),
        ("Sure!", " ", "", "Sure! "),
    ],
)
def test_the_seam(sent, gap, retry, whole):
    assert sent + edited(retry, [seam(sent, gap, retry)]) == whole


def test_a_near_slip_in_a_retry_is_fixed_after_the_seam():
    seen = play(CHAT, "We need 47 * 28 = 1416 of them.", "Well, we need 47 * 28 = 1317 of them.", size=2)
    assert seen.text.endswith("47 * 28 = 1316 of them.") and seen.step.attempts == 2


def test_a_fallback_follows_the_text_that_went_out():
    seen = play(CHAT, NOTE.format(58), size=3, fallback="Ask again.")
    assert seen.early + seen.call.give_up(seen.step, None).rest == f"{seen.early}\n\nAsk again."


@pytest.mark.parametrize(
    ("reply", "attempts"),
    [("Well 2 * 2 = 4. Probably so.", 1), ("Well 2 * 2 = 4. And 777.", 3), ("Hi. Probably 9.", 3)],
)
def test_a_suspect_stream_is_retried_only_while_that_could_replace_what_is_doubted(reply, attempts):
    step = play(ASK, reply, size=3).step
    assert (step.verification.verdict, step.attempts) == ("suspect", attempts)


@pytest.mark.parametrize("seed", range(60))
def test_any_split_ends_as_the_whole_does_and_shows_no_false_figure(seed):
    chance = random.Random(seed)
    lines = ["Hello there.", "- 12 * 4 = 48", "| 5 | 60 |", "We get 47 * 28 = 1317.", "Add 31.", "So 9 * 9 = 81."]
    reply = "".join(chance.choice(lines) + chance.choice([" ", "\n", "\n\n"]) for _ in range(8))
    prompt = chance.choice([ASK, CHAT])
    whole, split, by_letter = (play(prompt, reply, size=size) for size in (None, chance, 1))
    assert (split.text, split.step.report) == (whole.text, whole.step.report)
    assert split.early == by_letter.early and "1317" not in split.text


@pytest.mark.parametrize("line", ["So 9 * 9 = 81.\n", "| 9 * 9 = 81 |\n", "Add 31.\n", "So 9 * 9 = 81. "])
def test_tracing_is_linear_in_the_text(line):
    seen = play(ASK, line * 600, size=7)
    assert 0 < sum(map(len, seen.traced)) < 18 * len(line) * 600
    assert len(seen.early) > 0.9 * len(seen.text) or "31" in line


def test_a_window_keeps_the_whole_table():
    seen = play(ASK, "Hello.\n" * 300 + "Rows\n" + "| 5 | 60 |\n" * 300, size=7)
    assert seen.traced[-1].startswith("Rows\n| 5")


def test_a_figure_whose_working_lies_before_the_window_is_released():
    reply = "9 * 9 = 81.\n" + "Hello.\n" * 300 + "Still 81.\n" + "Hello.\n" * 5
    assert "Still 81." in play(ASK, reply, size=7).early


def test_pieces_wait_for_the_first_text_and_none_passes_data():
    gate = Gate("by word", lambda text: ())
    held, out = Held(gate), []
    for piece, text, waits in [("role", "", False), ("a", "Hi th", False), ("call", "", True), ("b", "ere now", False)]:
        held.add(piece, text, waits=waits)
        out.append(held.take())
    assert out == [[], [Part("role", None), Part("a", "Hi", ends=False)], [], []]
    assert held.rest() == [Part("a", " th"), Part("call", None), Part("b", None)]


REAL = [
    ("What is 47 * 28?", "Let me see. The answer is 28. Hope that helps."),
    ("What is 47 * 28?", "Start with 47 * 20 = 940. So the answer is 940. Done."),
    ("We have 10 red, 5 blue and 8 bags.", "Here goes. Then 2 * 8 = 10 + 5 pens. That is all."),
    (
        "Budget my trip.",
        "Here is the plan.\nYour total is $729:\n- Train: $128\n- Hotel: $346\n- Food: $155\nEnjoy.",
    ),
    ("Budget my trip.", "| Item | Cost |\n|---|---|\n| Train | $128 |\n| Hotel | $346 |\n| Total | $574 |\nEnjoy it."),
    ("Write a note.", "Hello.\n12 * 4 =\n58 boxes in all.\nGoodbye now."),
    ("Quote 46 seats at $32.50.", "Sure. 46 × $32.50 = $1,496.00 a month. That is 12 × $1,496.00 = $17,952.00 a year."),
]


@pytest.mark.parametrize(("prompt", "reply"), REAL)
def test_the_real_checks_release_nothing_that_they_refute(prompt, reply):
    seen = play(prompt, reply, size=2, real=True, on_fail="reject")
    false = [check for check in seen.step.verification.checks if not check.ok]
    assert false and len(seen.early) <= false[0].span[0]


@pytest.mark.parametrize("seed", range(40))
def test_with_the_real_checks_any_split_ends_as_the_whole_does(seed):
    chance = random.Random(seed)
    seats, price = chance.randrange(11, 99), chance.randrange(111, 999)
    month = seats * price + chance.choice([0, 1])
    reply = (
        f"Thanks for asking.\n- Month: {seats} × ${price} = ${month:,}\n- Year: 12 × ${month:,} = ${12 * month:,}\nBye."
    )
    whole, split = (play(f"Quote {seats} seats at ${price}.", reply, size=size, real=True) for size in (None, chance))
    assert (split.text, split.step.report) == (whole.text, whole.step.report)
    assert f"${12 * seats * price:,}" in split.text and split.early.startswith("Thanks")
