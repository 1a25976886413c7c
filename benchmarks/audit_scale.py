"""How `audit` and `report` scale, through the command line. Linux only; run it on an idle machine.

python -m benchmarks.audit_scale                  # 100,000 rows, then 1,000,000
python -m benchmarks.audit_scale --rows 50000     # 5,000, then 50,000
python -m benchmarks.audit_scale --answers real.jsonl.gz
python -m benchmarks.audit_scale --report-only    # audits a hundredth of the rows, and repeats their records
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

from benchmarks.markdown import header, row
from carnot_guard.files import Row, RowReader

COMMAND = [sys.executable, "-c", "from carnot_guard.cli import app; app()"]


class Run(NamedTuple):
    seconds: float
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
        rows = (each for each in RowReader([path]) if isinstance(each, Row))
        if (first := next(rows, None)) is None:
            sys.exit(f"{path} holds no rows")
        yield first.prompt.question, first.response
        yield from ((each.prompt.question, each.response) for each in rows)


def write_rows(path: Path, answers: Iterator[tuple[str, str]], count: int) -> None:
    with path.open("w") as file:
        for number, (prompt, response) in enumerate(islice(answers, count)):
            when = 1_780_000_000 + number * 30 * 86_400 // count
            line = {"id": number, "time": when, "model": f"model-{number % 4}", "prompt": prompt, "response": response}
            print(json.dumps(line), file=file)


def run(*arguments: object, cores: int) -> Run:
    allowed = sorted(os.sched_getaffinity(0))[:cores]
    started = time.perf_counter()
    process = subprocess.Popen(
        [*COMMAND, *map(str, arguments)], stdout=subprocess.DEVNULL, preexec_fn=lambda: os.sched_setaffinity(0, allowed)
    )
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"carnot-guard {arguments[0]} failed")
    return Run(time.perf_counter() - started, usage.ru_maxrss / 1024)


def audit(rows: Path, count: int, log: Path, cores: int) -> None:
    result = run("audit", rows, "-o", log, "--include-text", cores=cores)
    with log.open("rb") as lines:
        if sum(1 for _ in lines) != count:
            sys.exit("the log does not hold one record for each row")
    show(f"`audit`, {count:,} rows, {('one core', 'two cores')[cores - 1]}", count, result)


def report(log: Path, count: int, page: Path) -> None:
    result = run("report", log, "-o", page, cores=2)
    show(f"`report` on {count:,} records, a page of {page.stat().st_size / 1000:,.0f} kB", count, result)


def show(name: str, count: int, result: Run) -> None:
    row(name, f"{result.seconds:.1f} s", f"{count / result.seconds:,.0f}", f"{result.megabytes:.0f} MB")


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

    header("Run", "Time", "Rows a second", "Largest process")
    with tempfile.TemporaryDirectory() as folder:
        rows, log, page = (Path(folder, name) for name in ("rows.jsonl", "log.jsonl", "report.html"))
        if options.report_only:
            write_rows(rows, answers, large // 100)
            audit(rows, large // 100, log, cores=2)
            repeat_lines(log, large)
            report(log, large, page)
            return
        write_rows(rows, answers, small)
        audit(rows, small, log, cores=1)
        audit(rows, small, log, cores=2)
        write_rows(rows, answers, large)
        audit(rows, large, log, cores=2)
        report(log, large, page)


if __name__ == "__main__":
    main()
