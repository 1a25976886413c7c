import gzip
import random
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest
from typer.testing import CliRunner

from carnot_guard import Check
from carnot_guard.cli import app
from carnot_guard.report import charts, render, summarise
from carnot_guard.report.summary import WORST
from carnot_guard.sinks import Record

VERSION_1 = Path(__file__).with_name("version-1.jsonl").read_bytes()


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def run(*arguments, **options):
    return CliRunner().invoke(app, arguments, catch_exceptions=False, **options)


def report(content, *arguments):
    Path("log").write_bytes(content)
    return run("report", "log", *arguments)


def summary_of(*records):
    Path("log").write_bytes(b"".join(Record(domain="arithmetic", **fields).to_line() for fields in records))
    return summarise([Path("log")])


@pytest.mark.parametrize(
    "saved", [bytes, gzip.compress, lambda log: b"\xef\xbb\xbf" + log.replace(b"\n", b"\r\n\r\n"), b"\0\0".__add__]
)
def test_a_version_1_log(saved):
    assert report(saved(VERSION_1)).stderr == ""
    page = Path("report.html").read_text("utf-8")
    for text in (
        "1 of 2 judged",
        "1 of 1 retried",
        ">76</mark><ins>75</ins>",
        "could not read: 1.",
        "60<small>+200.0%",
    ):
        assert text in page


def test_an_audit_is_reported():
    run("audit", "-", "-o", "log", "--include-text", input="prompt,response\nWhat is 47 + 28?,It is 76.\n")
    assert ">76</mark><ins>75</ins>" in run("report", "log", "-o", "-").stdout


@pytest.mark.parametrize("cut", [1, 17, 60, 400])
def test_a_torn_last_line_is_reported_and_skipped(cut):
    result = report(VERSION_1 + VERSION_1[:cut])
    assert (result.exit_code, result.stdout) == (0, "4 records: wrote report.html\n")
    assert result.stderr.startswith("log:5: skipped a line that is torn")
    assert "lines skipped: 1." in Path("report.html").read_text("utf-8")


@pytest.mark.parametrize(
    ("content", "output", "message"),
    [
        (b"", "report.html", "no score records"),
        (b'{"prompt": "p", "response": "r"}', "report.html", "no score records"),
        (VERSION_1 + b'{"format_version": 3}', "report.html", "log:5: format version 3 needs a newer release"),
        (VERSION_1, "log", "also an input"),
    ],
    ids=["empty", "chats", "newer", "same"],
)
def test_refusals(content, output, message):
    result = report(content, "-o", output)
    assert (result.exit_code, [path.read_bytes() for path in Path().iterdir()]) == (2, [content])
    assert message in result.stderr


@pytest.mark.parametrize("seed", range(3))
def test_retries_are_linked_in_any_order(seed):
    calls = [
        ["refuted", "verified"],
        ["suspect", "plausible"],
        ["refuted", "unchecked", "verified"],
        ["refuted", "refuted", "suspect"],
        ["refuted", "unchecked"],
        ["refuted"],
        ["plausible", "plausible"],
    ]
    records = [
        {"call_id": str(call), "attempts": attempt, "verdict": verdict, "output_tokens": 10, "model_ms": 500}
        for call, verdicts in enumerate(calls)
        for attempt, verdict in enumerate(verdicts, 1)
    ]
    random.Random(seed).shuffle(records)
    summary = summary_of(*records)
    assert summary.retries.outcomes() == {"first": 2, "later": 1, "unfixed": 2}
    assert (summary.retries.count, summary.retries.tokens, summary.retries.seconds) == (8, 80, 4)
    assert charts.models(summary)[0].rate == 6 / 7


@pytest.mark.parametrize(
    ("minutes", "step"), [(0, "minute"), (1440, "hour"), (30 * 1440, "day"), (300 * 1440, "week"), (10**7, "52 weeks")]
)
def test_the_timeline_suits_the_span(minutes, step):
    start = datetime(2026, 6, 3, 9, 30, tzinfo=UTC)
    times = [start + timedelta(minutes=minutes * n / 9) for n in range(10)]
    timeline = charts.timeline(summary_of(*({"time": time, "verdict": "refuted"} for time in times)))
    assert (timeline.step, sum(period.failed for period in timeline.periods), timeline.top) == (step, 10, 1)


def test_the_threshold_is_drawn_as_a_score():
    histogram = charts.histogram(summary_of({"verdict": "suspect", "score": 0.11, "threshold": 1.0}))
    assert histogram.thresholds == [pytest.approx(0.2689, abs=1e-4)]
    assert [group.label for group in histogram.bins if group.total] == ["0.100 to 0.125"]


def test_the_worst_come_first_and_once():
    records = [{"verdict": "suspect", "energy": float(n), "response": str(n)} for n in range(100)] * 2
    records.append({"verdict": "refuted", "energy": 20.0, "response": "proved"})
    random.Random(0).shuffle(records)
    shown = [entry["response"] for entry in summary_of(*records).worst.entries()]
    assert shown == ["proved", *map(str, range(99, 100 - WORST, -1))]


def test_the_page_stays_small_whatever_was_logged():
    long = "<" * 2000
    checks = tuple(
        Check(ok=False, claim=long, stated="<", expected=long, span=(n * 900, n * 900 + 99)) for n in range(30)
    )
    fields = {"verdict": "refuted", "checks": checks, "reason": long, "prompt": long, "id": long}
    page = render(summary_of(*({**fields, "model": f"{n}{long}", "response": f"{n}{long * 20}"} for n in range(50))))
    assert "39 other models" in page
    assert len(page) < 2_000_000
