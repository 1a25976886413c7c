"""`wrap`, its options, and the messages that go in and out."""

import asyncio
import logging
import pickle

import pytest
from guard_kit import (
    ALSO_WRONG,
    LETTER,
    NEVER_SUSPECT,
    PROBLEM,
    PROSE_WITH_SLIP,
    RIGHT,
    SUM,
    WRONG,
    Model,
    model,
    report,
    times,
)
from langchain_core.caches import InMemoryCache
from langchain_core.callbacks import get_usage_metadata_callback
from langchain_core.language_models import BaseChatModel
from langchain_core.messages import AIMessage, HumanMessage, SystemMessage
from langchain_core.tracers.context import collect_runs

from carnot_guard import CarnotVerifier, VerificationError


async def async_sink(record):
    pass


@pytest.mark.parametrize(
    ("options", "named"),
    [
        ({"on_fail": "ignore"}, "on_fail"),
        ({"max_retries": -1}, "max_retries"),
        ({"max_retries": 1.5}, "max_retries"),
        ({"samples": 0}, "samples"),
        ({"samples": True}, "samples"),
        ({"fail_on": []}, "fail_on"),
        ({"fail_on": ["verified"]}, "fail_on"),
        ({"sinks": print}, "sinks"),
        ({"sinks": ["scores.jsonl"]}, "sink"),
        ({"sinks": [async_sink]}, "async"),
        ({"threshold": float("nan")}, "threshold"),
        ({"skip": ["poetry"]}, "skip"),
        ({"fallback": 0}, "fallback"),
        ({"hold_streams": "no"}, "hold_streams"),
        ({"retries": 2}, "no option 'retries'"),
        ({"sinks": [list]}, "instance"),
        ({"include_text": "false"}, "include_text"),
        ({"model": model(RIGHT)}, "Ising"),
    ],
)
def test_bad_option_fails_at_construction(options, named):
    with pytest.raises((ValueError, TypeError), match=named):
        CarnotVerifier(**options)


def test_it_stays_a_chat_model():
    class Profiled(Model):
        profile: dict | None = None

        def get_token_ids(self, text):
            return [0] * len(text)

    llm = Profiled(replies=[RIGHT], model_name="large", profile={"structured_output": True})
    for wrapped in (CarnotVerifier().wrap(llm), CarnotVerifier().wrap(llm).bind_tools([times])):
        assert isinstance(wrapped, BaseChatModel)
        assert (wrapped.model_name, wrapped.profile) == ("large", {"structured_output": True})
        assert wrapped.get_num_tokens("four") == 4


def test_call_options_reach_every_attempt():
    llm = model(WRONG, RIGHT)
    CarnotVerifier().wrap(llm).bind(temperature=0.2).invoke(SUM, stop=["END"])
    assert llm.options == [{"stop": ["END"], "temperature": 0.2}] * 2


@pytest.mark.parametrize(
    "call",
    [
        lambda llm: llm.invoke(SUM),
        lambda llm: llm.generate([[HumanMessage(SUM)]]).generations[0][0].message,
        lambda llm: asyncio.run(llm.agenerate([[HumanMessage(SUM)]])).generations[0][0].message,
    ],
    ids=["invoke", "generate", "agenerate"],
)
def test_tokens_are_counted_once(call):
    with get_usage_metadata_callback() as usage:
        assert call(CarnotVerifier().wrap(model(WRONG, RIGHT))).text == RIGHT
    assert usage.usage_metadata["scripted"]["total_tokens"] == 30


def test_a_trace_shows_each_attempt_under_one_chain_run():
    records = []
    with collect_runs() as tracer:
        CarnotVerifier(sinks=[records.append]).wrap(model(WRONG, RIGHT).bind(seed=1)).invoke(SUM, {"tags": ["eu"]})
    (run,) = tracer.traced_runs
    assert (run.name, run.run_type) == ("CarnotVerifier", "chain")
    assert [str(child.id) for child in run.child_runs] == [record.run_id for record in records]
    assert [(r.model, r.tags, r.response_id, r.input_tokens) for r in records] == [
        ("scripted", ("eu",), f"reply-{n}", 11) for n in (1, 2)
    ]


def test_a_retry_is_the_original_the_latest_answer_and_the_true_value():
    picture = {"type": "image_url", "image_url": {"url": "data:image/png;base64,AAAA"}}
    original = [SystemMessage("Keep it short."), HumanMessage([{"type": "text", "text": SUM}, picture])]
    llm = model(WRONG, ALSO_WRONG, RIGHT)
    CarnotVerifier().wrap(llm).invoke(original)
    *sent, answer, note = llm.requests[2]
    assert (sent, answer.type, answer.text, note.type) == (original, "ai", ALSO_WRONG, "human")
    assert "1197" in note.text.replace(",", "")
    assert len(original) == 2


def test_only_text_blocks_are_read_and_all_blocks_are_kept():
    blocks = [{"type": "reasoning", "reasoning": "63 * 19 = 1187"}, {"type": "text", "text": RIGHT}]
    reply = CarnotVerifier(on_fail="reject").wrap(model(AIMessage(blocks))).invoke(SUM)
    assert reply.content == blocks
    assert all(check["ok"] for check in report(reply)["checks"])


def test_a_cache_neither_replays_a_retry_nor_gains_the_report():
    llm = model(WRONG, WRONG, RIGHT, cache=InMemoryCache())
    assert [CarnotVerifier().wrap(llm).invoke(SUM).text for _ in range(2)] == [RIGHT, RIGHT]
    assert "carnot" not in llm.invoke(SUM).response_metadata
    assert len(llm.requests) == 3


def test_a_cached_model_gives_distinct_samples():
    llm = model("63 are left.", "42 are left.", "42 are left.", cache=InMemoryCache())
    assert CarnotVerifier(samples=3, **NEVER_SUSPECT).wrap(llm).invoke(PROBLEM).text == "42 are left."
    assert len(llm.requests) == 3


def test_an_inner_guard_judges_an_outer_guards_retry_by_the_question():
    records = []
    inner = CarnotVerifier(on_fail="flag", sinks=[records.append]).wrap(model(WRONG, ALSO_WRONG, RIGHT))
    assert report((inner | CarnotVerifier()).invoke(SUM))["attempts"] == 3
    assert [record.verdict for record in records] == ["refuted", "refuted", "verified"]


def test_errors_and_logs_quote_no_figures(caplog):
    with caplog.at_level(logging.INFO, "carnot_guard"), pytest.raises(VerificationError) as refusal:
        CarnotVerifier().wrap(model(WRONG)).invoke(SUM)
    assert [entry.levelname for entry in caplog.records] == ["WARNING"] * 3
    logged = [entry.getMessage().partition("run_id")[0] for entry in caplog.records]
    assert not any(figure in text for figure in ("1187", "1197") for text in (repr(refusal.value), *logged))
    twin = pickle.loads(pickle.dumps(refusal.value))
    assert (str(twin), vars(twin)) == (str(refusal.value), vars(refusal.value))


def test_the_options_of_verify_are_passed_on():
    question, reply = "How did sales do?", "Sales were $8,412 million, across 61,207 stores."
    options = {"on_fail": "flag", "sources": ["Net sales were $8,412 million in 2024."]}
    figures = report((model(reply) | CarnotVerifier(**options)).invoke(question))["figures"]
    assert [figure["status"] for figure in figures] == ["quoted", "untraced"]
    strict = model(reply) | CarnotVerifier(require_sources=True, **options)
    assert report(strict.invoke(question))["verdict"] == "suspect"


def test_a_disabled_rule_makes_no_claim():
    def rules(**options):
        checks = report((model(PROSE_WITH_SLIP) | CarnotVerifier(on_fail="flag", **options)).invoke(LETTER))["checks"]
        return {check["rule"] for check in checks}

    assert rules()
    assert rules(disable=list(rules())).isdisjoint(rules())
