"""How `audit` and `report` scale, through the command line. Linux only; run it on an idle machine.

python benchmarks/audit_scale.py                  # 100,000 rows, then 1,000,000
python benchmarks/audit_scale.py --rows 50000     # 5,000, then 50,000
python benchmarks/audit_scale.py --answers real.jsonl.gz
python benchmarks/audit_scale.py --report-only    # audits a hundredth of the rows, and repeats their records
"""

import argparse
import json
import os
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from itertools import cycle, islice
from pathlib import Path
from typing import NamedTuple

from carnot_guard.files import Row, RowReader

COMMAND = [sys.executable, "-c", "from carnot_guard.cli import app; app()"]


class Run(NamedTuple):
    seconds: float
    cpu_seconds: float
    megabytes: float
    """The peak resident memory of the largest process."""


def generated_answers() -> Iterator[tuple[str, str]]:
    """Four-step worked solutions, all different, one in ten with a slip."""
    rng = random.Random(0)
    while True:
        boxes, each, price, sold = rng.randint(12, 90), rng.randint(12, 48), rng.randint(2, 19), rng.randint(20, 140)
        stock = boxes * each + (10 if rng.random() < 0.1 else 0)
        value = (stock - sold) * price
        yield (
            f"A shop receives {boxes} boxes with {each} mugs in each. It sells {sold} mugs in the first week. "
            f"The rest are priced at ${price} each, and then marked down by 20%. What are they worth now?",
            "Let's work through this step by step.\n\n"
            f"1. **Mugs received.** There are {boxes} boxes of {each} mugs, so {boxes} × {each} = {stock} mugs.\n"
            f"2. **Mugs left.** After the first week, the shop has {stock} - {sold} = {stock - sold} mugs.\n"
            f"3. **Value at full price.** Each mug costs ${price}:\n"
            f"   \\[ {stock - sold} \\times {price} = {value} \\]\n"
            f"4. **After the markdown.** The shop keeps 80% of that: ${value:,} × 0.8 = ${value * 0.8:,.2f}.\n\n"
            f"The remaining mugs are worth **${value * 0.8:,.2f}**.",
        )


def repeated_answers(path: Path) -> Iterator[tuple[str, str]]:
    """A file's answers over and over. That gains nothing, as `verify` keeps no cache of results."""
    while True:
        rows = (row for row in RowReader([path]) if isinstance(row, Row))
        if (first := next(rows, None)) is None:
            sys.exit(f"{path} holds no rows")
        yield first.prompt.question, first.response
        yield from ((row.prompt.question, row.response) for row in rows)


def write_rows(path: Path, answers: Iterator[tuple[str, str]], count: int) -> None:
    with path.open("w") as file:
        for number, (prompt, response) in enumerate(islice(answers, count)):
            when = 1_780_000_000 + number * 30 * 86_400 // count
            row = {"id": number, "time": when, "model": f"model-{number % 4}", "prompt": prompt, "response": response}
            print(json.dumps(row), file=file)


def run(*arguments: object, cores: int) -> Run:
    allowed = sorted(os.sched_getaffinity(0))[:cores]
    started = time.perf_counter()
    process = subprocess.Popen(
        [*COMMAND, *map(str, arguments)], stdout=subprocess.DEVNULL, preexec_fn=lambda: os.sched_setaffinity(0, allowed)
    )
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"carnot-guard {arguments[0]} failed")
    return Run(time.perf_counter() - started, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)


def audit(rows: Path, count: int, log: Path, cores: int) -> Run:
    result = run("audit", rows, "-o", log, "--include-text", cores=cores)
    with log.open("rb") as lines:
        if sum(1 for _ in lines) != count:
            sys.exit("the log does not hold one record for each row")
    print(
        f"audit   {count:>9,} rows, {cores} core(s): {result.seconds:6.1f} s, {count / result.seconds:6,.0f} rows/s, "
        f"{1000 * result.cpu_seconds / count:.3f} ms of CPU a row, {result.megabytes:.0f} MB",
        flush=True,
    )
    return result


def report(log: Path, count: int, page: Path) -> tuple[Run, float]:
    """The run, and the page's size in megabytes."""
    result, size = run("report", log, "-o", page, cores=2), page.stat().st_size / 1e6
    print(
        f"report  {count:>9,} rows, a log of {log.stat().st_size / 1e6:,.0f} MB: {result.seconds:.1f} s, "
        f"{result.cpu_seconds:.1f} s of CPU, {result.megabytes:.0f} MB, a page of {size:.2f} MB\n"
    )
    return result, size


def repeat_lines(log: Path, count: int) -> None:
    lines = log.read_bytes().splitlines(keepends=True)
    with log.open("wb") as file:
        file.writelines(islice(cycle(lines), count))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--rows", type=int, default=1_000_000, help="the larger size; the smaller is a tenth of it")
    parser.add_argument("--answers", type=Path, help="real answers to repeat, in place of generated ones")
    parser.add_argument("--report-only", action="store_true", help="time the report alone, on repeated records")
    options = parser.parse_args()
    large, small = options.rows, options.rows // 10
    answers = repeated_answers(options.answers) if options.answers else generated_answers()

    with tempfile.TemporaryDirectory() as folder:
        rows, log, page = (Path(folder, name) for name in ("rows.jsonl", "log.jsonl", "report.html"))
        if options.report_only:
            write_rows(rows, answers, large // 100)
            audit(rows, large // 100, log, cores=2)
            repeat_lines(log, large)
            report(log, large, page)
            return
        write_rows(rows, answers, small)
        one_core, two_cores = audit(rows, small, log, cores=1), audit(rows, small, log, cores=2)
        write_rows(rows, answers, large)
        full = audit(rows, large, log, cores=2)
        reported, page_size = report(log, large, page)

    rate, speedup = min(small / two_cores.seconds, large / full.seconds), one_core.seconds / two_cores.seconds
    growth, memory = full.seconds / two_cores.seconds, max(one_core.megabytes, two_cores.megabytes, full.megabytes)
    targets = {
        f"{rate:,.0f} rows/s on two cores (at least 3,000)": rate >= 3000,
        f"{speedup:.2f} times one core (at least 1.7)": speedup >= 1.7,
        f"{growth:.1f} times the time for 10 times the rows (at most 11)": growth <= 11,
        f"{memory:.0f} MB in the largest process (under 400)": memory < 400,
        f"report in {reported.cpu_seconds:.1f} s of CPU (under 30)": reported.cpu_seconds < 30,
        f"page of {page_size:.2f} MB (under 10)": page_size < 10,
    }
    for target, met in targets.items():
        print("met   " if met else "MISSED", target)
    sys.exit(not all(targets.values()))


if __name__ == "__main__":
    main()
