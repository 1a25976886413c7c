"""The guard around the real ChatOpenAI, against a scripted server."""

import pytest
from guard_kit import MODES, RIGHT, SUM, WRONG, Product, collect, report, times
from openai_kit import calling, serving
from typer.testing import CliRunner

from carnot_guard import CarnotVerifier, VerificationError
from carnot_guard.cli import app

ChatOpenAI = pytest.importorskip("langchain_openai").ChatOpenAI
pytestmark = pytest.mark.filterwarnings("ignore:Pydantic serializer warnings")

AS_JSON = ['{"answer": 1187}', '{"answer": 1197}']
METHODS = {
    "json_schema": AS_JSON,
    "json_mode": AS_JSON,
    "function_calling": [calling("Product", answer=1187), calling("Product", answer=1197)],
}


@pytest.fixture
def server():
    with serving() as server:
        yield server


@pytest.fixture
def llm(server):
    return ChatOpenAI(model="scripted", base_url=server.url, api_key="none", max_retries=0, stream_usage=True)


@pytest.mark.parametrize("mode", ["invoke", "ainvoke", "stream", "astream_events"])
def test_a_retry_sends_plain_messages_and_adds_up_usage(server, llm, mode):
    server.replies += [WRONG, RIGHT]
    reply = MODES[mode](llm | CarnotVerifier(), SUM)
    assert (reply.text, report(reply)["total_usage"]["total_tokens"]) == (RIGHT, 30)
    assert [set(message) for message in server.requests[1]["messages"]] == [{"role", "content"}] * 3


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("streamed", [False, True])
@pytest.mark.parametrize("with_retry", [False, True])
def test_structured_output(server, llm, method, streamed, with_retry):
    server.replies += METHODS[method]
    structured = llm.with_structured_output(Product, method=method)
    chain = (structured.with_retry() if with_retry else structured) | CarnotVerifier()
    outputs = collect(chain.stream(SUM)) if streamed else [chain.invoke(SUM)]
    assert outputs[-1] == Product(answer=1197)
    assert Product(answer=1187) not in outputs


def test_the_raw_message_carries_the_report_and_events_end_in_the_parsed_output(server, llm):
    server.replies += AS_JSON
    chain = llm.with_structured_output(Product, include_raw=True).with_retry() | CarnotVerifier()
    events = collect(chain.astream_events(SUM))
    assert "1187" not in repr(events)
    output = events[-1]["data"]["output"]
    assert (output["parsed"], report(output["raw"])["attempts"]) == (Product(answer=1197), 2)


def test_a_tool_call_passes(server, llm):
    server.replies.append(calling("times", a=63, b=19))
    reply = MODES["stream"](llm.bind_tools([times]) | CarnotVerifier(), SUM)
    assert (reply.tool_calls[0]["args"], len(server.requests)) == ({"a": 63, "b": 19}, 1)


def test_a_refusal_passes_but_is_no_fix(server, llm):
    server.replies += [{"refusal": "No."}, WRONG, {"refusal": "No."}]
    assert (llm | CarnotVerifier()).invoke(SUM).additional_kwargs["refusal"] == "No."
    with pytest.raises(VerificationError):
        (llm | CarnotVerifier()).invoke(SUM)


def test_a_reply_cut_off_in_a_number_is_not_returned(server, llm):
    server.replies += [{"content": "63 * 19 = 119", "finish_reason": "length"}, RIGHT]
    assert (llm | CarnotVerifier()).invoke(SUM).text == RIGHT


def test_of_several_choices_only_the_judged_one_is_returned(server, llm):
    server.replies.append([RIGHT, WRONG])
    (choices,) = CarnotVerifier().wrap(llm.bind(n=2)).generate([[("user", SUM)]]).generations
    assert [choice.text for choice in choices] == [RIGHT]


@pytest.mark.parametrize(("reply", "status", "shown"), [("It is 17532.", 0, "verified"), (401, 2, "scripted failure")])
def test_demo(server, reply, status, shown):
    server.replies.append(reply)
    result = CliRunner().invoke(app, ["demo", "--model", "openai:scripted", "--base-url", server.url])
    assert (result.exit_code, shown in result.output) == (status, True)
