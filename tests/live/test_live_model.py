"""The guard on a small real model, which gets most long products wrong."""

import asyncio
import random
import re

import pytest
from langchain_core.prompts import ChatPromptTemplate
from typer.testing import CliRunner

from carnot_guard import CarnotCallbackHandler, CarnotVerifier, VerificationError
from carnot_guard.cli import app

PROMPT = ChatPromptTemplate.from_messages(
    [("system", "Answer in one short sentence."), ("human", "What is {a} * {b}?")]
)
HARD = {"a": 847, "b": 293}


def products(count, seed):
    """Two digits by two, three by two and three by three, in turn."""
    rng = random.Random(seed)
    sizes = [(2, 2), (3, 2), (3, 3)]
    for n in range(count):
        a, b = (rng.randrange(10 ** (digits - 1), 10**digits) for digits in sizes[n % 3])
        yield {"a": a, "b": b}


def is_right(text, a, b):
    """Graded without the guard: the one number in the reply that is not a factor is the product."""
    numbers = {float(number.replace(",", "")) for number in re.findall(r"\d+(?:,\d{3})*(?:\.\d+)?", text)}
    return numbers - {a, b} == {a * b}


def test_no_wrong_product_is_returned(llm, capsys):
    records, returned, unguarded = [], [], 0
    chain = PROMPT | llm | CarnotVerifier(sinks=[records.append], include_text=True)
    for factors in products(50, seed=0):
        first = len(records)
        try:
            returned.append((chain.invoke(factors).text, factors))
        except VerificationError as refusal:
            assert not is_right(refusal.response.text, **factors)
        unguarded += is_right(records[first].response, **factors)  # the first attempt is the plain request
    with capsys.disabled():
        print(f"\nRight of 50: {unguarded} unguarded, {len(returned)} guarded, in {len(records)} calls.")
    assert [text for text, factors in returned if not is_right(text, **factors)] == []
    assert len(returned) > unguarded


async def astream(chain):
    return [chunk async for chunk in chain.astream(HARD)]


async def astream_events(chain):
    events = chain.astream_events(HARD, version="v2")
    return [event["data"]["chunk"] async for event in events if event["event"] == "on_chat_model_stream"]


async def ainvoke(chain):
    return [await chain.ainvoke(HARD)]


def test_a_stream_shows_only_the_corrected_answer(llm):
    assert_corrected(list((PROMPT | llm | CarnotVerifier()).stream(HARD)))


def test_so_do_the_async_modes(llm):
    async def each_mode():  # in one loop, as the client's connections belong to it
        for mode in (ainvoke, astream, astream_events):
            assert_corrected(await mode(PROMPT | llm | CarnotVerifier()))

    asyncio.run(each_mode())


def assert_corrected(pieces):
    reply = sum(pieces[1:], pieces[0])
    report = reply.response_metadata["carnot"]
    assert is_right(reply.text, **HARD)
    assert (report["verdict"], report["attempts"] > 1) == ("verified", True)
    assert report["total_usage"]["total_tokens"] > reply.usage_metadata["total_tokens"]


@pytest.mark.parametrize("streamed", [False, True])
def test_the_callback_scores_the_real_reply(llm, streamed):
    records = []
    chain = (PROMPT | llm).with_config(callbacks=[CarnotCallbackHandler(sinks=[records.append])])
    text = "".join(chunk.text for chunk in chain.stream(HARD)) if streamed else chain.invoke(HARD).text
    (record,) = records
    assert record.verdict == ("verified" if is_right(text, **HARD) else "refuted")
    assert record.output_tokens > 0
    assert "SmolLM2" in record.model


def test_the_demo_runs_on_it(llm, base_url):
    result = CliRunner().invoke(app, ["demo", "--model", f"openai:{llm.model_name}", "--base-url", base_url])
    assert result.exit_code == 0, result.output
    assert "refuted" in result.output
    assert "skipped" in result.output
