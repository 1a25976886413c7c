"""Ten thousand mixed calls at once through one verifier."""

import asyncio
import gc
import logging
import re
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import aclosing, closing

import pytest
from guard_kit import RIGHT, SUM, model, report, whole
from langchain_core.language_models import BaseChatModel
from langchain_core.messages import AIMessage, AIMessageChunk
from langchain_core.outputs import ChatGeneration, ChatGenerationChunk, ChatResult

from carnot_guard import CarnotVerifier, Guard, VerificationError

CALLS, WAVE = 10_000, 1_000
# What the model does for call n, and how many results that must log. Five fates and four modes meet in every pairing.
FATES = {"right": 1, "fixed": 2, "stubborn": 2, "broken": 0, "abandoned": 0}


def fate(n):
    return list(FATES)[n % len(FATES)]


class Fated(BaseChatModel):
    """Answers from the request alone, so it shares nothing between calls either."""

    _llm_type = "fated"

    def pieces(self, messages):
        if messages[0].text.startswith("Who"):
            return ["Nobody ", "knows."]
        n = int(re.search(r"\d+", messages[0].text)[0])
        if fate(n) == "broken":
            raise ConnectionError(n)
        is_right = fate(n) == "right" or (fate(n) == "fixed" and len(messages) > 1)
        return ["The answer is ", f"{n + 1000 + (not is_right)}."]

    def _generate(self, messages, stop=None, run_manager=None, **kwargs):
        return ChatResult(generations=[ChatGeneration(message=AIMessage("".join(self.pieces(messages))))])

    def _stream(self, messages, stop=None, run_manager=None, **kwargs):
        yield from (ChatGenerationChunk(message=AIMessageChunk(piece)) for piece in self.pieces(messages))

    async def _astream(self, messages, stop=None, run_manager=None, **kwargs):
        for chunk in self._stream(messages):
            yield chunk
            await (asyncio.Event().wait() if chunk.text == "Nobody " else asyncio.sleep(0))


async def ask(chain, n, threads):
    question, loop = f"What is {n} + 1000?", asyncio.get_running_loop()
    if n % 4 == 0:
        return await loop.run_in_executor(threads, chain.invoke, question)
    if n % 4 == 1:
        return await loop.run_in_executor(threads, lambda: whole(list(chain.stream(question))))
    if n % 4 == 2:
        return await chain.ainvoke(question)
    return whole([chunk async for chunk in chain.astream(question)])


async def abandon(chain, n, threads):
    question = "Who wrote Beowulf?"  # skipped, so its first chunk comes at once
    if n % 2:
        with closing(chain.stream(question)) as chunks:
            return next(chunks)
    async with aclosing(chain.astream(question)) as chunks:
        first = await anext(chunks)
        with pytest.raises(TimeoutError):
            await asyncio.wait_for(anext(chunks), 0.001)
        return first


async def check_call(chain, n, threads):
    if fate(n) == "abandoned":
        assert (await abandon(chain, n, threads)).text == "Nobody"
    elif fate(n) == "broken":
        with pytest.raises(ConnectionError, match=f"^{n}$"):
            await ask(chain, n, threads)
    elif fate(n) == "stubborn":
        with pytest.raises(VerificationError) as refusal:
            await ask(chain, n, threads)
        assert refusal.value.response.text == f"The answer is {n + 1001}."
    else:
        reply = await ask(chain, n, threads)
        assert (reply.text, report(reply)["attempts"]) == (f"The answer is {n + 1000}.", FATES[fate(n)])


def test_answers_keep_their_prompts_results_are_logged_once_and_memory_stays_flat(caplog):
    caplog.set_level(logging.CRITICAL, "carnot_guard")  # pytest would keep every entry
    logged = []

    def flaky(record):
        if len(logged) % 3:
            raise OSError("disk full")

    def keep(record):
        logged.append((record.prompt, record.attempts))

    async def wave(numbers):
        with ThreadPoolExecutor(8) as threads:
            await asyncio.gather(*(check_call(chain, n, threads) for n in numbers))

    chain, blocks = Fated() | CarnotVerifier(on_fail="retry", max_retries=1, sinks=[flaky, keep], include_text=True), []
    for start in range(0, CALLS, WAVE):
        numbers = range(start, start + WAVE)
        asyncio.run(wave(numbers))
        assert sorted(logged) == sorted((f"What is {n} + 1000?", i + 1) for n in numbers for i in range(FATES[fate(n)]))
        logged.clear()
        gc.collect()
        blocks.append(sys.getallocatedblocks())
    # The first waves fill bounded caches. After them, one object left by one call in two would show.
    assert blocks[-1] - blocks[4] < 5 * WAVE / 2


def test_long_replies_do_not_take_every_worker_thread():
    def stall(record):
        started.append(record)
        assert done.wait(30)

    async def main():
        asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(3))
        chains = [model("Words. " * size) | CarnotVerifier(sinks=[stall]) for size in [1_000] * 6 + [10_000] * 2]
        dear = asyncio.gather(*(chain.ainvoke("Write.") for chain in chains))
        while len(started) < 2:
            await asyncio.sleep(0.01)
        reply = await (model(RIGHT) | CarnotVerifier()).ainvoke(SUM)
        assert (reply.text, len(started)) == (RIGHT, 2)
        done.set()
        await dear

    started, done = [], threading.Event()
    asyncio.run(main())


def test_long_passages_of_streams_do_not_take_every_worker_thread():
    def stall(reply):
        started.append(reply)
        assert done.wait(30)
        return []

    async def pieces(messages):
        yield "1 " * 3_000 + "end.\nMore "

    async def read():
        return [text async for text in Guard(rules=[stall]).astream(pieces, "Write.")]

    async def main():
        asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(3))
        dear = asyncio.gather(*(read() for _ in range(6)))
        try:
            while not started:
                await asyncio.sleep(0.01)
            reply = await asyncio.wait_for((model(RIGHT) | CarnotVerifier()).ainvoke(SUM), 10)
            assert (reply.text, len(started)) == (RIGHT, 1)
        finally:
            done.set()
            await dear

    started, done = [], threading.Event()
    asyncio.run(main())
