"""The guard around each provider's real client."""

import json
from importlib.metadata import version

import pytest
from guard_kit import (
    BIG_EXACTLY,
    BIG_NEARLY,
    BIG_SUM,
    EXACTLY,
    LETTER,
    MODES,
    NEARLY,
    PROSE_PUT_RIGHT,
    PROSE_WITH_SLIP,
    QUOTE,
    RIGHT,
    STREAMS,
    SUM,
    WRONG,
    Product,
    collect,
    report,
    times,
    whole,
)
from langchain.agents import create_agent, middleware
from langchain_core.callbacks import get_usage_metadata_callback
from langchain_core.language_models import BaseChatModel
from openai_kit import serving
from provider_kit import PROVIDERS, Handler, Tool, client

from carnot_guard import CarnotVerifier, VerificationError
from carnot_guard.middleware import CarnotMiddleware

pytestmark = pytest.mark.filterwarnings("ignore")
every_provider = pytest.mark.parametrize("provider", PROVIDERS)
both_ways = pytest.mark.parametrize("mode", ["invoke", "stream"])
RUN_CODE = {"type": "server_tool_use", "id": "srvtoolu_1", "name": "code_execution", "input": {"code": "63*19"}}
THINKING = {"type": "enabled", "budget_tokens": 1024}


@pytest.fixture
def server(monkeypatch):
    monkeypatch.setenv("AWS_EC2_METADATA_DISABLED", "true")
    monkeypatch.setenv("NO_GCE_CHECK", "true")
    with serving(Handler) as server:
        yield server


def without_report(message):
    return repr({**dict(message), "response_metadata": {**message.response_metadata, "carnot": None}})


@every_provider
@both_ways
@pytest.mark.parametrize(
    ("question", "replies", "expected"),
    [
        (SUM, [WRONG, RIGHT], RIGHT),
        (QUOTE, [NEARLY], EXACTLY),
        (LETTER, [PROSE_WITH_SLIP, PROSE_PUT_RIGHT], PROSE_PUT_RIGHT),
    ],
    ids=["retry", "fix", "retry after text"],
)
def test_the_reply_is_right_and_can_be_sent_back(server, provider, mode, question, replies, expected):
    server.replies += replies
    llm = client(provider, server)
    reply = MODES[mode](llm | CarnotVerifier(), question)
    assert (reply.text.strip(), report(reply)["attempts"]) == (expected.strip(), len(replies))
    assert report(reply)["total_usage"]["total_tokens"] == 15 * len(replies)
    assert reply.response_metadata.get("model_name", "").count("scripted") <= 1
    llm.invoke([("user", question), reply, ("user", "Thanks.")])
    assert json.dumps(reply.text) in json.dumps(server.requests[-1])


@pytest.mark.parametrize("provider", ["anthropic", "responses", "bedrock"])
@both_ways
@pytest.mark.parametrize(
    ("texts", "verdict"),
    [(["63 * 10 = 630.", "1197 is the answer."], "verified"), (["Take 63 * 19.", "1187"], "refuted")],
)
def test_separate_texts_stay_separate(server, provider, mode, texts, verdict):
    server.replies.append(texts)
    guarded = client(provider, server).bind_tools([times]) | CarnotVerifier(on_fail="flag")
    assert report(MODES[mode](guarded, SUM))["verdict"] == verdict


@both_ways
def test_a_fix_inside_a_cited_block(server, mode):
    place = {"document_index": 0, "start_char_index": 0, "end_char_index": 4}
    cited = {
        "type": "text",
        "text": "5,493.50",
        "citations": [{"type": "char_location", "cited_text": "desk", **place}],
    }
    server.replies.append(["Here it is.\n37 × $148.50 = $", cited, "."])
    reply = MODES[mode](client("anthropic", server).bind_tools([times]) | CarnotVerifier(), QUOTE)
    (block,) = (block for block in reply.content if "citations" in block)
    assert (reply.text, block["text"]) == ("Here it is.\n37 × $148.50 = $5,494.50.", "5,494.50")


@both_ways
@pytest.mark.parametrize("figures", [["999"], ["1,500", "1,001"]], ids=["fix", "retry"])
def test_citations_follow_their_text(server, mode, figures):
    for figure, opening in zip(figures, ["Hello.\nWe need ", "We need "], strict=False):
        text = f"{opening}77 × 13 = {figure} buns (menu)."
        place = {"start_index": text.index("menu"), "end_index": text.index(")")}
        server.replies.append([{"text": text, "annotations": [{"type": "url_citation", "url": "u", **place}]}])
    (block,) = MODES[mode](client("responses", server) | CarnotVerifier(), LETTER).content
    (note,) = block["annotations"]
    assert "1001" in block["text"].replace(",", "")
    assert block["text"][note["start_index"] : note["end_index"]] == "menu"


def test_a_retry_after_text_keeps_one_signed_thought_and_its_tool_call(server):
    def thought(signature):
        return {"type": "thinking", "thinking": "Hm.", "signature": signature}

    server.replies += [
        [thought("a"), PROSE_WITH_SLIP],
        [thought("b"), PROSE_PUT_RIGHT, Tool("times", {"a": 1, "b": 2})],
    ]
    reply = MODES["stream"](
        client("anthropic", server, thinking=THINKING).bind_tools([times]) | CarnotVerifier(), LETTER
    )
    assert [block["type"] for block in reply.content] == ["thinking", "text", "tool_use"]
    assert (reply.content[0]["signature"], reply.text) == ("a", PROSE_PUT_RIGHT)
    assert reply.tool_calls[0]["args"] == {"a": 1, "b": 2}


@every_provider
def test_a_false_figure_beside_a_tool_call_is_never_streamed(server, provider):
    server.replies.append([PROSE_WITH_SLIP, Tool("times", {"a": 14, "b": 3})])
    seen = []
    with pytest.raises(VerificationError):
        collect((client(provider, server).bind_tools([times]) | CarnotVerifier()).stream(LETTER), seen)
    assert (whole(seen).text, whole(seen).tool_calls) == ("Hello neighbours,\nJoin us in the park.\nWe have", [])


@every_provider
@both_ways
@pytest.mark.parametrize("method", ["function_calling", "json_schema"])
@pytest.mark.parametrize("with_retry", [False, True])
def test_structured_output_is_fixed_in_every_copy(server, provider, mode, method, with_retry):
    if method == "json_schema" and provider in ("anthropic", "bedrock") and version("langchain-core") == "1.0.0":
        pytest.skip("the oldest clients have no such method")
    data = {"answer": BIG_NEARLY}
    server.replies.append(Tool("Product", data) if method == "function_calling" else json.dumps(data))
    structured = client(provider, server).with_structured_output(Product, method=method, include_raw=True)
    output = MODES[mode]((structured.with_retry() if with_retry else structured) | CarnotVerifier(), BIG_SUM)
    assert (output["parsed"], len(server.requests)) == (Product(answer=BIG_EXACTLY), 1)
    assert str(BIG_NEARLY) not in without_report(output["raw"])


def test_structured_output_with_thinking_is_retried(server):
    server.replies += [Tool("Product", {"answer": answer}) for answer in (1187, 1197)]
    structured = client("anthropic", server, thinking=THINKING).with_structured_output(Product).with_retry()
    assert (structured | CarnotVerifier()).invoke(SUM) == Product(answer=1197)


def test_a_real_tool_call_under_structured_output_passes(server):
    server.replies += ['{"answer": 1187}', Tool("times", {"a": 63, "b": 19})]
    options = {"method": "json_schema", "strict": True, "include_raw": True, "tools": [times]}
    output = (client("chat", server).with_structured_output(Product, **options) | CarnotVerifier()).invoke(SUM)
    assert output["raw"].tool_calls[0]["name"] == "times"


@both_ways
def test_a_prefill_is_part_of_the_answer_and_of_the_retry(server, mode):
    server.replies += ["187.", "197."]
    reply = MODES[mode](client("anthropic", server) | CarnotVerifier(), [("user", SUM), ("ai", "It is 1,")])
    answer, note, prefill = server.requests[1]["messages"][1:]
    assert (reply.text, report(reply)["verdict"]) == ("197.", "verified")
    assert (answer["content"], note["role"], prefill["content"]) == ("It is 1,187.", "user", "It is 1,")


def test_a_paused_turn_is_no_answer_but_may_not_miscalculate(server):
    server.replies += [["So far the total is 630.", RUN_CODE], ["First, 63 * 10 = 730.", RUN_CODE]]
    guarded = client("anthropic", server) | CarnotVerifier(on_fail="reject")
    assert guarded.invoke(SUM).response_metadata["stop_reason"] == "pause_turn"
    with pytest.raises(VerificationError):
        guarded.invoke(SUM)


def test_a_stored_conversation_gets_the_question_once_and_is_told_of_a_near_slip(server):
    server.replies += [f"It is {BIG_NEARLY}.", f"It is {BIG_EXACTLY}."]
    reply = (client("responses", server) | CarnotVerifier()).invoke(BIG_SUM, conversation="conv_1")
    assert (report(reply)["attempts"], json.dumps(server.requests).count(BIG_SUM)) == (2, 1)


@pytest.mark.parametrize(("provider", "expected"), [("chat", "chatcmpl-2"), ("anthropic", "msg_2"), ("gemini", None)])
def test_a_record_has_the_providers_response_id(server, provider, expected):
    server.replies += [WRONG, RIGHT]
    records = []
    (client(provider, server) | CarnotVerifier(sinks=[records.append])).invoke(SUM)
    assert records[-1].response_id == expected


def test_a_stream_ends_with_the_id_of_the_accepted_response(server):
    server.replies += [PROSE_WITH_SLIP, PROSE_PUT_RIGHT]
    assert MODES["stream"](client("responses", server) | CarnotVerifier(), LETTER).response_metadata["id"] == "resp_2"


@pytest.mark.parametrize("start", STREAMS)
def test_choices_are_never_streamed_together(start):
    with serving() as server, pytest.raises(ValueError, match="n=1"):
        server.replies.append([PROSE_WITH_SLIP, PROSE_PUT_RIGHT])
        collect(STREAMS[start](client("chat", server, n=2) | CarnotVerifier(), LETTER), seen := [])
    assert seen == []


def test_wrap_keeps_the_provider_and_the_options_of_bound_tools(server):
    create_react_agent = pytest.importorskip("langgraph.prebuilt", exc_type=ImportError).create_react_agent
    server.replies.append(RIGHT)
    wrapped = CarnotVerifier().wrap(client("chat", server).bind_tools([times], parallel_tool_calls=False))
    create_react_agent(wrapped, [times]).invoke({"messages": [SUM]})
    assert (wrapped._get_ls_params()["ls_provider"], server.requests[0]["parallel_tool_calls"]) == ("openai", False)


@pytest.mark.skipif(not hasattr(BaseChatModel, "stream_events"), reason="this langchain-core has no v3 events")
def test_v3_events_count_each_attempts_tokens_once(server):
    server.replies += [WRONG, RIGHT]
    with get_usage_metadata_callback() as usage:
        assert CarnotVerifier().wrap(client("chat", server)).stream_events(SUM, version="v3").output.text == RIGHT
    assert usage.usage_metadata["scripted"]["total_tokens"] == 30


@pytest.mark.skipif(not hasattr(middleware, "ModelRetryMiddleware"), reason="this langchain has no such middleware")
@pytest.mark.parametrize("how", ["middleware", "wrap"])
def test_a_refusal_is_not_retried_as_a_passing_fault(server, how):
    server.replies.append(WRONG)
    llm, steps = client("chat", server), [middleware.ModelRetryMiddleware(initial_delay=0, on_failure="error")]
    if how == "wrap":
        agent = create_agent(CarnotVerifier().wrap(llm), middleware=steps)
    else:
        agent = create_agent(llm, middleware=[*steps, CarnotMiddleware()])
    with pytest.raises(VerificationError):
        agent.invoke({"messages": [SUM]})
    assert len(server.requests) == 3


@pytest.mark.parametrize(
    "around",
    [
        lambda llm: llm,
        lambda llm: llm.bind(user="ann"),
        lambda llm: llm.with_retry(),
        lambda llm: llm.with_fallbacks([llm]),
    ],
    ids=["nothing", "binding", "retry", "fallbacks"],
)
def test_a_near_slip_that_the_provider_will_read_again_is_retried(server, around):
    server.replies += [NEARLY, EXACTLY]
    reply = (around(client("responses", server, use_previous_response_id=True)) | CarnotVerifier()).invoke(QUOTE)
    assert (reply.text, report(reply)["attempts"], report(reply)["fixes"]) == (EXACTLY, 2, [])
