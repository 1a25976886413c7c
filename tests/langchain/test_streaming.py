"""What goes out before the verdict, and what never does."""

import asyncio
from contextlib import aclosing

import pytest
from guard_kit import (
    LETTER,
    PROMPT,
    PROSE,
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
from langchain_core.callbacks import BaseCallbackHandler
from langchain_core.language_models import BaseChatModel
from langchain_core.output_parsers import StrOutputParser
from langchain_core.runnables import RunnableGenerator, RunnableLambda
from langchain_core.runnables.config import var_child_runnable_config

from carnot_guard import CarnotVerifier, VerificationError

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
    [("flag", SUM, WRONG, 1), ("retry", TRIVIA, TRIVIA_ANSWER, 1), ("retry", LETTER, PROSE, 8)],
    ids=["flag", "skipped", "prose by the line"],
)
def test_what_cannot_be_refused_streams_at_once(side, action, question, reply, chunks_needed):
    llm = model(reply)
    chunks = (SIDES[side](llm) | CarnotVerifier(on_fail=action)).stream(question)
    first = next(chunks)
    assert llm.progress["chunks"] == chunks_needed
    assert whole([first, *chunks]).text == reply


@pytest.mark.parametrize(("side", "start"), [*(("model", name) for name in STREAMS), ("lambda", "stream")])
def test_a_slip_after_prose_has_gone_out_raises(side, start):
    llm, seen = model(PROSE_WITH_SLIP, PROSE), []
    with pytest.raises(VerificationError):
        collect(STREAMS[start](SIDES[side](llm) | CarnotVerifier(), LETTER), seen)
    assert (whole(seen).text, len(llm.requests)) == ("Hello neighbours,\nJoin us in the park.\n", 1)


@every_stream
def test_a_slip_before_any_prose_is_retried(start):
    fixed = "Hello,\nWe have 14 * 3 = 42 buns.\n"
    chain = model("\nWe have 14 * 3 = 52 buns.\nBye.\n", fixed) | CarnotVerifier()
    assert whole(collect(start(chain, LETTER))).text == fixed


def test_later_steps_still_stream():
    def shout(texts):
        yield from (text.upper() for text in texts)

    llm = model(TRIVIA_ANSWER)
    chunks = (llm | StrOutputParser() | RunnableGenerator(shout) | CarnotVerifier()).stream(TRIVIA)
    assert (next(chunks), llm.progress["chunks"]) == ("LEO", 1)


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
    assert llm.progress == {"chunks": 8, "closed": 1}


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
