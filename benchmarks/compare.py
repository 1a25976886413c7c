"""carnot_guard beside its peers, and its own costs, as Markdown. Linux only; run it on an idle machine.

python -m benchmarks.compare                                  # generated answers
python -m benchmarks.compare --grounded rows.jsonl.gz         # rows with `prompt` and `response`
"""

import argparse
import os
import platform
import subprocess
import sys
from collections.abc import Sequence
from contextlib import ExitStack
from itertools import islice, product
from pathlib import Path
from statistics import median, quantiles
from typing import Any

from benchmarks.answers import Answer, answers_in, direct_questions, distinct, sample, worked_solutions
from benchmarks.contenders import OURS, WORKER, Contender, ContenderFailed, peer
from benchmarks.grounded import Grounded, sales_reports
from benchmarks.markdown import duration, header, row, share
from carnot_guard import verify
from carnot_guard.conversation import Prompt

WARM_UP = 20
BATCH = 25
STARTS = 3
STREAMS = 100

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


def race(answers: Sequence[object], *entries: tuple[Contender, str]) -> list[list[Any]]:
    """Each entry's result for each answer after the warm-up. They take turns, a batch each, and alternate who leads."""
    times: list[list[Any]] = [[] for _ in entries]
    with ExitStack() as stack:
        workers = [stack.enter_context(contender.process(str(WORKER), work)) for contender, work in entries]
        for worker in workers:
            worker.ask(answers[:WARM_UP])
        turns = list(zip(workers, times, strict=True))
        for start in range(WARM_UP, len(answers), BATCH):
            for worker, so_far in turns:
                so_far += worker.ask(answers[start : start + BATCH])
            turns.reverse()
    return times


def starts(carnot: Contender) -> list[list[float]]:
    """The first round is dropped: it compiles bytecode and fills the disk cache."""
    rounds = [(OURS.run(OUR_START), carnot.run(CARNOT_START)) for _ in range(1 + STARTS)]
    return [list(times) for times in zip(*rounds[1:], strict=True)]


def passing(answers: Exchanges) -> Exchanges:
    """Those that the default guard lets through, so that every chain makes one model call and one check."""
    return enough([answer for answer in answers if answer[1] and not verify(*answer).failed], "answers that pass")


def enough(answers: list[Any], what: str) -> list[Any]:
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


def ratio_row(work: str, rival: Contender, times: list[list[float]]) -> None:
    ours, theirs = map(median, times)
    row(work, f"{len(times[0]):,}", duration(ours), f"{duration(theirs)} ({rival.package})", f"{theirs / ours:.1f}×")


def spread(times: list[float]) -> list[str]:
    return [duration(median(times)), duration(quantiles(times, n=20, method="inclusive")[-1])]


def beside_checkers(rows: list[Grounded]) -> None:
    figured = peer("figured", "0.4.3")
    entries = {
        "carnot_guard": (OURS, "checker"),
        "corroborate 0.1.0": (peer("corroborate", "0.1.0"), "corroborate"),
        "figured 0.4.3, `trace`": (figured, "figured"),
        "figured 0.4.3, `trace`, not counting its reading of the sources": (figured, "figured, given numbers"),
        "figured 0.4.3, `RunMonitor`": (figured, "figured monitor"),
        "factguard 0.1.2": (peer("factguard", "0.1.2"), "factguard"),
    }
    counted = rows[WARM_UP:]
    slips = [(at, slip) for at, each in enumerate(counted) for slip in each.slips]
    answers = [(each.prompt, each.response, each.texts()) for each in rows]
    answers += [(counted[at].prompt, slip, counted[at].texts()) for at, slip in slips]
    results = race(answers, *entries.values())

    ours = median(ms for ms, _ in results[0][: len(counted)])
    header(
        f"Checker, on {len(counted):,} answers", "Median", "95th percentile", "Ratio", "Slips caught", "False alarms"
    )
    for name, result in zip(entries, results, strict=True):
        times, alarms = map(list, zip(*result[: len(counted)], strict=True))
        # An alarm on the answer without its slip says nothing of the slip.
        caught = [alarm for (at, _), (_, alarm) in zip(slips, result[len(counted) :], strict=True) if not alarms[at]]
        false_alarms = [alarm for each, alarm in zip(counted, alarms, strict=True) if each.is_correct]
        row(name, *spread(times), f"{median(times) / ours:.2f}×", share(caught), share(false_alarms))


def beside_guardrails(worked: list[Answer], direct: list[Answer]) -> None:
    carnot, guardrails = peer("carnot-ebm", "0.1.0b1"), peer("guardrails-ai", "0.11.*")
    verifiers = (OURS, "verify"), (carnot, "carnot verify")
    chains = (OURS, "chain"), (guardrails, "guardrails chain")
    header("Work", "Runs", "carnot_guard", "Peer", "Ratio")
    ratio_row("`verify`, worked solution", carnot, race(worked, *verifiers))
    ratio_row("`verify`, direct question", carnot, race(direct, *verifiers))
    ratio_row("added to a chain, direct question", guardrails, race(passing(direct), *chains))
    ratio_row("added to a chain, worked solution", guardrails, race(passing(worked), *chains))
    ratio_row("import and first `verify`", carnot, starts(carnot))


def own_costs(worked: list[Answer], direct: list[Answer], grounded: list[Grounded]) -> None:
    refuted = [answer for answer in worked + direct if verify(*answer).verdict == "refuted"]
    passing_direct, streamed = passing(direct[:500]), passing([each[:2] for each in grounded[: WARM_UP + STREAMS]])
    costs = [
        ("`verify`, skipped question", skipped_questions(), "verify"),
        ("`fix`, refuted answer", enough(refuted, "refuted answers"), "fix"),
        ("added by the callback, direct question", passing_direct, "callback"),
        ("added by the middleware, direct question", passing_direct, "middleware"),
        ("each chunk of a streamed worked solution", passing(worked[: WARM_UP + STREAMS]), "mean chunk"),
        ("each chunk of a streamed grounded answer", streamed, "mean chunk"),
        ("the dearest chunk of a streamed grounded answer", streamed, "dearest chunk"),
    ]
    header("Work", "Runs", "Median", "95th percentile")
    for name, answers, work in costs:
        [times] = race(answers, (OURS, work))
        row(name, f"{len(times):,}", *spread(times))
    print(f"\n`verify` adds {OURS.run(OUR_MEMORY, worked + direct):.0f} MB to a process, imports included.")


def compare(options: argparse.Namespace) -> None:
    count = WARM_UP + options.rows
    worked, direct = (
        enough(answers_in(path, count), f"answers in {path}") if path else distinct(generated, count)
        for path, generated in ((options.worked, worked_solutions()), (options.direct, direct_questions()))
    )
    rows = map(Grounded.of, sample(options.grounded, count)) if options.grounded else islice(sales_reports(), count)
    grounded = enough(list(rows), "grounded answers")
    print(
        f"Python {platform.python_version()} on {platform.machine()}, {os.cpu_count()} cores, "
        f"load average {os.getloadavg()[0]:.1f} at the start, langchain-core {OURS.version('langchain-core')}."
    )
    if options.only in (None, "checkers"):
        beside_checkers(grounded)
    if options.only in (None, "guardrails"):
        beside_guardrails(worked, direct)
    if options.only in (None, "own"):
        own_costs(worked, direct, grounded)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--grounded", type=Path, help="answers over documents and tool results (default: generated)")
    parser.add_argument("--worked", type=Path, help="worked solutions (default: generated)")
    parser.add_argument("--direct", type=Path, help="answers to direct questions (default: generated)")
    parser.add_argument("--rows", type=int, default=2000, help="answers to time from each (default: %(default)s)")
    parser.add_argument("--only", choices=["checkers", "guardrails", "own"], help="print this table alone")
    options = parser.parse_args()
    if options.rows < BATCH:
        parser.error(f"--rows must be at least {BATCH}")
    try:
        compare(options)
    except KeyError as field:
        sys.exit(f"error: a row has no {field}")
    except (OSError, ValueError, ContenderFailed, subprocess.CalledProcessError) as error:
        sys.exit(f"error: {error}")


if __name__ == "__main__":
    main()
