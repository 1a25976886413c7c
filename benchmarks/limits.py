"""How quickly `verify` refuses input past a limit, and how its cost grows below them. Exits 1 on a miss.

python -m benchmarks.limits                       # 10,000 characters, then 100,000
python -m benchmarks.limits --size 100000 --no-memory
python -m benchmarks.limits --only table          # the shapes with this in their name
"""

import argparse
import cProfile
import gc
import multiprocessing
import pstats
import sys
import time
import tracemalloc
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

from benchmarks.shapes import SHAPES, prose
from carnot_guard import Verification, limits, verify
from carnot_guard.conversation import Prompt

REFUSAL_MS = 50
GROWTH = 12
ROUNDS = 3
PATIENCE_SECONDS = 300
QUESTION, ANSWER = "What is 47 + 28?", "The answer is 75."
WORD_PROBLEM = "Ann has 47 pens and buys 28 more. How many pens does she have now?"

Exchange = tuple[Prompt, str]
PLACES: dict[str, Callable[[str], Exchange]] = {
    "response": lambda text: (WORD_PROBLEM, text),
    "prompt": lambda text: (f"{text}\n\nWhat is the total?", "The total is 75."),
    "system turn": lambda text: ([("system", text), ("user", "What is the total?")], "The total is 75."),
}


class Line(NamedTuple):
    cells: list[str]
    miss: str = ""


def cpu_ms(exchange: Exchange, calls: int = 1) -> tuple[float, Verification]:
    gc.collect()
    started = time.process_time()
    for _ in range(calls):
        result = verify(*exchange)
    return 1000 * (time.process_time() - started) / calls, result


def peak_bytes(exchange: Exchange) -> int:
    gc.collect()
    tracemalloc.start()
    verify(*exchange)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def past_limits() -> Iterator[tuple[str, Exchange, str]]:
    """A name, the input, and the words that the reason must hold."""
    yield (
        "a response one character too long",
        (QUESTION, prose(limits.RESPONSE_CHARACTERS + 1)[: limits.RESPONSE_CHARACTERS + 1]),
        f"{limits.RESPONSE_CHARACTERS:,} characters in a response",
    )
    conversation = f"{limits.CONVERSATION_CHARACTERS:,} characters in a conversation"
    turn = prose(2000)
    turns = [("user", turn), ("assistant", turn)] * (limits.CONVERSATION_CHARACTERS // len(turn) // 2 + 1)
    yield "a prompt too long", ("a" * (limits.CONVERSATION_CHARACTERS + 1), ANSWER), conversation
    yield f"a conversation of {len(turns):,} turns", ([*turns, ("user", QUESTION)], ANSWER), conversation

    nesting, number = f"{limits.NESTING} levels of nesting", f"{limits.NUMBER_DIGITS:,} digits in a number"
    result = f"{limits.RESULT_DIGITS:,} digits in a result"
    calculation = f"{limits.CALCULATION_CHARACTERS:,} characters in a calculation"
    expressions = [
        *((f"{n:,} nested brackets", "(" * n + "1" + " + 1)" * n, nesting) for n in (5 * limits.NESTING, 100_000)),
        *((f"a number of {n:,} digits", "7" * n + " + 1", number) for n in (limits.NUMBER_DIGITS + 1, 1_000_000)),
        *((f"`{bomb}`", bomb, result) for bomb in ("9^9^9^9", "((6**6)**8000)**8000", "100000!", "1e999999999 + 1")),
        (f"`10^{limits.RESULT_DIGITS + 100}`", f"10^{limits.RESULT_DIGITS + 100}", result),
    ]
    for name, expression, words in expressions:
        yield f"{name}, claimed", (WORD_PROBLEM, f"{expression} = 5"), words
        too_long = len(expression) > limits.CALCULATION_CHARACTERS
        yield f"{name}, asked", (f"What is {expression}?", "The answer is 5."), calculation if too_long else words
    yield "`1e999999999`, answered", (QUESTION, "The answer is 1e999999999."), result
    yield "500 powers of 15,000 digits", (WORD_PROBLEM, "7^18000 - 7^18000 + " * 250 + "1 = 1"), "limit on work"


def refusal(name: str, exchange: Exchange, words: str) -> Line:
    ms, result = min((cpu_ms(exchange) for _ in range(ROUNDS)), key=lambda timed: timed[0])
    cells = [name, f"{ms:.2f}", f"{result.verdict}: {result.reason}"]
    if result.verdict != "unchecked" or words not in result.reason:
        return Line(cells, "the limit is not named")
    return Line(cells, f"slow, in {slowest(own_seconds(exchange))}" if ms > REFUSAL_MS else "")


def growth(shape: str, place: str, size: int, trace_memory: bool) -> Line:
    text = SHAPES[shape](size)  # Of whole pieces, so not exactly of that size.
    small, large = PLACES[place](text), PLACES[place](SHAPES[shape](10 * len(text)))
    verify(*small)
    # Ten small calls against one large, so that both are as exposed to noise. A miss must survive every round.
    small_ms = large_ms = float("inf")
    for _ in range(ROUNDS):
        small_ms = min(small_ms, cpu_ms(small, 10)[0])
        ms, result = cpu_ms(large)
        large_ms = min(large_ms, ms)
        if large_ms <= GROWTH * small_ms:
            break
    misses = [result.reason] if "internal error" in result.reason else []
    if large_ms > GROWTH * small_ms:
        before, after = own_seconds(small), own_seconds(large)
        misses.append(f"time, in {slowest({name: after[name] - 10 * before.get(name, 0) for name in after})}")
    times, peaks = [f"{small_ms:.1f}", f"{large_ms:.1f}", f"{large_ms / small_ms:.1f}"], ["", "", ""]
    if trace_memory:
        small_peak, large_peak = peak_bytes(small), peak_bytes(large)
        peaks = [f"{small_peak / 1e6:.2f}", f"{large_peak / 1e6:.2f}", f"{large_peak / small_peak:.1f}"]
        if large_peak > GROWTH * small_peak:
            misses.append("memory")
    verdict = "past a limit" if "limit" in result.reason else result.verdict
    return Line([shape, place, *times, *peaks, verdict], "; ".join(misses))


def own_seconds(exchange: Exchange) -> dict[str, float]:
    """The time in each Python function, with the built-ins that it calls: a slow regex is charged to its caller."""
    with cProfile.Profile(builtins=False) as profile:
        verify(*exchange)
    functions = pstats.Stats(profile).stats  # type: ignore[attr-defined]
    return {f"{'/'.join(Path(file).parts[-2:])}:{line} {name}": row[2] for (file, line, name), row in functions.items()}


def slowest(seconds: dict[str, float]) -> str:
    return f"`{max(seconds, key=seconds.__getitem__)}`"


def report(name: str, measure: Callable[..., Line], *arguments: object) -> bool:
    """Prints one measurement, made in a process of its own so that a hang is a miss like any other."""
    with multiprocessing.get_context("fork").Pool(1) as pool:
        try:
            line = pool.apply_async(measure, arguments).get(PATIENCE_SECONDS)
        except multiprocessing.TimeoutError:
            line = Line([name], f"not measured within {PATIENCE_SECONDS} s")
    print("|", " | ".join([*line.cells, f"MISSED: {line.miss}" if line.miss else "met"]), "|", flush=True)
    return not line.miss


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--size", type=int, default=10_000, help="characters in the smaller text")
    parser.add_argument("--only", default="", help="measure only the inputs with this in their name")
    parser.add_argument("--no-memory", action="store_true", help="leave out memory, whose tracing takes the longest")
    options = parser.parse_args()
    if not 1000 <= options.size < limits.RESPONSE_CHARACTERS // 10:
        parser.error(f"--size must be at least 1,000 and under {limits.RESPONSE_CHARACTERS // 10:,}")
    verify(WORD_PROBLEM, ANSWER)
    gc.freeze()  # Each collection would otherwise walk the imported modules.

    print(f"| Past a limit | ms | Result | Within {REFUSAL_MS} ms |\n|---|---|---|---|")
    met = [report(case[0], refusal, *case) for case in past_limits() if options.only in case[0]]
    print(f"\nn is {options.size:,} characters.\n")
    print(f"| Shape | As | ms, n | ms, 10n | × | MB, n | MB, 10n | × | Verdict | Within {GROWTH}× |\n{'|---' * 10}|")
    met += [
        report(f"{shape}, as {place}", growth, shape, place, options.size, not options.no_memory)
        for shape in SHAPES
        if options.only in shape
        for place in PLACES
    ]
    if not met:
        parser.error(f"no input has {options.only!r} in its name")
    print(f"\n{sum(met)} of {len(met)} met their target.")
    sys.exit(not all(met))


if __name__ == "__main__":
    main()
