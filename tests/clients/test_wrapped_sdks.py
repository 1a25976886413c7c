"""What is particular to the SDKs and to each protocol."""

import itertools
import json
import random

import anthropic
import httpx
import httpx2
import openai
import openai_kit
import provider_kit
import pytest
from adapter_kit import anthropic_client, openai_client, user
from pydantic import BaseModel
from scenario_kit import EXACTLY, FALSE_NOTE, MEMO, NEARLY, QUOTE, RIGHT, WRONG, Q, reset

from carnot_guard import Guard, VerificationError
from carnot_guard.clients import report_of, sse

CHAT = {"model": "m", "messages": user(Q)}
MESSAGE = {**CHAT, "max_tokens": 99}


class Product(BaseModel):
    answer: int


def chat_text(client, **request):
    return client.chat.completions.create(**CHAT | request).choices[0].message.content


def message_text(client, **request):
    return client.messages.create(**MESSAGE | request).content[0].text


clients = pytest.mark.parametrize(("make", "text"), [(openai_client, chat_text), (anthropic_client, message_text)])


@clients
def test_copies_are_guarded_and_the_original_is_not(server, make, text):
    original = make(server)
    guarded = Guard().wrap(original)
    assert isinstance(guarded, type(original))
    for client in (guarded.with_options(timeout=9), guarded.with_options(http_client=httpx2.Client())):
        reset(server, WRONG, RIGHT)
        assert text(client) == RIGHT
    reset(server, WRONG, RIGHT)
    assert text(original) == WRONG


@clients
def test_a_retry_keeps_the_callers_headers_but_not_the_idempotency_key(server, make, text):
    reset(server, WRONG, RIGHT)
    text(Guard().wrap(make(server)), extra_headers={"X-Team": "a", "Idempotency-Key": "k"}, extra_body={"seed": 1})
    assert [(headers["x-team"], headers["idempotency-key"]) for headers in server.headers] == [("a", "k"), ("a", None)]
    assert server.requests[1]["seed"] == 1


@clients
def test_the_sdks_own_retries_do_not_multiply_the_attempts(server, make, text):
    reset(server, WRONG)
    with pytest.raises(VerificationError) as caught:
        text(Guard().wrap(make(server, max_retries=2)))
    assert (len(server.requests), report_of(caught.value.response)["verdict"]) == (3, "refuted")


def test_azure_and_a_client_of_the_older_httpx(server):
    azure = openai.AzureOpenAI(azure_endpoint=server.root, api_key="none", api_version="2024-10-21")
    for client in map(Guard().wrap, (azure, openai_client(server, http_client=httpx.Client()))):
        reset(server, WRONG, RIGHT, WRONG, RIGHT)
        assert chat_text(client) == RIGHT
        chunks = client.chat.completions.create(**CHAT, stream=True)
        assert "".join(choice.delta.content or "" for chunk in chunks for choice in chunk.choices) == RIGHT


@pytest.mark.filterwarnings("ignore:deprecated")
def test_other_endpoints_pass_through(server):
    reset(server, json.dumps({"choices": [{"text": WRONG}], "input_tokens": 5}).encode())
    completion = Guard().wrap(openai_client(server)).completions.create(model="m", prompt=Q)
    count = Guard().wrap(anthropic_client(server)).messages.count_tokens(**CHAT)
    assert (completion.choices[0].text, count.input_tokens, len(server.requests)) == (WRONG, 5, 2)


def test_raw_responses_and_inner_middleware_leak_nothing(server):
    def peek(request, call_next):
        (response := call_next(request)).parse()
        return response

    reset(server, WRONG, RIGHT, WRONG, RIGHT)
    raw = Guard().wrap(openai_client(server)).chat.completions.with_raw_response.create(**CHAT)
    assert raw.parse().choices[0].message.content == RIGHT
    assert message_text(Guard().wrap(anthropic_client(server)).with_middleware(peek)) == RIGHT


PARSERS = {
    "chat": lambda guard, server: (
        guard.wrap(openai_client(server))
        .chat.completions.parse(**CHAT, response_format=Product)
        .choices[0]
        .message.parsed
    ),
    "responses": lambda guard, server: (
        guard.wrap(openai_client(server)).responses.parse(model="m", input=Q, text_format=Product).output_parsed
    ),
    "messages": lambda guard, server: (
        guard.wrap(anthropic_client(server)).messages.parse(**MESSAGE, output_format=Product).parsed_output
    ),
}


@pytest.mark.parametrize("parse", PARSERS.values(), ids=PARSERS)
def test_parsed_output_is_retried_and_never_replaced_by_a_fallback(server, parse):
    reset(server, '{"answer": 1426}', '{"answer": 1316}')
    assert parse(Guard(), server) == Product(answer=1316)
    reset(server, '{"answer": 1426}')
    with pytest.raises(VerificationError):
        parse(Guard(fallback="Sorry."), server)


@pytest.mark.parametrize("parse", PARSERS.values(), ids=PARSERS)
def test_parsed_output_holds_a_fix(server, parse):
    reset(server, '{"answer": 1317}')
    assert parse(Guard(), server) == Product(answer=1316)


@pytest.mark.parametrize("streamed", [False, True])
def test_a_fix_moves_citations_and_reaches_every_copy_of_the_text(server, streamed):
    text = "So 25 * 40 = 999 in all [source]."
    note = {"type": "url_citation", "start_index": text.index("["), "end_index": len(text) - 1, "url": "", "title": ""}
    reset(server, ["Hello there.", {"text": text, "annotations": [note]}])
    reply = Guard().wrap(openai_client(server)).responses.create(model="m", input=MEMO, stream=streamed)
    if streamed:
        *events, last = reply
        assert "999" not in "".join(event.to_json() for event in events)
        assert [event.sequence_number for event in events] == list(range(len(events)))
        reply = last.response
        assert [e.to_dict()["annotation"]["start_index"] for e in events if "annotation" in e.type] == [25]
    (part,) = reply.output[1].content
    assert part.text == text.replace("999", "1000")
    assert part.text[part.annotations[0].start_index : part.annotations[0].end_index] == "[source]"


@pytest.mark.parametrize("streamed", [False, True])
def test_thinking_is_kept_and_not_read_and_blocks_stay_apart(server, streamed):
    thinking = {"type": "thinking", "thinking": "47 * 28 = 1426", "signature": "s"}
    reset(server, [thinking, "47 * 20 = 940.", "1316"])
    messages = Guard(on_fail="reject").wrap(anthropic_client(server)).messages
    if streamed:
        with messages.stream(**MESSAGE) as stream:
            reply = stream.get_final_message()
    else:
        reply = messages.create(**MESSAGE)
    assert [block.type for block in reply.content] == ["thinking", "text", "text"]


def test_the_system_prompt_is_read_wherever_the_protocol_keeps_it(server):
    records, system = [], "Each seat costs $3,271."
    guard = Guard(on_fail="flag", sinks=[records.append], include_conversation=True)
    reset(server, "A seat costs $3,271.")
    message_text(guard.wrap(anthropic_client(server)), system=[{"type": "text", "text": system}])
    guard.wrap(openai_client(server)).responses.create(model="m", input=Q, instructions=system)
    assert {record.conversation[0]["content"] for record in records} == {system}


@pytest.mark.parametrize(("stored", "roles"), [({"conversation": "c"}, 1), ({"previous_response_id": "r"}, 3)])
def test_a_stored_conversation_is_retried_rather_than_fixed_and_keeps_the_right_id(server, stored, roles):
    reset(server, NEARLY, EXACTLY)
    with Guard().wrap(openai_client(server)).responses.stream(model="m", input=QUOTE, **stored) as stream:
        reply = stream.get_final_response()
    assert (reply.output_text, reply.id, len(server.requests[1]["input"])) == (EXACTLY, "resp_2", roles)


def test_a_hidden_history_is_no_ground_for_a_retry(server):
    story = "Mia bakes 7 trays of 12 rolls and burns a quarter of them. How many does she keep?"
    responses = Guard(threshold=-1e6).wrap(openai_client(server)).responses
    reset(server, "She keeps 55.")
    report = report_of(responses.create(model="m", input=story, previous_response_id="r"))
    assert (report["verdict"], report["attempts"]) == ("suspect", 1)


def test_further_choices_are_judged_and_the_false_left_out(server):
    choices = [openai_kit.choice(*each) for each in enumerate([RIGHT, WRONG, "It is 1316."])]
    reset(server, json.dumps({"choices": choices}).encode())
    completions = Guard().wrap(openai_client(server)).chat.completions
    reply = completions.create(**CHAT, n=3)
    assert [(choice.index, choice.message.content) for choice in reply.choices] == [(0, RIGHT), (1, "It is 1316.")]
    with pytest.raises(ValueError, match="one choice"):
        completions.create(**CHAT, n=2, stream=True)


def test_an_error_in_a_stream_passes_through_and_held_text_stays_held(server):
    events = provider_kit.anthropic([FALSE_NOTE], 1, True, {}).partition("event: content_block_stop")[0]
    error = provider_kit.server_sent([{"type": "error", "error": {"type": "overloaded_error", "message": "Busy"}}])
    reset(server, (events + error).encode())
    shown, messages = [], Guard().wrap(anthropic_client(server)).messages
    request = {**MESSAGE, "messages": user(MEMO)}
    with pytest.raises(anthropic.APIStatusError, match="Busy"), messages.stream(**request) as stream:
        shown.extend(stream.text_stream)
    assert "".join(shown).endswith("We need") and len(server.requests) == 1


def test_a_server_that_names_the_role_in_every_chunk(server):
    deltas = [{"role": "assistant", "content": text} for text in ("Dear team, 2 * 2", " = 4. Bye")]
    chunks = [{"id": "c", "object": "chat.completion.chunk", "choices": [{"index": 0, "delta": d}]} for d in deltas]
    reset(server, b"".join(map(sse.written, chunks)).rstrip())
    stream = Guard().wrap(openai_client(server)).chat.completions.create(model="m", messages=user(MEMO), stream=True)
    shown = [chunk.choices[0].delta for chunk in stream]
    assert (shown[0].role, "".join(delta.content for delta in shown)) == ("assistant", "Dear team, 2 * 2 = 4. Bye")


def test_a_stream_that_is_closed_unread_hangs_up(server):
    reset(server, FALSE_NOTE * 9, stalls=True)
    Guard().wrap(openai_client(server)).chat.completions.create(**CHAT, stream=True).close()
    assert server.hung_up.wait(10)


@pytest.mark.parametrize("seed", range(20))
def test_events_are_read_however_their_bytes_are_cut(seed):
    wire = ': ping\r\n\r\nevent: a\r\ndata: {"text":\r\ndata: "é\u2028"}\r\n\r\ndata:{}\n\ndata: [DONE]\n\n'.encode()
    cuts, reader = [0, *sorted(random.Random(seed).sample(range(len(wire)), 30)), None], sse.EventReader()
    events = [event for start, end in itertools.pairwise(cuts) for event in reader.read(wire[start:end])]
    assert (events, reader.saw_done) == ([{"text": "é\u2028"}, {}], True)


def test_an_event_is_written_as_it_came_unless_it_was_edited():
    (event,) = sse.EventReader().read('data: {"text":"£5",\ndata: "n":1}\n\n'.encode())
    assert sse.written(event) == 'data: {"text":"£5", "n":1}\n\n'.encode()
    assert list(sse.EventReader().read(sse.written(event | {"n": 2}))) == [{"text": "£5", "n": 2}]
