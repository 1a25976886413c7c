"""carnot_guard beside its peers, and its own costs, as Markdown. Linux only; run it on an idle machine.

python -m benchmarks.compare                                  # generated answers
python -m benchmarks.compare worked.jsonl.gz direct.jsonl     # rows with `prompt` and `response`
"""

import argparse
import os
import platform
import subprocess
import sys
from collections.abc import Sequence
from contextlib import ExitStack
from itertools import product
from pathlib import Path
from statistics import median, quantiles

from benchmarks.answers import Answer, direct_questions, distinct, sample, worked_solutions
from benchmarks.contenders import OURS, WORKER, Contender, ContenderFailed, peer
from benchmarks.shapes import prose
from carnot_guard import verify
from carnot_guard.conversation import Prompt

WARM_UP = 20
BATCH = 25
STARTS = 5
MEMORY_MB = 100

_FIRST_VERIFY = """
import time
cpu, elapsed = time.process_time(), time.perf_counter()
{}("What is 47 + 28?", "47 + 28 = 75. The answer is 75.")
print(1000 * min(time.perf_counter() - elapsed, time.process_time() - cpu))
"""
OUR_START = _FIRST_VERIFY.format("from carnot_guard import verify; verify")
CARNOT_START = _FIRST_VERIFY.format("from carnot.pipeline import VerifyRepairPipeline; VerifyRepairPipeline().verify")
# Not `getrusage`: its peak survives `exec`, so it would be this process's.
OUR_MEMORY = """
import json
def megabytes(field):
    return next(int(line.split()[1]) for line in open("/proc/self/status") if line.startswith(field)) * 1024 / 1e6
answers = json.loads(answers)
before = megabytes("VmRSS")
from carnot_guard import verify
for answer in answers:
    verify(*answer)
print(megabytes("VmHWM") - before)
"""

Exchanges = Sequence[tuple[Prompt, str]]


def race(answers: Exchanges, *entries: tuple[Contender, str], warm_up: int = WARM_UP) -> list[list[float]]:
    """Each entry's time for each answer after the warm-up. They take turns, a batch each, and alternate who leads."""
    times: list[list[float]] = [[] for _ in entries]
    with ExitStack() as stack:
        workers = [stack.enter_context(contender.process(str(WORKER), work)) for contender, work in entries]
        for worker in workers:
            worker.ask(answers[:warm_up])
        turns = list(zip(workers, times, strict=True))
        for start in range(warm_up, len(answers), BATCH):
            for worker, so_far in turns:
                so_far += worker.ask(answers[start : start + BATCH])
            turns.reverse()
    return times


def starts(carnot: Contender) -> list[list[float]]:
    """The first round is dropped: it compiles bytecode and fills the disk cache."""
    rounds = [(OURS.run(OUR_START), carnot.run(CARNOT_START)) for _ in range(1 + STARTS)]
    return [list(times) for times in zip(*rounds[1:], strict=True)]


def passing(answers: list[Answer]) -> list[Answer]:
    """Those that the default guard lets through, so that every chain makes one model call and one check."""
    return enough([answer for answer in answers if answer[1] and not verify(*answer).failed], "answers that pass")


def enough(answers: list[Answer], what: str) -> list[Answer]:
    if len(answers) < WARM_UP + 2:
        raise ValueError(f"{len(answers)} distinct {what} are too few: the warm-up alone takes {WARM_UP}")
    return answers


def skipped_questions() -> list[Answer]:
    questions = ["What is the capital of {}?", "Which language is spoken in {}?", "Who was the first president of {}?"]
    places = "Peru Kenya Italy Chile Ghana Poland Brazil Turkey Mexico Ireland Finland Portugal Egypt India".split()
    answers = [
        (question.format(place), "I would need to look that up.") for question, place in product(questions, places)
    ]
    return enough([answer for answer in answers if verify(*answer).verdict == "skipped"], "skipped questions")


def under_context(size: int, role: str, question: str, response: str) -> Exchanges:
    """Retrieved documents, different each time, in the system turn or ahead of the question."""
    documents = prose(size)
    contexts = [f"Answer from these documents (search {n}).\n\n{documents}" for n in range(6)]
    if role == "system":
        return [([("system", context), ("user", question)], response) for context in contexts]
    return [(f"{context}Question: {question}", response) for context in contexts]


def row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def header(*cells: str) -> None:
    print()
    row(*cells)
    print("|---" * len(cells) + "|")


def duration(ms: float) -> str:
    if ms >= 100:
        return f"{ms:,.0f} ms"
    return f"{ms:.3g} ms" if abs(ms) >= 0.1 else f"{1000 * ms:.3g} µs"


def ratio_row(work: str, rival: Contender, times: list[list[float]], target: int) -> None:
    ours, theirs = map(median, times)
    ratio = theirs / ours
    result = f"{target}×, {'met' if ratio >= target else '**missed**'}"
    row(work, len(times[0]), duration(ours), f"{duration(theirs)} ({rival.package})", f"{ratio:.2f}×", result)


def cost_row(name: str, answers: Exchanges, work: str = "verify", warm_up: int = WARM_UP) -> None:
    [times] = race(answers, (OURS, work), warm_up=warm_up)
    row(name, len(times), duration(median(times)), duration(quantiles(times, n=20, method="inclusive")[-1]))


def compare(worked: list[Answer], direct: list[Answer]) -> None:
    passing_worked, passing_direct = passing(worked), passing(direct)
    carnot, guardrails = peer("carnot-ebm", "0.1.0b1"), peer("guardrails-ai", "0.11.*")
    print(
        f"Python {platform.python_version()} on {platform.machine()}, {os.cpu_count()} cores, "
        f"load average {os.getloadavg()[0]:.1f} at the start. carnot-ebm {carnot.version()}; "
        f"guardrails-ai {guardrails.version()} on langchain-core {guardrails.version('langchain-core')}; "
        f"carnot-guard {OURS.version()} on langchain-core {OURS.version('langchain-core')}."
    )

    header("Work", "Runs", "carnot_guard, median", "Peer, median", "Ratio", "Target")
    verifiers = (OURS, "verify"), (carnot, "carnot verify")
    chains = (OURS, "chain"), (guardrails, "guardrails chain")
    ratio_row("`verify`, worked solution", carnot, race(worked, *verifiers), 10)
    ratio_row("`verify`, direct question", carnot, race(direct, *verifiers), 5)
    ratio_row("added to `prompt \\| model`, direct question", guardrails, race(passing_direct, *chains), 3)
    ratio_row("added to `prompt \\| model`, worked solution", guardrails, race(passing_worked, *chains), 3)
    ratio_row("import and first `verify`", carnot, starts(carnot), 8)

    header("Own cost", "Runs", "Median", "95th percentile")
    cost_row("added by the callback, direct question", passing_direct, "callback")
    cost_row("added by the middleware, direct question", passing_direct, "middleware")
    streamed = passing_worked[: WARM_UP + 2 * BATCH]
    cost_row("added to each streamed chunk, held (`retry`)", streamed, "held chunk")
    cost_row("added to each streamed chunk, passed on (`flag`)", streamed, "passed chunk")
    cost_row("`verify`, skipped question", skipped_questions())
    calculation = "a calculation", "What is 47 + 28?", "The answer is 75."
    figures = "a question on its figures", "How many parcels did district 12 ship in total?", "It shipped 4,210."
    # A smaller context can cost more, as it is read in full.
    contexts = [("1 MB", 1_000_000, calculation), ("1 MB", 1_000_000, figures), ("50 kB", 50_000, figures)]
    for (label, size, (kind, *answer)), role in product(contexts, ("system", "user")):
        name = f"`verify`, {label} of context in the {role} turn, {kind}"
        cost_row(name, under_context(size, role, *answer), warm_up=1)

    memory = OURS.run(OUR_MEMORY, worked + direct)
    result = "met" if memory < MEMORY_MB else "**missed**"
    print(f"\n`verify` adds {memory:.0f} MB to a process, imports included (target: under {MEMORY_MB} MB, {result}).")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("worked", nargs="?", type=Path, help="worked solutions (default: generated)")
    parser.add_argument("direct", nargs="?", type=Path, help="answers to direct questions (default: generated)")
    parser.add_argument("--rows", type=int, default=2000, help="answers to time from each (default: %(default)s)")
    options = parser.parse_args()
    if options.rows < BATCH:
        parser.error(f"--rows must be at least {BATCH}")
    count = WARM_UP + options.rows
    try:
        worked, direct = (
            enough(sample(path, count), f"answers in {path}") if path else distinct(generated, count)
            for path, generated in ((options.worked, worked_solutions()), (options.direct, direct_questions()))
        )
        names = [path.name if path else "generated" for path in (options.worked, options.direct)]
        print(f"Worked solutions: {names[0]}. Direct questions: {names[1]}.")
        compare(worked, direct)
    except (OSError, ValueError, ContenderFailed, subprocess.CalledProcessError) as error:
        sys.exit(f"error: {error}")


if __name__ == "__main__":
    main()
