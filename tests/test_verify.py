"""`verify` as a whole: its options, its results, and its limits."""

import json
import logging
import math
import pickle
import subprocess
import sys

import pytest
from langchain_core.messages import AIMessage, HumanMessage, SystemMessage
from pydantic import ValidationError

from carnot_guard import Check, case, limits, route, verify
from carnot_guard.conversation import Conversation
from carnot_guard.pipeline import Judge

STORY = "Ana buys 3 packs of 12 pens and gives 5 pens away. How many pens does she have left?"


def test_a_refutation_names_the_claim():
    result = verify("What is 47 + 28?", "The answer is 76.")
    assert (result.verdict, result.domain, result.reason) == ("refuted", "arithmetic", "47 + 28 is 75, not 76.")
    told = {"claim": "47 + 28", "stated": "76", "expected": "75", "corrected": "75"}
    assert result.checks == (Check(ok=False, span=(14, 16), rule="answer", **told),)


@pytest.mark.parametrize(
    ("prompt", "response", "options", "verdict", "scored"),
    [
        ("What is 2 + 2?", "4", {"threshold": -100}, "verified", True),
        ("What is 2 + 2?", "6", {"threshold": 100}, "refuted", True),
        (STORY, "3 * 12 = 36 and 36 - 5 = 31.", {"threshold": 19}, "plausible", True),
        (STORY, "3 * 12 = 36 and 36 - 5 = 31.", {"threshold": -19}, "suspect", True),
        (STORY, "I would rather not say.", {}, "unchecked", False),
        ("Who wrote Emma?", "Austen, in 1815, at the age of 39.", {}, "skipped", False),
        ("Who wrote Emma?", "Austen, in 1815, at the age of 39.", {"skip": ()}, "unchecked", False),
        ("Who wrote Emma?", "Austen. 2 * 3 = 7.", {}, "refuted", True),
        ("What is 2 + 2?", "6", {"skip": ["arithmetic"]}, "skipped", False),
        ("Write a poem about rain.", "Rain falls, and 2 * 3 = 6.", {}, "plausible", True),
        ("Write a poem about rain.", "Rain falls.", {}, "unchecked", False),
        (STORY, "3 * 12 = 37", {"router": lambda question: "factual"}, "skipped", False),
        ("What is 2 + 2?", "6", {"router": lambda question: "factual"}, "refuted", True),
    ],
)
def test_verdicts(prompt, response, options, verdict, scored):
    result = verify(prompt, response, **options)
    assert (result.verdict, result.energy is not None) == (verdict, scored)
    assert not scored or result.score == pytest.approx(1 / (1 + math.exp(result.energy)))
    assert json.loads(json.dumps(result.model_dump(), allow_nan=False))["verdict"] == verdict
    assert pickle.loads(pickle.dumps(result)) == result


def test_results_are_frozen():
    with pytest.raises(ValidationError):
        verify("What is 2 + 2?", "4").verdict = "refuted"


@pytest.mark.parametrize(
    "prompt",
    [
        [SystemMessage("Be brief."), HumanMessage("What is 1 + 1?"), AIMessage("2"), HumanMessage("What is 6 * 7?")],
        [{"role": "developer", "content": "Be brief."}, {"role": "user", "content": "What is 6 * 7?"}],
        [
            {
                "role": "user",
                "content": [{"type": "image_url", "image_url": {}}, {"type": "text", "text": "What is 6 * 7?"}],
            }
        ],
        [("human", "What is 6 * 7?")],
    ],
)
def test_the_question_is_the_last_user_turn(prompt):
    assert (verify(prompt, "42").verdict, verify(prompt, "43").verdict) == ("verified", "refuted")


@pytest.mark.parametrize(
    ("arguments", "options", "error", "cause"),
    [
        ((None, "4"), {}, TypeError, "prompt must be"),
        (([{"content": "hi"}], "4"), {}, TypeError, "role"),
        (("2 + 2", 4), {}, TypeError, "response must be"),
        (("2 + 2", "4"), {"threshold": math.nan}, ValueError, "threshold"),
        (("2 + 2", "4"), {"skip": "factual"}, ValueError, "skip"),
        (("2 + 2", "4"), {"skip": ["poetry"]}, ValueError, "skip"),
        (("2 + 2", "4"), {"router": "mine"}, TypeError, "router"),
        (("2 + 2", "4"), {"sources": [3]}, TypeError, "sources"),
        (("2 + 2", "4"), {"rules": ["mine"]}, TypeError, "rules"),
        (("2 + 2", "4"), {"disable": ["equations"]}, ValueError, "no rule called 'equations'.*equation,"),
        (("2 + 2", "4"), {"disable": "equation"}, ValueError, "list of rule names"),
        (("2 + 2", "4"), {"decimal_mark": ";"}, ValueError, "decimal_mark"),
    ],
)
def test_usage_errors_name_the_cause(arguments, options, error, cause):
    with pytest.raises(error, match=cause):
        verify(*arguments, **options)


def test_our_own_error_is_logged_without_the_text(monkeypatch, caplog):
    def broken(exchange, judgements):
        raise KeyError(exchange.response)

    monkeypatch.setattr(case, "trace_figures", broken)
    with caplog.at_level(logging.ERROR, logger="carnot_guard"):
        result = verify("What is 2 + 2?", "secret 4")
    assert (result.verdict, "KeyError" in result.reason, "KeyError" in caplog.text) == ("unchecked", True, True)
    assert "secret" not in caplog.text + result.reason


@pytest.mark.parametrize(
    "prompt", ["What is 1939-1945?", "Call 555-0142.", "Is 2026-03-15 a Sunday?", "Order part 4410-22"]
)
def test_lookalikes_are_not_subtractions(prompt):
    assert Judge(router=lambda question: "other").route(prompt) == "other"


def test_a_calculation_is_always_arithmetic():
    assert route("Who can tell me: what is 1945 - 1939?") == "arithmetic"


@pytest.mark.parametrize(
    "response",
    ["İİ ＝ **１２ × ３ ＝ ３７**", "<think>é\n</think>\r\n\\[ 12 \\cdot 3 = \\text{37} \\]", "\ud800 😀 12 × 3 = 37"],
)
def test_spans_index_the_response_as_given(response):
    result = verify("Show the working.", response, skip=())
    assert int(response[slice(*result.checks[0].span)]) == 37
    result.model_dump_json()


LIMITS = {
    "tower": ("Show it.", "9^9^9^9 = 1", "digits in a result"),
    "nested power": ("What is ((6**6)**8000)**8000?", "1", "digits in a result"),
    "factorial": ("What is 100000!?", "1", "digits in a result"),
    "exponent": ("Show it.", "1e999999999 + 1 = 2", "digits in a result"),
    "digits": ("Show it.", "9" * (limits.NUMBER_DIGITS + 1) + " + 1 = 2", "digits in a number"),
    "powers": ("Show it.", "1^" * 900 + "1 = 3", "levels of nesting"),
    "functions": ("Show it.", "sqrt(" * 900 + "1" + ")" * 900 + " = 3", "levels of nesting"),
    "nesting": ("Show it.", "(" * 400 + "1 + 1" + ")" * 400 + " = 3", "levels of nesting"),
    "deep nesting": ("Show it.", "(" * 100_000 + "1" + " + 1)" * 100_000 + " = 5", "levels of nesting"),
    "endless question": (f"What is {'9' * 100_000} + 1?", "The answer is 5.", "characters in a calculation"),
    "response": ("Show it.", "a" * (limits.RESPONSE_CHARACTERS + 1), "characters in a response"),
    "conversation": ("a" * (limits.CONVERSATION_CHARACTERS + 1), "1", "characters in a conversation"),
    "work": ("Show it.", "7^20000 / 11^15000 = 7^20000 / 11^15000\n" * 200, "work"),
}


@pytest.mark.parametrize("name", LIMITS)
def test_past_a_limit_the_reason_names_it(name):
    prompt, response, limit = LIMITS[name]
    result = Judge(skip=()).verify_or_raise(Conversation(prompt), response)
    assert (result.verdict, limit in result.reason) == ("unchecked", True)


WITHIN = {
    "digits": ("Show it.", f"{'9' * 5000} + 1 = 2{'0' * 5000}"),
    "digits asked": (f"What is {'9' * 5000} + 1?", f"2{'0' * 5000}"),
    "nesting": ("Show it.", "(1 + " * 100 + "1" + ")" * 100 + " = 3"),
    "nesting asked": ("What is " + "2 * (1 + " * 100 + "1" + ")" * 100 + "?", "3"),
    "long sum": ("Show it.", "1 + " * 20_000 + "1 = 3"),
    "daily interest": ("Show it.", "1000 × (1 + 0.05/365)^(365 × 30) = 5,481.23"),
    "late claim": ("Show it.", "Nothing to see here. " * 50_000 + "6 × 7 = 43"),
    "after documents": ("The plan costs $12 a seat. " * 380_000 + "\n\nWhat is 6 × 7?", "43"),
    "beside a claim past a limit": ("Show it.", "9^9^9^9 = 1. And 6 × 7 = 43."),
}


@pytest.mark.parametrize("name", WITHIN)
def test_within_the_limits_a_false_claim_is_found(name):
    prompt, response = WITHIN[name]
    assert Judge(skip=()).verify_or_raise(Conversation(prompt), response).verdict == "refuted"


def test_verify_loads_neither_langchain_nor_mpmath():
    code = "import sys, carnot_guard; carnot_guard.verify('What is 2 + 2?', '4'); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert "carnot_guard" in loaded and not {"langchain_core", "mpmath", "scipy", "rich"} & set(loaded)
