"""Every kind of left side: what is retried, what is only checked, and what still works afterwards."""

import asyncio
import copy
import pickle

import pytest
from guard_kit import MODES, PROMPT, RIGHT, SUM, WRONG, Product, collect, model, report, times, tool_call
from langchain_core.chat_history import InMemoryChatMessageHistory
from langchain_core.language_models import FakeListLLM
from langchain_core.messages import AIMessage, HumanMessage
from langchain_core.output_parsers import JsonOutputParser, StrOutputParser
from langchain_core.runnables import (
    ConfigurableField,
    RunnableBranch,
    RunnableLambda,
    RunnablePassthrough,
    RunnableSequence,
)
from langchain_core.runnables.history import RunnableWithMessageHistory

from carnot_guard import CarnotVerifier, VerificationError

pytestmark = pytest.mark.filterwarnings("ignore:.*(RunnableWithMessageHistory|InMemoryChatMessageHistory)")
TEXT = StrOutputParser()

RETRIED = {
    "plain": lambda llm: llm,
    "bind": lambda llm: llm.bind(temperature=0),
    "bind_tools": lambda llm: llm.bind_tools([times]),
    "with_config": lambda llm: llm.with_config(tags=["billing"]),
    "with_retry": lambda llm: llm.with_retry(wait_exponential_jitter=False),
    "with_fallbacks": lambda llm: model(OSError("down")).with_fallbacks([llm]),
    "configurable_fields": lambda llm: llm.configurable_fields(model_name=ConfigurableField("name")),
    "configurable_alternatives": lambda llm: llm.configurable_alternatives(ConfigurableField("llm"), other=model("")),
    "branch": lambda llm: RunnableBranch((lambda question: False, model(WRONG)), llm),
    "bound sequence": lambda llm: (RunnablePassthrough() | llm).with_config(run_name="chat"),
}
ONLY_CHECKED = {
    "lambda": lambda llm: RunnableLambda(lambda question: llm.invoke(question)),
    "function": lambda llm: lambda question: llm,
    "chain under with_retry": lambda llm: (RunnablePassthrough() | llm).with_retry(),
    "hidden later": lambda llm: model(SUM) | TEXT | RunnableLambda(lambda question: llm),
    "branch with a plain route": lambda llm: RunnableBranch((lambda question: True, llm), lambda question: "No."),
    "own client": lambda llm: RunnableLambda(lambda question: llm._reply_to([question])),
}
WITHOUT_EVENTS = [name for name in MODES if name != "astream_events"]


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize("left", RETRIED)
def test_chat_model_is_retried(left, mode):
    llm = model(WRONG, RIGHT)
    reply = MODES[mode](RETRIED[left](llm) | CarnotVerifier(), SUM)
    assert (reply.text, report(reply)["attempts"], len(llm.requests)) == (RIGHT, 2, 2)


@pytest.mark.parametrize("mode", WITHOUT_EVENTS)
@pytest.mark.parametrize("left", ONLY_CHECKED)
def test_anything_else_is_checked_once(left, mode):
    llm = model(WRONG, RIGHT)
    chain = ONLY_CHECKED[left](llm) | CarnotVerifier()
    with pytest.raises(VerificationError):
        MODES[mode](chain, SUM if left != "hidden later" else "Set me a puzzle.")
    assert len(llm.requests) == 1
    reply = MODES[mode](chain, SUM if left != "hidden later" else "Set me a puzzle.")
    assert (reply.text, report(reply)["verdict"]) == (RIGHT, "verified")


def test_steps_around_the_model_run_once_and_the_original_is_untouched():
    steps, llm = [], model(WRONG, RIGHT, WRONG)
    chain = (
        RunnableLambda(lambda x: steps.append("fetch") or x) | PROMPT | llm | TEXT | (lambda x: steps.append(x) or x)
    )
    assert (chain | CarnotVerifier()).invoke({"question": SUM}) == RIGHT
    assert steps == ["fetch", RIGHT]
    assert chain.invoke({"question": SUM}) == WRONG


def test_only_the_last_model_is_guarded():
    drafter, solver = model(SUM), model(WRONG, RIGHT)
    assert (drafter | TEXT | solver | CarnotVerifier()).invoke("What is 2 + 2?").text == RIGHT
    assert len(drafter.requests) == 1


def test_each_branch_of_a_map_is_guarded():
    rag = RunnablePassthrough.assign(a=PROMPT | model(WRONG, RIGHT) | TEXT, b=PROMPT | model(WRONG, RIGHT) | TEXT)
    assert (rag | CarnotVerifier()).invoke({"question": SUM}) == {"question": SUM, "a": RIGHT, "b": RIGHT}
    assert ({"a": model(WRONG, RIGHT) | TEXT} | CarnotVerifier()).invoke(SUM) == {"a": RIGHT}


FAN_OUTS = {
    "map": lambda wrong, right: RunnablePassthrough() | {"a": lambda q: wrong, "b": lambda q: right},
    "after a model": lambda wrong, right: model(SUM) | TEXT | {"a": lambda q: wrong, "b": lambda q: right},
    "each": lambda wrong, right: (lambda q: [wrong, right]) | RunnableLambda(lambda llm: llm.invoke(SUM)).map(),
}


@pytest.mark.parametrize("mode", ["invoke", "stream"])
@pytest.mark.parametrize("left", FAN_OUTS)
def test_every_hidden_call_of_a_fan_out_is_checked(left, mode):
    def run(first):
        chain = FAN_OUTS[left](model(first), model(RIGHT)) | CarnotVerifier(fail_on=["refuted"], skip=[])
        output = getattr(chain, mode)(SUM if left != "after a model" else "Set me a puzzle.", {"max_concurrency": 1})
        return collect(output, seen) if mode == "stream" else output

    seen = []
    with pytest.raises(VerificationError):
        run(WRONG)
    assert "118" not in repr(seen)
    assert "119" in repr(run(RIGHT))


def test_a_fan_out_makes_one_record_for_each_answer():
    records = []
    guard = CarnotVerifier(on_fail="flag", sinks=[records.append])
    (FAN_OUTS["map"](model(WRONG), model(RIGHT)) | guard).invoke(SUM)
    assert sorted(record.verdict for record in records) == ["refuted", "verified"]


def test_a_fan_out_that_calls_no_model_has_its_output_checked():
    own_client = RunnablePassthrough.assign(response=lambda pair: WRONG, cost=lambda pair: 0.01)
    with pytest.raises(VerificationError):
        (own_client | CarnotVerifier()).invoke({"prompt": SUM})


def test_an_answer_that_a_branch_hands_on_is_guarded():
    polish = RunnableBranch((lambda text: len(text) > 500, model("Shorter.") | TEXT), RunnablePassthrough())
    assert (model(WRONG, RIGHT) | TEXT | polish | CarnotVerifier()).invoke(SUM) == RIGHT


def test_each_item_of_a_mapped_model_is_guarded():
    replies = (model(WRONG, RIGHT).map() | CarnotVerifier()).invoke([SUM, SUM], {"max_concurrency": 1})
    assert [reply.text for reply in replies] == [RIGHT, RIGHT]


@pytest.mark.parametrize("mode", ["invoke", "stream"])
@pytest.mark.parametrize("as_text", [False, True])
def test_the_answer_that_is_returned_is_checked_even_if_another_call_follows(mode, as_text):
    def answer_and_title(question):
        answer = llm.invoke(question)
        llm.invoke("Suggest a title for this chat.")
        return answer.text if as_text else answer

    llm = model(WRONG, "Homework")
    with pytest.raises(VerificationError):
        MODES[mode](answer_and_title | CarnotVerifier(), SUM)


def test_a_guard_before_the_model_is_a_usage_error():
    with pytest.raises(TypeError, match="after the model"):
        PROMPT | CarnotVerifier() | model(WRONG)


def test_string_llm_is_checked():
    chain = FakeListLLM(responses=[RIGHT, WRONG]) | CarnotVerifier()
    assert chain.invoke(SUM) == RIGHT
    with pytest.raises(VerificationError) as refusal:
        chain.invoke(SUM)
    assert refusal.value.response.text == WRONG


def test_output_that_no_model_gave_and_is_not_text_passes_with_a_warning(caplog):
    assert (RunnableLambda(lambda order: {"status": 200}) | CarnotVerifier()).invoke([1, 2]) == {"status": 200}
    assert "nothing was checked" in caplog.text


@pytest.mark.parametrize("mode", ["invoke", "stream"])
@pytest.mark.parametrize("input", [{"question": SUM, "user": "u1"}, {"user": "u1", "ask": SUM}, {"q": SUM}])
@pytest.mark.parametrize("shape", [str, lambda text: {"answer": text, "cached": True}, lambda text: {"a": text}])
def test_a_lambda_with_dicts_is_checked(mode, input, shape):
    assert MODES[mode](RunnableLambda(lambda _: shape(RIGHT)) | CarnotVerifier(), input) == shape(RIGHT)
    with pytest.raises(VerificationError):
        MODES[mode](RunnableLambda(lambda _: shape(WRONG)) | CarnotVerifier(), input)


def test_own_retries_do_not_multiply_ours():
    llm = model(WRONG)
    with pytest.raises(VerificationError):
        (RETRIED["with_retry"](llm) | CarnotVerifier()).invoke(SUM)
    assert len(llm.requests) == 3


def test_configuration_reaches_the_model():
    chain = RETRIED["configurable_fields"](model(RIGHT)) | CarnotVerifier()
    assert [spec.id for spec in chain.config_specs] == ["name"]
    assert chain.invoke(SUM, {"configurable": {"name": "large"}}).response_metadata["model_name"] == "large"


@pytest.mark.parametrize("structured", [False, True])
def test_model_chosen_at_run_time(monkeypatch, structured):
    from langchain.chat_models import base, init_chat_model

    llm = model(*(tool_call("Product", answer=n) for n in (1187, 1197))) if structured else model(WRONG, RIGHT)
    monkeypatch.setattr(base, "_init_chat_model_helper", lambda **options: llm)
    guarded = init_chat_model(configurable_fields=["model"]) | CarnotVerifier()
    if structured:
        assert guarded.with_structured_output(Product).invoke(SUM, {"model": "any"}) == Product(answer=1197)
    else:
        assert guarded.invoke(SUM, {"model": "any"}).text == RIGHT


STRUCTURED = {
    "pipe": lambda llm, guard: llm.with_structured_output(Product) | guard,
    "wrap": lambda llm, guard: guard.wrap(llm).with_structured_output(Product),
    "with_retry": lambda llm, guard: llm.with_structured_output(Product).with_retry() | guard,
    "with_fallbacks": lambda llm, guard: guard.wrap(
        model(OSError("down")).with_structured_output(Product).with_fallbacks([llm.with_structured_output(Product)])
    ),
    "raw": lambda llm, guard: (llm.with_structured_output(Product, include_raw=True) | guard).pick("parsed"),
}


@pytest.mark.parametrize("how", STRUCTURED)
@pytest.mark.parametrize("mode", ["invoke", "ainvoke", "stream"])
def test_structured_output_is_retried_as_plain_text(how, mode):
    llm = model(tool_call("Product", answer=1187), tool_call("Product", answer=1197))
    chain = STRUCTURED[how](llm, CarnotVerifier())
    assert (collect(chain.stream(SUM))[-1] if mode == "stream" else MODES[mode](chain, SUM)) == Product(answer=1197)
    assert (llm.requests[1][-2].text, llm.requests[1][-2].tool_calls) == ('{"answer": 1187}', [])


def test_a_step_after_structured_output_is_never_run_again():
    saved, llm = [], model(tool_call("Product", answer=1187))
    with pytest.raises(VerificationError):
        ((llm.with_structured_output(Product) | saved.append).with_retry() | CarnotVerifier()).invoke(SUM)
    assert len(saved) == 1


def test_json_text_is_retried_before_it_is_parsed():
    chain = model('{"answer": 1187}', '{"answer": 1197}') | JsonOutputParser() | CarnotVerifier()
    assert chain.invoke(SUM) == {"answer": 1197}


@pytest.mark.parametrize("inside", [True, False])
def test_history_wrapper(inside):
    history, llm, config = InMemoryChatMessageHistory(), model(WRONG, RIGHT), {"configurable": {"session_id": "a"}}
    chat = RunnableWithMessageHistory(llm | CarnotVerifier() if inside else llm, lambda session_id: history)
    if inside:
        chat.invoke([HumanMessage(SUM)], config)
    else:
        with pytest.raises(VerificationError):
            (chat | CarnotVerifier()).invoke([HumanMessage(SUM)], config)
    assert [message.text for message in history.messages] == [SUM, RIGHT if inside else WRONG]


ON_ITS_OWN = {
    "pair": (lambda text: {"prompt": SUM, "response": text}, lambda out: out["carnot"]),
    "pair of messages": (
        lambda text: {"prompt": [("user", SUM)], "response": AIMessage(text)},
        lambda out: report(out["response"]),
    ),
    "conversation": (lambda text: [HumanMessage(SUM), AIMessage(text)], lambda out: report(out[-1])),
    "dicts": (
        lambda text: [{"role": "user", "content": SUM}, {"role": "assistant", "content": text}],
        lambda out: out[-1]["carnot"],
    ),
    "state": (lambda text: {"messages": [("user", SUM), AIMessage(text)]}, lambda out: report(out["messages"][-1])),
}


@pytest.mark.parametrize("shape", ON_ITS_OWN)
def test_on_its_own(shape):
    make, find_report = ON_ITS_OWN[shape]
    assert find_report(CarnotVerifier().invoke(make(RIGHT)))["verdict"] == "verified"
    assert find_report(CarnotVerifier(on_fail="flag").invoke(make(WRONG)))["verdict"] == "refuted"
    with pytest.raises(VerificationError):
        asyncio.run(CarnotVerifier().ainvoke(make(WRONG)))


@pytest.mark.parametrize(
    "spell",
    [
        lambda llm, guard: llm.pipe(guard),
        lambda llm, guard: llm | (guard | TEXT),
        lambda llm, guard: (llm | TEXT).pipe(guard),
        lambda llm, guard: llm | guard.with_config(tags=["a"]),
    ],
)
def test_a_response_with_no_prompt_is_a_usage_error(spell):
    with pytest.raises(TypeError, match=r"verifier\.wrap\(chain\)"):
        spell(model(RIGHT), CarnotVerifier()).invoke(SUM)


def test_other_pipes_are_as_they_were():
    llm = model(RIGHT)
    assert (PROMPT | llm | TEXT) == RunnableSequence(PROMPT, llm, TEXT)


@pytest.mark.parametrize("left", [lambda: model(RIGHT), lambda: FakeListLLM(responses=[RIGHT])], ids=["chat", "string"])
def test_graph_schemas_and_copies(left):
    plain = PROMPT | left() | TEXT
    chain = plain | CarnotVerifier()
    assert chain.get_input_jsonschema() == plain.get_input_jsonschema()
    assert chain.get_output_jsonschema() == plain.get_output_jsonschema()
    assert "StrOutputParser" in chain.get_graph().draw_mermaid()
    for twin in (copy.deepcopy(chain), pickle.loads(pickle.dumps(chain))):
        assert twin.invoke({"question": SUM}) == RIGHT
