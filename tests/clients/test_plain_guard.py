"""`Guard` around a function."""

import asyncio
import subprocess
import sys

import pytest
from scenario_kit import RIGHT, WRONG, Q

from carnot_guard import Guard, VerificationError


def scripted(*replies):
    def ask(messages):
        ask.requests.append(messages)
        return replies[min(len(ask.requests), len(replies)) - 1]

    ask.requests = []
    return ask


def test_a_retry_adds_the_answer_and_a_note_to_a_copy_of_the_messages():
    ask, messages = scripted(WRONG, RIGHT), [{"role": "user", "content": Q}]
    outcome = Guard().run(ask, messages)
    assert (outcome.text, outcome.verification.verdict, outcome.attempts) == (RIGHT, "verified", 2)
    assert [message["role"] for message in ask.requests[1]] == ["user", "assistant", "user"]
    assert len(messages) == 1


def test_a_prefill_begins_the_retry_too():
    ask, prefill = scripted(" 1426.", " 1316."), {"role": "assistant", "content": "The answer is"}
    assert Guard().run(ask, [{"role": "user", "content": Q}, prefill]).text == " 1316."
    assert (ask.requests[1][1]["content"], ask.requests[1][-1]) == (WRONG, prefill)


def test_the_error_holds_the_refused_text():
    with pytest.raises(VerificationError) as caught:
        Guard(on_fail="reject").run(scripted(WRONG), Q)
    assert caught.value.response == WRONG


async def later(messages):
    return RIGHT


@pytest.mark.parametrize(
    ("use", "message"),
    [
        (lambda: Guard().run(later, Q), "arun"),
        (lambda: Guard().run(scripted({"content": RIGHT}), Q), "must give text"),
        (lambda: Guard().run(Q, scripted(RIGHT)), "must be a function"),
        (lambda: Guard().run(lambda messages: 1 / 0, {"question": Q}), "prompt must be"),
        (lambda: list(Guard().stream(scripted(None), Q)), "iterable"),
        (lambda: asyncio.run(anext(Guard().astream(scripted([RIGHT]), Q))), "async iterable"),
        (lambda: Guard().wrap(scripted(RIGHT)), "OpenAI or Anthropic"),
    ],
)
def test_misuse_is_named(use, message):
    with pytest.raises(TypeError, match=message):
        use()


def test_an_unread_stream_has_no_outcome():
    with pytest.raises(RuntimeError, match="read to its end"):
        _ = Guard().stream(scripted([RIGHT]), Q).outcome


def test_no_framework_or_sdk_is_loaded():
    code = (
        "import sys; from carnot_guard import Guard; Guard().run(lambda messages: '4', 'What is 2 + 2?');"
        "print([name for name in sys.modules if name.startswith(('lang', 'openai', 'anthropic', 'httpx'))])"
    )
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "[]\n"
