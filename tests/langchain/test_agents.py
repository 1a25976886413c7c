"""No refused attempt reaches an agent's state, its checkpoints or its message stream."""

import asyncio

import pytest
from guard_kit import LETTER, PROSE, RIGHT, SUM, WRONG, Product, collect, model, report, tool_call, whole
from langchain.agents import create_agent
from langchain.agents.structured_output import ProviderStrategy, ToolStrategy
from langchain_core.language_models import BaseChatModel
from langchain_core.tools import tool
from langgraph.checkpoint.memory import InMemorySaver

from carnot_guard import CarnotVerifier, VerificationError
from carnot_guard.middleware import CarnotMiddleware

AGENTS = {
    "middleware": lambda llm, tools=(), **more: create_agent(llm, tools, middleware=[CarnotMiddleware()], **more),
    "wrap": lambda llm, tools=(), **more: create_agent(CarnotVerifier().wrap(llm), tools, **more),
}
both_agents = pytest.mark.parametrize("build", AGENTS.values(), ids=AGENTS)
THREAD = {"configurable": {"thread_id": "1"}}


def asking(question):
    return {"messages": [("user", question)]}


@both_agents
@pytest.mark.parametrize("is_async", [False, True])
def test_tools_run_once_and_only_the_accepted_answer_is_kept(build, is_async):
    @tool
    def lookup() -> str:
        """Look up the method."""
        lookups.append(1)
        return "Use long multiplication."

    lookups, llm = [], model(tool_call("lookup"), WRONG, RIGHT)
    agent = build(llm, [lookup], checkpointer=InMemorySaver(), system_prompt="Keep it short.")
    state = asyncio.run(agent.ainvoke(asking(SUM), THREAD)) if is_async else agent.invoke(asking(SUM), THREAD)
    assert [message.type for message in state["messages"]] == ["human", "ai", "tool", "ai"]
    assert (state["messages"][-1].text, report(state["messages"][-1])["attempts"], lookups) == (RIGHT, 2, [1])
    assert WRONG not in repr(list(agent.get_state_history(THREAD)))
    assert [message.type for message in llm.requests[-1]] == ["system", "human", "ai", "tool", "ai", "human"]


@both_agents
def test_a_refusal_leaves_no_trace_in_the_stream_or_the_checkpoints(build):
    agent, seen = build(model(WRONG), checkpointer=InMemorySaver()), []
    with pytest.raises(VerificationError):
        collect(agent.stream(asking(SUM), THREAD, stream_mode="messages"), seen)
    assert seen == []
    assert WRONG not in repr(list(agent.get_state_history(THREAD)))


@both_agents
@pytest.mark.parametrize("method", ["stream", "astream"])
@pytest.mark.parametrize(("question", "replies"), [(SUM, [WRONG, RIGHT]), (LETTER, [PROSE])], ids=["sum", "prose"])
def test_message_stream(build, method, question, replies):
    stream = getattr(build(model(*replies)), method)(asking(question), stream_mode="messages")
    chunks, details = zip(*collect(stream), strict=True)
    assert (whole(chunks).text, report(whole(chunks))["attempts"]) == (replies[-1], len(replies))
    assert len(chunks) > 3
    assert {each["langgraph_node"] for each in details} == {"model"}


@both_agents
@pytest.mark.skipif(not hasattr(BaseChatModel, "stream_events"), reason="this langchain-core has no v3 events")
@pytest.mark.filterwarnings("ignore:.*(beta|experimental|deprecated)")
@pytest.mark.parametrize(("question", "replies"), [(SUM, [WRONG, RIGHT]), (LETTER, [PROSE])], ids=["sum", "prose"])
def test_v3_events(build, question, replies):
    run = build(model(*replies)).stream_events(asking(question), version="v3")
    ((tokens, output),) = [(list(message.text), message.output) for message in run.messages]
    assert ("".join(tokens), report(output)["attempts"]) == (replies[-1], len(replies))
    assert len(tokens) > 3


@pytest.mark.parametrize(
    ("strategy", "reply"),
    [(ToolStrategy, lambda n: tool_call("Product", answer=n)), (ProviderStrategy, lambda n: f'{{"answer": {n}}}')],
    ids=["tool", "provider"],
)
def test_middleware_checks_the_structured_response(strategy, reply):
    state = AGENTS["middleware"](model(reply(1187), reply(1197)), response_format=strategy(Product)).invoke(asking(SUM))
    assert state["structured_response"] == Product(answer=1197)
    assert [report(message)["attempts"] for message in state["messages"] if message.type == "ai"] == [2]


def test_a_whole_graph_on_the_left_runs_once():
    llm = model(WRONG, RIGHT)
    chain = create_agent(llm, []) | CarnotVerifier()
    with pytest.raises(VerificationError):
        chain.invoke(asking(SUM))
    assert len(llm.requests) == 1
    assert report(chain.invoke(asking(SUM))["messages"][-1])["verdict"] == "verified"


def test_middleware_checks_its_options():
    with pytest.raises(ValueError, match="on_fail"):
        CarnotMiddleware(on_fail="ignore")
