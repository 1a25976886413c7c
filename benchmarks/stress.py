"""The guard's cost on large and dear input, as Markdown: `python -m benchmarks.stress`."""

import asyncio
import random
import time
from collections.abc import Iterator
from statistics import median

from langchain_core.language_models import FakeListChatModel

from benchmarks.grounded import after_tool, sales
from benchmarks.limits import ANSWER, QUESTION, WORD_PROBLEM, Exchange, cpu_ms, peak_bytes
from benchmarks.markdown import duration, header, row
from benchmarks.shapes import SHAPES, prose
from carnot_guard import CarnotVerifier, verify

MEGABYTE = 1_000_000
RUNS = 5
dearest = SHAPES["fragments of equations"]


def median_row(name: str, exchanges: list[Exchange]) -> None:
    """The outcome is shown, so that a quick refusal is not taken for speed."""
    times, results = zip(*map(cpu_ms, exchanges), strict=True)
    last = results[-1]
    outcome = f"{last.verdict}, {last.figures[-1].status}" if 0 < len(last.figures) < 5 else last.verdict
    row(name, duration(median(times)), "stopped at a limit" if "stopped at" in last.reason else outcome)


def under_context(role: str, figure: str) -> Iterator[Exchange]:
    """Retrieved documents that differ each time, with the one useful sentence in the middle."""
    half = prose(MEGABYTE // 2)
    question, response = "What did the Leeds depot spend on fuel?", f"The Leeds depot spent ${figure} on fuel."
    for search in range(RUNS):
        context = f"Search {search}.\n\n{half}The Leeds depot spent $48,317 on fuel.\n\n{half}"
        yield ([("system", context), ("user", question)] if role == "system" else context + question), response


def agent_turn(turn: int, seed: int) -> Exchange:
    """Each turn brings a tool result of about 2 kB. The earlier ones have been checked, as in a running agent."""
    rng, messages = random.Random(seed), []
    for number in range(1, turn + 1):
        rows = sales(rng, 40)
        messages += after_tool("How did the first two stores do in the next region?", rows, str(number))
        first, second = (each["revenue"] for each in rows[:2])
        response = f"They took ${first:,} and ${second:,}, or ${first + second:,} together."
        if number < turn:
            verify(messages, response)
            messages.append({"role": "assistant", "content": response})
    return messages, response


def large_input() -> None:
    header("`verify` on", "CPU time", "Outcome")
    for role in ("system", "user"):
        for kind, figure in (("quoted", "48,317"), ("miscopied", "48,371")):
            median_row(f"a {kind} figure, under 1 MB in the {role} turn", list(under_context(role, figure)))
    for turn in (1, 50):
        median_row(f"turn {turn} of an agent", [agent_turn(turn, seed) for seed in range(RUNS)])
    median_row("a 1 MB response of prose with figures", [(WORD_PROBLEM, prose(MEGABYTE))])
    median_row("a 1 MB response of `n×1.5%/3-2=m.5=` repeated", [(WORD_PROBLEM, dearest(MEGABYTE))])


def growth() -> None:
    small, large = (
        (WORD_PROBLEM, "".join(f"{n} + 17 = {n + 17}\n" for n in range(10_000, 10_000 + lines)))
        for lines in (1_500, 15_000)
    )
    header("Lines of equations", "1,500", "15,000", "Growth")
    times, results = zip(cpu_ms(small, calls=10), cpu_ms(large), strict=True)
    checks = [len(result.checks) for result in results]
    row("Equations checked", *(f"{count:,}" for count in checks), f"{checks[1] / checks[0]:.1f}×")
    row("CPU time", *map(duration, times), f"{times[1] / times[0]:.1f}×")
    peaks = peak_bytes(small), peak_bytes(large)
    row("Peak memory", *(f"{peak / MEGABYTE:.1f} MB" for peak in peaks), f"{peaks[1] / peaks[0]:.1f}×")


async def trivial_calls(dear_replies: int) -> list[float]:
    """How long each trivial call takes from when it is due. One is due every 20 ms while the dear ones last."""
    guard = CarnotVerifier(on_fail="flag")
    trivial, dear = (FakeListChatModel(responses=[text]) | guard for text in (ANSWER, dearest(32_000)))
    await trivial.ainvoke(QUESTION)
    others = asyncio.gather(*(dear.ainvoke(WORD_PROBLEM) for _ in range(dear_replies)))
    waits: list[float] = []
    while not others.done() or len(waits) < (1 if dear_replies else 20):
        due = time.perf_counter() + 0.02
        await asyncio.sleep(0.02)
        await trivial.ainvoke(QUESTION)
        waits.append(1000 * (time.perf_counter() - due))
    await others
    return waits


def concurrency() -> None:
    header("A trivial async call", "Median", "Slowest")
    for name, dear_replies in (("alone", 0), ("beside eight dear replies of 32 kB", 8)):
        waits = asyncio.run(trivial_calls(dear_replies))
        row(name, duration(median(waits)), duration(max(waits)))


if __name__ == "__main__":
    verify(WORD_PROBLEM, ANSWER)
    large_input()
    growth()
    concurrency()
