"""Every provider's way of writing a conversation reads as the same turns."""

import json

import pytest
from langchain_core.load import dumpd
from langchain_core.messages import AIMessage, HumanMessage, SystemMessage, ToolMessage, messages_to_dict
from openai.types.chat import ChatCompletionMessage
from openai.types.responses import ResponseFunctionToolCall, ResponseOutputMessage

from carnot_guard.conversation import Conversation, Edit, Turn, read_conversation, read_turns, text_of, with_edits

ARGS, ROWS = {"year": 2024}, {"rows": [120, 340]}
SYSTEM, USER = {"role": "system", "content": "Be brief."}, {"role": "user", "content": "Total?"}
TURNS = [
    Turn("system", "Be brief."),
    Turn("user", "Total?"),
    Turn("assistant", "Looking.", calls_tools=True),
    Turn("tool", json.dumps(ROWS), 'orders {"year": 2024}'),
]


def text(words, **more):
    return {"type": "text", "text": words, **more}


def item(words, **more):
    block = {"type": "output_text", "text": words, "annotations": [], **more}
    return {"type": "message", "id": "m", "status": "completed", "role": "assistant", "content": [block]}


FUNCTION = {"name": "orders", "arguments": json.dumps(ARGS)}
CHAT = {
    "role": "assistant",
    "content": "Looking.",
    "tool_calls": [{"id": "1", "type": "function", "function": FUNCTION}],
}
CHAT_RESULT = {"role": "tool", "tool_call_id": "1", "content": json.dumps(ROWS)}
CALL_ITEM = {"type": "function_call", "id": "fc", "call_id": "1", **FUNCTION}
RESULT_ITEM = {"type": "function_call_output", "call_id": "1", "output": json.dumps(ROWS)}
LANGCHAIN = [
    SystemMessage("Be brief."),
    HumanMessage("Total?"),
    AIMessage("Looking.", tool_calls=[{"name": "orders", "args": ARGS, "id": "1"}]),
    ToolMessage([{"type": "json", "json": ROWS}], tool_call_id="1"),
]
SHAPES = {
    "chat": [SYSTEM, USER, CHAT, CHAT_RESULT],
    "chat objects": [SYSTEM, USER, ChatCompletionMessage.model_validate(CHAT), CHAT_RESULT],
    "chat functions": [
        SYSTEM,
        USER,
        {"role": "assistant", "content": "Looking.", "function_call": FUNCTION},
        {"role": "function", "name": "orders", "content": json.dumps(ROWS)},
    ],
    "responses": [
        {"role": "developer", "content": [{"type": "input_text", "text": "Be brief."}]},
        USER,
        {"type": "reasoning", "summary": [], "content": [{"type": "reasoning_text", "text": "Hm."}]},
        item("Looking."),
        CALL_ITEM,
        RESULT_ITEM,
    ],
    "responses objects": [
        SYSTEM,
        USER,
        ResponseOutputMessage.model_validate(item("Looking.")),
        ResponseFunctionToolCall.model_validate(CALL_ITEM),
        RESULT_ITEM,
    ],
    "anthropic": [
        SYSTEM,
        USER,
        {
            "role": "assistant",
            "content": [
                {"type": "thinking", "thinking": "Hm."},
                text("Looking."),
                {"type": "tool_use", "id": "1", "name": "orders", "input": ARGS},
            ],
        },
        {"role": "user", "content": [{"type": "tool_result", "tool_use_id": "1", "content": [text(json.dumps(ROWS))]}]},
    ],
    "gemini": [
        SYSTEM,
        {"parts": [{"text": "Total?"}]},
        {
            "role": "model",
            "parts": [
                {"text": "Hm.", "thought": True},
                {"text": "Looking."},
                {"functionCall": {"name": "orders", "args": ARGS}},
            ],
        },
        {"role": "user", "parts": [{"functionResponse": {"name": "orders", "response": ROWS}}]},
    ],
    "bedrock": [
        SYSTEM,
        {"role": "user", "content": [{"text": "Total?"}]},
        {
            "role": "assistant",
            "content": [{"text": "Looking."}, {"toolUse": {"toolUseId": "1", "name": "orders", "input": ARGS}}],
        },
        {"role": "user", "content": [{"toolResult": {"toolUseId": "1", "content": [{"json": ROWS}]}}]},
    ],
    "langchain": LANGCHAIN,
    "dumpd": dumpd(LANGCHAIN),
    "messages_to_dict": messages_to_dict(LANGCHAIN),
    "model_dump": [message.model_dump() for message in LANGCHAIN],
}


@pytest.mark.parametrize("shape", SHAPES)
def test_every_shape_gives_the_same_turns(shape):
    assert read_turns(SHAPES[shape]) == TURNS
    assert read_conversation(SHAPES[shape]) == Conversation("Total?", tuple(TURNS[:1]), tuple(TURNS[2:]))


def test_the_objects_of_geminis_sdk():
    types = pytest.importorskip("google.genai.types")
    assert read_turns([SYSTEM, *map(types.Content.model_validate, SHAPES["gemini"][1:])]) == TURNS


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ([text("940."), text("1316")], "940.\n\n1316"),
        (["120 ", "340"], "120 \n\n340"),
        ([text("The total is "), text("1316.")], "The total is 1316."),
        ([text("It is $"), text("1,316", citations=[{"cited_text": "x"}]), text(".")], "It is $1,316."),
        ([{"text": "It is $"}, {"citationsContent": {"content": [{"text": "5"}]}}], "It is $5"),
        ([text("See "), {"type": "image"}, text(""), text("this")], "See \n\nthis"),
        ([item("First "), item("1316")], "First \n\n1316"),
    ],
)
def test_blocks_stay_apart_unless_they_are_one_sentence(content, expected):
    assert text_of(content) == expected


@pytest.mark.parametrize(
    ("last", "prefill"),
    [
        (("ai", "It is 1,"), "It is 1,"),
        (AIMessage("It is 1,", response_metadata={"stop_reason": "max_tokens"}), "It is 1,"),
        (AIMessage("Over to you.", response_metadata={"finish_reason": "stop"}), ""),
        (CHAT, ""),
        (AIMessage([text("So far 940."), {"type": "server_tool_use", "id": "1", "name": "code", "input": {}}]), ""),
    ],
)
def test_only_an_unfinished_turn_is_a_prefill(last, prefill):
    conversation = read_conversation([USER, last])
    assert (conversation.prefill, len(conversation.after)) == (prefill, 0 if prefill else 1)


def test_a_hosted_tools_result_comes_before_the_answer():
    ran = {"type": "code_execution_result", "stdout": "1316", "stderr": "", "content": []}
    content = [
        {"type": "server_tool_use", "id": "1", "name": "code", "input": {}},
        {"type": "code_execution_tool_result", "tool_use_id": "1", "content": ran},
        text("1316"),
    ]
    assert read_turns([AIMessage(content)]) == [Turn("tool", "1316", "code {}"), Turn("assistant", "1316")]


@pytest.mark.parametrize(
    ("document", "expected"),
    [
        ({"type": "document", "source": {"type": "text", "data": "Fee: $5"}}, ["Fee: $5"]),
        ({"type": "document", "source": {"type": "content", "content": [text("Fee: $5")]}}, ["Fee: $5"]),
        ({"type": "search_result", "source": "kb", "content": [text("Fee: $5")]}, ["Fee: $5"]),
        ({"type": "text-plain", "text": "Fee: $5"}, ["Fee: $5"]),
        ({"document": {"name": "a", "source": {"text": "Fee: $5"}}}, ["Fee: $5"]),
        ({"type": "document", "source": {"type": "base64", "data": "MTIz"}}, []),
        ({"document": {"name": "a", "source": {"bytes": b"123"}}}, []),
    ],
)
def test_an_attached_document_is_context(document, expected):
    conversation = read_conversation([{"role": "user", "content": [document, text("Total?")]}])
    assert (conversation.question, [turn.text for turn in conversation.before]) == ("Total?", expected)


def test_edits_are_made_in_their_blocks_and_move_citations():
    def content(figure, start):
        note = {"type": "url_citation", "url": "u", "title": "t", "start_index": start, "end_index": start + 3}
        return [item("Sum 999."), CALL_ITEM, item(f"So {figure} [a]", annotations=[note])]

    original, edits = content("999", 7), [Edit(13, 16, "1,000")]
    assert with_edits(original, edits) == content("1,000", 9)
    assert original == content("999", 7)
    objects = [ResponseOutputMessage.model_validate(each) for each in original[::2]]
    assert with_edits(objects, edits)[1] == ResponseOutputMessage.model_validate(content("1,000", 9)[2])


def test_an_edit_across_blocks_is_written_once():
    content = [text("It is 1,3"), text("26 in all", citations=[{}])]
    assert text_of(with_edits(content, [Edit(6, 11, "1,316")])) == "It is 1,316 in all"
