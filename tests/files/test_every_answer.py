import csv
import json
import random

import pytest
from langchain.agents import create_agent
from langchain_core.language_models import GenericFakeChatModel
from langchain_core.messages import AIMessage
from langchain_core.tracers import BaseTracer
from langsmith.client import _dumps_json

from carnot_guard.files import BadRow, RowReader, answers

CALL = {"role": "assistant", "content": "One moment.", "tool_calls": [{"id": "1", "name": "add", "args": {}}]}
RESULT = {"role": "tool", "tool_call_id": "1", "content": "3"}


def chat(*texts):
    """Questions start with q. Any other text is the assistant's."""
    return [{"role": "user" if t[0] == "q" else "assistant", "content": t} if isinstance(t, str) else t for t in texts]


@pytest.fixture
def read(tmp_path):
    def read(*items, every_turn=True):
        (tmp_path / "a.jsonl").write_text("\n".join(map(json.dumps, items)))
        reader = RowReader([tmp_path / "a.jsonl"], every_turn=every_turn)
        return list(reader), reader.passed_over

    return read


def pairs(rows):
    return [row.problem if isinstance(row, BadRow) else (row.prompt.question, row.response) for row in rows]


@pytest.mark.parametrize(
    "item",
    [
        {"messages": chat("q1", "a1", "q2", "a2")},
        {"messages": chat("q1", "a1", "q2", "a2", "q3")},
        {"messages": chat("q1", CALL, RESULT, "a1", "q2", "a2", "q3", CALL)},
        {"messages": chat("q1", "a1", "q2"), "response": "a2"},
        {"inputs": {"messages": chat("q2")}, "outputs": {"messages": chat("q1", "a1", "q2", CALL, RESULT, "a2")}},
        {"inputs": {"input": "q2", "chat_history": chat("q1", "a1")}, "outputs": {"output": "a2"}},
    ],
)
def test_every_answer_is_read_with_what_came_before_it(read, item):
    rows = sorted(read(item)[0], key=lambda row: row.turn)
    assert pairs(rows) == [("q1", "a1"), ("q2", "a2")]
    assert [row.turn for row in rows] == [1, 2]
    assert ["a1" in [turn.text for turn in row.prompt.before + row.prompt.after] for row in rows] == [False, True]


@pytest.mark.parametrize("step", [1, -1])
def test_a_log_of_calls_counts_each_answer_once_under_its_own_row(read, step):
    turns = chat("q1", "a1", "q2", "a2", "q3")
    calls = [{"id": str(n), "messages": turns[: 2 * n - 1], "response": f"a{n}"} for n in (1, 2, 3)]
    assert sorted((row.id, row.response) for row in read(*calls[::step])[0]) == [("1", "a1"), ("2", "a2"), ("3", "a3")]


def test_equal_conversations_are_each_counted(read):
    assert len(read(*[{"messages": chat("q1", "a1", "q2", "a2")}] * 3)[0]) == 6


def test_a_tool_call_is_no_answer(read):
    item = {"messages": chat("q"), "response": {"choices": [{"message": CALL}]}}
    assert read(item) == ([], {answers.TOOL_CALLS: 1})
    assert pairs(read(item, every_turn=False)[0]) == ["no response: the conversation ends in a tool call"]


class Scripted(GenericFakeChatModel):
    model_name: str = "scripted"

    def bind_tools(self, tools, **options):
        return self


@pytest.fixture(scope="module")
def runs():
    """An agent's runs as LangChain's tracer makes them and LangSmith's client writes them, the top one first."""

    class Collector(BaseTracer):
        def _persist_run(self, run):
            self.root = run

    def add() -> str:
        """Adds."""
        return "3"

    def flat(run):
        fields = ("id", "trace_id", "parent_run_id", "run_type", "start_time", "inputs", "outputs", "extra")
        own = json.loads(_dumps_json({name: getattr(run, name) for name in fields}))
        return [own, *(each for child in run.child_runs for each in flat(child))]

    tracer = Collector(_schema_format="original+chat")
    model = Scripted(messages=iter([AIMessage("One moment.", tool_calls=CALL["tool_calls"]), AIMessage("a")]))
    create_agent(model, [add]).invoke({"messages": [("user", "q")]}, {"callbacks": [tracer]})
    return flat(tracer.root)


@pytest.mark.parametrize(
    "export",
    [
        lambda runs: runs,
        lambda runs: runs[::-1],
        lambda runs: runs[:1],
        lambda runs: [run for run in runs if run["run_type"] == "chain"],
        lambda runs: [run for run in runs if run["run_type"] not in ("chain", "tool")],
        lambda runs: [{**runs[0], "child_runs": runs[1:]}],
        lambda runs: [{"runs": runs, "cursors": {}}],
    ],
    ids=["all", "newest first", "top", "chains", "models", "nested", "page"],
)
def test_a_langsmith_trace_gives_its_answer_once_with_the_tools_result(read, runs, export):
    rows, _ = read(*export(runs))
    assert pairs(rows) == [("q", "a")]
    assert [turn.text for turn in rows[0].prompt.after if turn.role == "tool"] == ["3"]


def test_langsmith_runs_as_csv_keep_their_model(tmp_path, runs):
    with (tmp_path / "runs.csv").open("w", newline="") as file:
        writer = csv.DictWriter(file, runs[0])
        writer.writeheader()
        writer.writerows({k: json.dumps(v) if isinstance(v, dict) else v for k, v in run.items()} for run in runs)
    [row] = RowReader([tmp_path / "runs.csv"], every_turn=True)
    assert (row.response, row.cell("model")) == ("a", "scripted")


def observation(kind, given, returned, parent="top"):
    """As Langfuse's API lists it: the input and the output are JSON in strings."""
    texts = [each if isinstance(each, str) else json.dumps(each) for each in (given, returned)]
    return {"traceId": "t", "type": kind, "parentObservationId": parent, "input": texts[0], "output": texts[1]}


@pytest.mark.parametrize(("delivered", "expected"), [("a", ["a"]), ("a, and 2 + 2 = 5", ["a", "a, and 2 + 2 = 5"])])
def test_a_page_of_langfuse_observations(read, delivered, expected):
    reply = {"type": "message", "role": "assistant", "content": [{"type": "output_text", "text": "a"}]}
    page = [
        observation("SPAN", {"args": ["q"], "kwargs": {}}, delivered, parent=None),
        observation("GENERATION", {"tools": [{}], "messages": chat("q")}, CALL),
        observation("TOOL", "1 + 2", "4"),
        observation("GENERATION", chat("q", CALL, RESULT), reply) | {"model": "m", "usageDetails": {"input": 9}},
    ]
    rows, passed_over = read({"data": page, "meta": {}})
    assert pairs(rows) == [("q", response) for response in expected]
    assert (rows[0].cell("model"), rows[0].cells["usage"]) == ("m", {"input": "9"})
    assert passed_over[answers.STEPS] == passed_over[answers.TOOL_CALLS] == 1


@pytest.mark.parametrize("seed", range(4))
def test_a_row_of_any_shape_is_read_or_named_as_bad(read, seed):
    rng = random.Random(seed)
    keys = """messages input output response role content parts text type choices message generations args kwargs data
        tool_calls run_type trace_id child_runs sources system history extra usage model format_version""".split()

    def anything(depth):
        if not depth or rng.random() < 0.3:
            return rng.choice([None, True, 1, "", "user", "assistant", "chain", "llm", "\ud83d", CALL, chat("q", "a")])
        inner = {key: anything(depth - 1) for key in rng.sample(keys, rng.randint(0, 3))}
        return rng.choice([inner, inner, list(inner.values()), json.dumps(inner), str(inner)])

    def item():
        return {key: anything(3) for key in ["input", "output", *rng.sample(keys, 3)]}

    rows, _ = read(*(item() for _ in range(600)), every_turn=seed % 2)
    sound = [row for row in rows if not isinstance(row, BadRow)]
    assert len(sound) > 50
    assert all(isinstance(text, str) for row in sound for text in (row.prompt.question, row.response, *row.sources))
