"""A fix or a fallback is in every copy of the answer: the reply, its stream, its parsed form and its history."""

import pytest
from guard_kit import (
    BIG_EXACTLY,
    BIG_NEARLY,
    BIG_SUM,
    EXACTLY,
    LETTER,
    MODES,
    NEARLY,
    PROSE_WITH_SLIP,
    QUOTE,
    STREAMS,
    SUM,
    WRONG,
    Product,
    collect,
    model,
    report,
    tool_call,
    whole,
)
from langchain.agents import create_agent
from langchain.agents.structured_output import ProviderStrategy, ToolStrategy
from langchain_core.caches import InMemoryCache
from langchain_core.chat_history import InMemoryChatMessageHistory
from langchain_core.language_models import FakeListLLM
from langchain_core.messages import AIMessage, HumanMessage
from langchain_core.output_parsers import StrOutputParser
from langchain_core.runnables import RunnableLambda, RunnableParallel
from langchain_core.runnables.history import RunnableWithMessageHistory
from langgraph.checkpoint.memory import InMemorySaver

from carnot_guard import CarnotVerifier, VerificationError
from carnot_guard.middleware import CarnotMiddleware

pytestmark = pytest.mark.filterwarnings("ignore:.*(RunnableWithMessageHistory|InMemoryChatMessageHistory)")
SORRY = "Please ask a colleague."
THREAD = {"configurable": {"thread_id": "1", "session_id": "1"}}
HIDDEN = {
    "lambda": lambda reply: RunnableLambda(lambda question: model(reply)),
    "lambda to text": lambda reply: RunnableLambda(lambda question: model(reply) | StrOutputParser()),
    "string model": lambda reply: FakeListLLM(responses=[reply]),
    "own client": lambda reply: RunnableLambda(lambda question: reply),
}


def text_of(output):
    return getattr(output, "text", output)


@pytest.mark.parametrize("mode", MODES)
def test_a_near_slip_is_fixed_with_no_second_call(mode):
    llm, records = model(NEARLY), []
    reply = MODES[mode](llm | CarnotVerifier(sinks=[records.append]), QUOTE)
    assert (reply.text, len(llm.requests), reply.usage_metadata["total_tokens"]) == (EXACTLY, 1, 15)
    assert [fix["corrected"] for fix in report(reply)["fixes"]] == ["5,494.50", "5,494.50", "5,694.50"]
    assert [(record.outcome, record.fixes) for record in records] == [("fixed", 3)]


@pytest.mark.parametrize("mode", ["invoke", "stream", "astream"])
@pytest.mark.parametrize("left", HIDDEN)
def test_a_step_that_cannot_be_retried_is_fixed_or_falls_back(mode, left):
    def run(reply, question):
        chain = HIDDEN[left](reply) | CarnotVerifier(fallback=SORRY)
        pieces = [chain.invoke(question)] if mode == "invoke" else collect(STREAMS[mode](chain, question))
        return "".join(map(text_of, pieces))

    assert (run(NEARLY, QUOTE), run(WRONG, SUM)) == (EXACTLY, SORRY)


def test_a_finished_exchange_is_fixed():
    assert CarnotVerifier().invoke({"prompt": QUOTE, "response": NEARLY})["response"] == EXACTLY
    assert CarnotVerifier().invoke([HumanMessage(QUOTE), AIMessage(NEARLY)])[-1].text == EXACTLY


def test_a_cache_keeps_what_the_model_wrote():
    llm = model(NEARLY, cache=InMemoryCache())
    assert [(llm | CarnotVerifier()).invoke(QUOTE).text, llm.invoke(QUOTE).text] == [EXACTLY, NEARLY]


def test_a_history_around_the_guard_holds_the_fix():
    history, question = InMemoryChatMessageHistory(), [HumanMessage(QUOTE)]
    RunnableWithMessageHistory(model(NEARLY) | CarnotVerifier(), lambda session_id: history).invoke(question, THREAD)
    assert history.messages[-1].text == EXACTLY


AROUND_A_HISTORY = {
    "nothing": lambda chat: chat,
    "config": lambda chat: chat.with_config(tags=["chat"]),
    "retry": lambda chat: chat.with_retry(),
    "fallbacks": lambda chat: chat.with_fallbacks([chat]),
    "map": lambda chat: RunnableParallel(answer=chat),
}


@pytest.mark.parametrize("around", AROUND_A_HISTORY)
def test_an_answer_that_a_history_has_stored_is_not_fixed(around):
    history = InMemoryChatMessageHistory()
    chat = RunnableWithMessageHistory(model(NEARLY), lambda session_id: history)
    with pytest.raises(VerificationError):
        (AROUND_A_HISTORY[around](chat) | CarnotVerifier()).invoke([HumanMessage(QUOTE)], THREAD)
    assert history.messages[-1].text == NEARLY


@pytest.mark.parametrize("strategy", [ToolStrategy, ProviderStrategy])
def test_an_agents_structured_response_is_fixed(strategy):
    reply = tool_call("Product", answer=BIG_NEARLY) if strategy is ToolStrategy else f'{{"answer": {BIG_NEARLY}}}'
    agent = create_agent(model(reply), response_format=strategy(Product), middleware=[CarnotMiddleware()])
    state = agent.invoke({"messages": [BIG_SUM]})
    assert state["structured_response"] == Product(answer=BIG_EXACTLY)
    assert str(BIG_NEARLY) not in repr([(each.content, getattr(each, "tool_calls", ())) for each in state["messages"]])


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize("fallback", [SORRY, lambda error: SORRY if error.attempts == 3 else ""])
def test_a_fallback_replaces_the_error(mode, fallback):
    refused = AIMessage(WRONG, tool_calls=[{"name": "send", "args": {"amount": 1187}, "id": "1"}])
    reply = MODES[mode](model(WRONG, refused) | CarnotVerifier(fallback=fallback), SUM)
    assert (reply.text, reply.tool_calls, report(reply)["verdict"]) == (SORRY, [], "refuted")


def test_a_fallback_is_not_parsed_as_structured_output():
    chain = model(tool_call("Product", answer=1187)).with_structured_output(Product) | CarnotVerifier(fallback=SORRY)
    with pytest.raises(VerificationError):
        chain.invoke(SUM)


@pytest.mark.parametrize("how", ["middleware", "wrap"])
@pytest.mark.parametrize(
    ("question", "reply", "expected"),
    [
        (QUOTE, NEARLY, EXACTLY),
        (SUM, WRONG, SORRY),
        (LETTER, PROSE_WITH_SLIP, f"Hello neighbours,\nJoin us in the park.\nWe have\n\n{SORRY}"),
    ],
    ids=["fix", "fallback", "fallback after text"],
)
def test_an_agent_stores_what_it_streamed(how, question, reply, expected):
    llm = CarnotVerifier(fallback=SORRY).wrap(model(reply)) if how == "wrap" else model(reply)
    middleware = [CarnotMiddleware(fallback=SORRY)] if how == "middleware" else []
    agent = create_agent(llm, middleware=middleware, checkpointer=InMemorySaver())
    streamed = [chunk for chunk, _ in agent.stream({"messages": [question]}, THREAD, stream_mode="messages")]
    stored = agent.get_state(THREAD).values["messages"][-1]
    assert (whole(streamed).text, stored.text) == (expected, expected)
    assert {chunk.id for chunk in streamed if chunk.text} == {stored.id}
