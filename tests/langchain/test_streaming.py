"""What goes out before the verdict, and what never does."""

import asyncio
from contextlib import aclosing

import pytest
from guard_kit import (
    LETTER,
    PROBLEM,
    PROMPT,
    PROSE,
    PROSE_PUT_RIGHT,
    PROSE_WITH_SLIP,
    RIGHT,
    STREAMS,
    SUM,
    TRIVIA,
    TRIVIA_ANSWER,
    WRONG,
    Model,
    collect,
    model,
    report,
    whole,
)
from langchain.agents import create_agent
from langchain_core.callbacks import BaseCallbackHandler
from langchain_core.language_models import BaseChatModel
from langchain_core.output_parsers import StrOutputParser
from langchain_core.runnables import RunnableGenerator, RunnableLambda
from langchain_core.runnables.config import var_child_runnable_config

from carnot_guard import CarnotVerifier, VerificationError
from carnot_guard.middleware import CarnotMiddleware

every_stream = pytest.mark.parametrize("start", STREAMS.values(), ids=STREAMS)
SIDES = {"model": lambda llm: llm, "lambda": lambda llm: RunnableLambda(lambda question: llm)}


@every_stream
@pytest.mark.parametrize("action", ["flag", "retry"])
def test_the_report_rides_on_the_last_chunk_only(start, action):
    twice = CarnotVerifier(on_fail="flag").wrap(model(WRONG, RIGHT)) | CarnotVerifier(on_fail=action)
    chunks = collect(start(twice, SUM))
    assert ["carnot" in chunk.response_metadata for chunk in chunks] == [False] * (len(chunks) - 1) + [True]
    assert report(whole(chunks))["verdict"] == ("refuted" if action == "flag" else "verified")


@every_stream
def test_a_refused_answer_yields_nothing(start):
    seen = []
    with pytest.raises(VerificationError):
        collect(start(model(WRONG) | CarnotVerifier(), SUM), seen)
    assert seen == []


@pytest.mark.parametrize("side", SIDES)
@pytest.mark.parametrize(
    ("action", "question", "reply", "chunks_needed"),
    [("flag", SUM, WRONG, 1), ("fix", TRIVIA, TRIVIA_ANSWER, 4), ("fix", LETTER, PROSE, 3)],
    ids=["flag", "skipped", "prose by the word"],
)
def test_what_cannot_be_refused_streams_at_once(side, action, question, reply, chunks_needed):
    llm = model(reply)
    chunks = (SIDES[side](llm) | CarnotVerifier(on_fail=action)).stream(question)
    first = next(chunks)
    assert llm.progress["chunks"] == chunks_needed
    assert whole([first, *chunks]).text == reply


@pytest.mark.parametrize(("side", "start"), [*(("model", name) for name in STREAMS), ("lambda", "stream")])
def test_a_slip_that_is_not_retried_raises_after_the_prose_before_it(side, start):
    llm, seen = model(PROSE_WITH_SLIP, PROSE), []
    with pytest.raises(VerificationError):
        collect(STREAMS[start](SIDES[side](llm) | CarnotVerifier(max_retries=0), LETTER), seen)
    assert (whole(seen).text, len(llm.requests)) == ("Hello neighbours,\nJoin us in the park.\nWe have", 1)


@every_stream
@pytest.mark.parametrize("again", [PROSE_PUT_RIGHT, PROSE_PUT_RIGHT.split("have ")[1]], ids=["starts over", "goes on"])
def test_a_retry_goes_on_from_where_the_text_stopped(start, again):
    chunks = collect(start(model(PROSE_WITH_SLIP, again) | CarnotVerifier(), LETTER))
    assert (whole(chunks).text, report(whole(chunks))["attempts"]) == (PROSE_PUT_RIGHT, 2)
    assert len({chunk.id for chunk in chunks}) == 1


@pytest.mark.skipif(not hasattr(BaseChatModel, "stream_events"), reason="this langchain-core has no v3 events")
@pytest.mark.filterwarnings("ignore:.*(beta|experimental|deprecated)")
def test_v3_events_of_a_retry_are_one_message():
    agent = create_agent(model(PROSE_WITH_SLIP, PROSE_PUT_RIGHT), middleware=[CarnotMiddleware()])
    run = agent.stream_events({"messages": [LETTER]}, version="v3")
    assert [("".join(message.text), message.output.text) for message in run.messages] == [(PROSE_PUT_RIGHT,) * 2]


@every_stream
def test_a_held_stream_sends_nothing_of_a_failed_attempt(start):
    chain = model(PROSE_WITH_SLIP, "All set.") | CarnotVerifier(hold_streams=True)
    assert whole(collect(start(chain, LETTER))).text == "All set."


def test_true_steps_go_out_before_the_model_has_finished():
    llm = model("He packs 9 * 14 = 126.\nHe drops 126 / 3 = 42.\nThat leaves 126 - 42 = 84.\nHalf is 84 / 2 = 42.")
    shown = ""
    for chunk in (llm | CarnotVerifier()).stream(PROBLEM):
        if "= 126." in (shown := shown + chunk.text):
            break
    assert llm.progress["chunks"] < 20


def test_later_steps_still_stream():
    def shout(texts):
        yield from (text.upper() for text in texts)

    llm = model(TRIVIA_ANSWER)
    chunks = (llm | StrOutputParser() | RunnableGenerator(shout) | CarnotVerifier()).stream(TRIVIA)
    assert (next(chunks), llm.progress["chunks"]) == ("LEO", 4)


@pytest.mark.parametrize("start", ["stream", "astream"])
@pytest.mark.parametrize(("action", "text"), [("flag", WRONG), ("retry", RIGHT)])
def test_a_model_that_cannot_stream(start, action, text):
    (reply,) = collect(
        STREAMS[start](model(WRONG, RIGHT, disable_streaming=True) | CarnotVerifier(on_fail=action), SUM)
    )
    assert (reply.text, report(reply)["attempts"]) == (text, 1 if action == "flag" else 2)


@pytest.mark.parametrize("side", SIDES)
def test_closing_the_stream_closes_the_models(side):
    llm = model(PROSE * 10)
    chunks = (SIDES[side](llm) | CarnotVerifier()).stream(LETTER)
    next(chunks)
    assert var_child_runnable_config.get() is None
    chunks.close()
    assert llm.progress == {"chunks": 3, "closed": 1}


def test_closing_an_async_stream_ends_every_run():
    class Errors(BaseCallbackHandler):
        def on_llm_error(self, error, **details):
            ended.append("model")

        def on_chain_error(self, error, **details):
            ended.append("guard")

    async def read_one():
        async with aclosing(
            (model(PROSE * 10) | CarnotVerifier()).astream(LETTER, {"callbacks": [Errors()]})
        ) as chunks:
            await anext(chunks)
        assert ended == ["model", "guard"]

    ended = []
    asyncio.run(read_one())


def test_a_sync_stream_works_inside_a_running_loop():
    async def notebook_cell():
        return whole(list((model(WRONG, RIGHT) | CarnotVerifier()).stream(SUM)))

    assert asyncio.run(notebook_cell()).text == RIGHT


def test_events_show_one_model_run_while_other_handlers_see_every_attempt():
    class Replies(BaseCallbackHandler):
        def on_llm_end(self, response, **details):
            heard.append(response.generations[0][0].text)

    heard = []
    chain = PROMPT | model(WRONG, RIGHT).bind(seed=1) | StrOutputParser() | CarnotVerifier()
    events = collect(chain.astream_events({"question": SUM}, {"callbacks": [Replies()], "tags": ["eu"]}, version="v2"))
    start, end = (event for event in events if event["event"] in ("on_chat_model_start", "on_chat_model_end"))
    assert (start["run_id"], end["data"]["output"].text, end["tags"]) == (end["run_id"], RIGHT, ["eu"])
    assert WRONG not in repr(events)
    assert heard == [WRONG, RIGHT]


def test_events_drop_the_half_answer_of_a_model_that_broke_off():
    class BreaksOff(Model):
        def _stream(self, *args, **kwargs):
            yield from list(super()._stream(*args, **kwargs))[:-1]
            raise ConnectionResetError

    guarded = BreaksOff(replies=[WRONG]).with_fallbacks([model(RIGHT)]) | CarnotVerifier()
    assert whole(collect(STREAMS["astream_events"](RunnableLambda(lambda q: guarded.invoke(q)), SUM))).text == RIGHT


@pytest.mark.skipif(not hasattr(BaseChatModel, "stream_events"), reason="this langchain-core has no v3 events")
@pytest.mark.filterwarnings("ignore:.*beta")
@pytest.mark.parametrize("disable_streaming", [False, True])
def test_v3_events_of_the_wrapped_model(disable_streaming):
    llm = CarnotVerifier().wrap(model(WRONG, RIGHT, disable_streaming=disable_streaming))
    assert "".join(llm.stream_events(SUM, version="v3").text) == RIGHT


@pytest.mark.parametrize("side", SIDES)
@pytest.mark.parametrize("parsed", [False, True])
def test_a_half_read_stream_closes_quietly_with_its_loop(side, parsed):
    async def read_one():
        asyncio.get_running_loop().set_exception_handler(lambda loop, error: errors.append(error))
        left = SIDES[side](model(PROSE))
        for _ in range(8):  # the loop closes them in no fixed order
            kept.append(((left | StrOutputParser() if parsed else left) | CarnotVerifier()).astream(LETTER))
            await anext(kept[-1])

    errors, kept = [], []
    asyncio.run(read_one())
    assert errors == []


def test_a_later_skipped_call_does_not_release_an_earlier_answer():
    def answer_then_look_up(question):
        answer = model(WRONG).invoke(question).text
        model(TRIVIA_ANSWER).invoke(TRIVIA)
        return answer

    seen = []
    with pytest.raises(VerificationError):
        collect((answer_then_look_up | CarnotVerifier()).stream(SUM), seen)
    assert seen == []


def test_a_sync_stream_outlives_the_loop_it_began_in():
    async def begin():
        return next(chunks)

    chunks = (model(PROSE) | CarnotVerifier()).stream(LETTER)
    assert whole([asyncio.run(begin()), *chunks]).text == PROSE
