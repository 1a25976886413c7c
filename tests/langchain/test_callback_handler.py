"""The handler scores every model call, changes nothing and keeps nothing."""

import asyncio
import gc
import pickle
import threading
import weakref

import pytest
from guard_kit import ALSO_WRONG, MODES, PROMPT, RIGHT, SUM, WRONG, Model, Product, model, times, tool_call
from langchain_core.language_models import FakeListLLM
from langchain_core.messages import HumanMessage

from carnot_guard import CarnotCallbackHandler, CarnotVerifier


def observed(runnable, **options):
    records = []
    return runnable.with_config(callbacks=[CarnotCallbackHandler(sinks=[records.append], **options)]), records


@pytest.mark.parametrize("mode", MODES)
def test_it_scores_and_changes_nothing(mode):
    chain, records = observed(PROMPT | model(WRONG))
    reply = MODES[mode](chain, {"question": SUM})
    assert (reply.text, "carnot" in reply.response_metadata) == (WRONG, False)
    assert [(r.verdict, r.model, r.tags, r.response) for r in records] == [("refuted", "scripted", (), None)]


def test_it_gives_text_when_asked():
    llm, records = observed(FakeListLLM(responses=[WRONG]), include_text=True)
    llm.invoke(SUM)
    assert [(record.verdict, record.prompt, record.response) for record in records] == [("refuted", SUM, WRONG)]


def test_it_scores_structured_output_but_not_tool_calls():
    llm = model(tool_call("times", a=63, b=19), tool_call("Product", answer=1187))
    for chain, verdicts in [(llm.bind_tools([times]), []), (llm.with_structured_output(Product), ["refuted"])]:
        chain, records = observed(chain)
        chain.invoke(SUM)
        assert [record.verdict for record in records] == verdicts


def test_it_files_a_guards_retries_under_one_call():
    chain, records = observed(model(WRONG, ALSO_WRONG, RIGHT).bind(seed=1) | CarnotVerifier())
    chain.invoke(SUM)
    assert [(record.attempts, record.verdict) for record in records] == [
        (1, "refuted"),
        (2, "refuted"),
        (3, "verified"),
    ]
    assert {record.call_id for record in records} == {records[0].run_id}


@pytest.mark.parametrize("mode", ["ainvoke", "astream"])
def test_checks_and_sinks_stay_off_the_event_loop(mode):
    threads = []
    sinks = [lambda record: threads.append(threading.current_thread())]
    chain = (model(RIGHT) | CarnotVerifier(sinks=sinks)).with_config(callbacks=[CarnotCallbackHandler(sinks=sinks)])
    MODES[mode](chain, SUM)
    assert len(threads) == 2
    assert threading.current_thread() not in threads


@pytest.mark.parametrize("ending", ["answer", "error", "cancel"])
def test_it_keeps_nothing_after_a_run(ending):
    class Ends(Model):
        async def _agenerate(self, messages, **kwargs):
            questions.append(weakref.ref(messages[0]))
            if ending == "error":
                raise ConnectionError
            if ending == "cancel":
                next(task for task in asyncio.all_tasks() if task.get_name() == "call").cancel()
                await asyncio.Event().wait()
            return self._generate([])

    async def call():
        task = asyncio.create_task(llm.ainvoke([HumanMessage(SUM)]), name="call")
        await asyncio.gather(task, return_exceptions=True)

    questions, (llm, records) = [], observed(Ends(replies=[RIGHT]))
    asyncio.run(call())
    gc.collect()
    assert ([question() for question in questions], len(records)) == ([None], ending == "answer")


def test_it_can_be_pickled_with_its_model(caplog):
    pickle.loads(pickle.dumps(model(WRONG, callbacks=[CarnotCallbackHandler()]))).invoke(SUM)
    assert [entry.carnot.verdict for entry in caplog.records] == ["refuted"]
