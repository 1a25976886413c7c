"""The guard on a small real model, which gets most long products wrong."""

import asyncio
import random
import re

import pytest
from langchain_core.prompts import ChatPromptTemplate
from typer.testing import CliRunner

from carnot_guard import CarnotCallbackHandler, CarnotVerifier, VerificationError
from carnot_guard.cli import app
from carnot_guard.sinks import JsonlSink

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


@pytest.fixture(scope="module")
def fifty_products(llm, tmp_path_factory):
    """What came of each question (a reply or a refusal), its records, and the score log of them all."""
    log, records, calls = tmp_path_factory.mktemp("live") / "scores.jsonl", [], []
    chain = PROMPT | llm | CarnotVerifier(sinks=[records.append, JsonlSink(log)], include_text=True)
    for factors in products(50, seed=0):
        first = len(records)
        try:
            outcome = chain.invoke(factors)
        except VerificationError as refusal:
            outcome = refusal
        calls.append((factors, outcome, records[first:]))
    return calls, log


def test_no_wrong_product_is_returned(fifty_products, capsys):
    calls, _ = fifty_products
    unguarded = sum(is_right(records[0].response, **factors) for factors, _, records in calls)  # the plain request
    refused = [(factors, outcome) for factors, outcome, _ in calls if isinstance(outcome, VerificationError)]
    returned = [(factors, outcome) for factors, outcome, _ in calls if not isinstance(outcome, VerificationError)]
    fixed = sum(records[-1].outcome == "fixed" for _, _, records in calls)
    with capsys.disabled():
        made = sum(len(records) for _, _, records in calls)
        print(f"\nRight of 50: {unguarded} unguarded, {len(returned)} guarded ({fixed} by a fix), in {made} calls.")
    assert [reply.text for factors, reply in returned if not is_right(reply.text, **factors)] == []
    assert [error.response.text for factors, error in refused if is_right(error.response.text, **factors)] == []
    assert len(returned) >= 47


def test_the_report_shows_the_real_retries(fifty_products):
    calls, log = fifty_products
    page = log.with_name("report.html")
    assert CliRunner().invoke(app, ["report", str(log), "-o", str(page)]).exit_code == 0
    shown = " ".join(re.sub(r"<[^>]+>", " ", page.read_text()).split())
    last = [records[-1] for _, _, records in calls if records[0].failed]
    retries = [record for _, _, records in calls for record in records[1:]]
    proved = sum(record.outcome == "passed" and record.verdict == "verified" for record in last)
    tokens = sum(record.input_tokens + record.output_tokens for record in retries)
    assert proved > 0
    assert f"Asked again: proved right {proved} of {len(last)} " in shown
    assert f"Fixed in place {sum(record.outcome == 'fixed' for record in last)} of {len(last)} " in shown
    assert re.search(rf"Retries {len(retries)} \S+ {tokens:,} ", shown)


async def astream(chain):
    return [chunk async for chunk in chain.astream(HARD)]


async def astream_events(chain):
    events = chain.astream_events(HARD, version="v2")
    return [event["data"]["chunk"] async for event in events if event["event"] == "on_chat_model_stream"]


async def ainvoke(chain):
    return [await chain.ainvoke(HARD)]


def test_a_stream_shows_only_the_corrected_answer(llm):
    assert_corrected(list((PROMPT | llm | CarnotVerifier(on_fail="retry")).stream(HARD)))


def test_so_do_the_async_modes(llm):
    async def each_mode():  # in one loop, as the client's connections belong to it
        for mode in (ainvoke, astream, astream_events):
            assert_corrected(await mode(PROMPT | llm | CarnotVerifier(on_fail="retry")))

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
