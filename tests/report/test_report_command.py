import gzip
import random
import re
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest
from typer.testing import CliRunner

from carnot_guard import Check
from carnot_guard.cli import app
from carnot_guard.report import charts, page, render, sample, summarise, thresholds
from carnot_guard.report.answers import Slip
from carnot_guard.report.calls import Cost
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
    written = Path("report.html").read_text("utf-8")
    for text in (
        "1 of 2 judged",
        "proved right</bdi><span><b>1</b> of 1",
        ">76</mark><ins>75</ins>",
        "could not read: 1.",
        "60<small>+200.0%",
    ):
        assert text in written


def test_a_stored_log_of_the_first_release_opens_whole():
    stored = Path(__file__).with_name("stored-1.jsonl").read_bytes()
    result = report(stored)
    assert (result.stdout, result.stderr) == ("10 records: wrote report.html\n", "")
    summary = summarise([Path("log")])
    assert (summary.calls.endings(), summary.by_rule[""].claims) == ({"proved": 2}, 2)
    assert "Every failed answer is here: 2," in render(summary)
    assert ">1,326</mark><ins>1,316</ins>" in render(summary)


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
    assert summary.calls.endings() == {"proved": 2, "passed": 1, "given up": 2, "flagged": 1}
    assert summary.calls.costs() == {"retry": Cost(7, 70, 3.5), "sample": Cost(1, 10, 0.5)}
    assert charts.models(summary)[0].rate == 6 / 7


@pytest.mark.parametrize(
    ("minutes", "step"), [(0, "minute"), (1440, "hour"), (30 * 1440, "day"), (300 * 1440, "week"), (10**7, "52 weeks")]
)
def test_the_timeline_suits_the_span(minutes, step):
    start = datetime(2026, 6, 3, 9, 30, tzinfo=UTC)
    times = [start + timedelta(minutes=minutes * n / 9) for n in range(10)]
    timeline = charts.timeline(summary_of(*({"time": time, "verdict": "refuted"} for time in times)))
    assert (timeline.step, sum(period.failed for period in timeline.periods), timeline.top) == (step, 10, 1)


@pytest.mark.parametrize(
    ("attempts", "outcome", "final", "ending"),
    [
        ("first:refuted", "fixed", "verified", "fixed"),
        ("first:refuted retry:refuted", "fixed", "plausible", "fixed"),
        ("first:refuted retry:verified", "passed", "verified", "proved"),
        ("first:refuted retry:plausible", "passed", "plausible", "passed"),
        ("first:suspect sample:plausible sample:refuted", "passed", "plausible", "passed"),
        ("first:suspect retry:refuted", "flagged", "suspect", "given up"),
        ("first:refuted retry:refuted", "fallback", "refuted", "given up"),
        ("first:refuted", "refused", "refuted", "given up"),
        ("first:refuted", "flagged", "refuted", "flagged"),
        ("first:plausible sample:plausible", "passed", "plausible", None),
    ],
)
def test_how_a_call_ended(attempts, outcome, final, ending):
    pairs = [each.split(":") for each in attempts.split()]
    records = [{"call_id": "c", "attempts": n, "kind": k, "verdict": v} for n, (k, v) in enumerate(pairs, 1)]
    records[-1] |= {"outcome": outcome, "final_verdict": final}
    for order in (records, records[::-1]):
        calls = summary_of(*order).calls
        assert calls.endings() == ({ending: 1} if ending else {})
        assert {kind: cost.attempts for kind, cost in calls.costs().items()} == {
            k: attempts.count(k) for k, _ in pairs[1:]
        }


@pytest.mark.parametrize("seed", range(5))
def test_each_threshold_flags_what_the_page_says(seed):
    rng = random.Random(seed)
    energies, in_use = [rng.gauss(0, 0.3) for _ in range(900)], rng.uniform(0, 0.5)
    records = [
        {"verdict": "suspect" if e > in_use else "plausible", "energy": e, "threshold": in_use} for e in energies
    ]
    disagreeing = {"verdict": "suspect", "energy": -1.0, "threshold": in_use}
    scored = thresholds.scored(summary_of(*records, disagreeing))
    assert len(scored.choices) > 5
    assert all(choice.flagged == sum(e > choice.value for e in energies) for choice in scored.choices)
    assert [choice.flagged for choice in scored.choices if choice.in_use] == [sum(e > in_use for e in energies)]
    assert sum(group.total for group in scored.bins) == 900


def test_rules_coverage_and_undated_answers_are_counted():
    rules = {"false_by_rule": {"total": 3, "equation": 1}, "near_by_rule": {"total": 1}}
    summary = summary_of(
        {"verdict": "refuted", "claims": 5, "false_claims": 4, "figure_count": 6, "traced_figures": 2, **rules},
        {"verdict": "plausible", "figure_count": 2, "traced_figures": 1, "time": datetime(2026, 6, 1, tzinfo=UTC)},
    )
    text = " ".join(re.sub("<[^>]*>", " ", render(summary)).split())
    for expected in (
        "total 2 gross, 1 near, in 1 answer",
        "Figures traced 37.5%",
        "nothing recomputed 1 of 2 judged",
        "no date, which are not drawn: 1. Of the 1 judged among them, 1 failed",
        "0.0% 0 of 1 no date 100.0% 1 of 1",
    ):
        assert expected in text


def test_the_worst_models_come_first_however_quiet():
    busy = [{"model": f"busy {n % 30}", "verdict": "verified"} for n in range(900)]
    models = charts.models(summary_of(*busy, {"model": "quiet", "verdict": "refuted"}))
    assert (models[0].label, len(models)) == ("quiet", 31)


@pytest.mark.parametrize(
    ("response", "stated", "expected", "corrected", "shown"),
    [
        ("is $94,619.", "94,619", "4868917.70425965633809…", None, "$4,868,918"),
        ("is 28.33%", "28.33", "28.125", None, "28.13%"),
        ("3 in all", "3", "0.25", None, "0.25"),
        ("is 2,5", "2,5", "2.4", None, "2.4"),
        ("is 2,5 %", "2,5", "2.4", "2,4", "2,4 %"),
        ("is 76", "76", "x + 1", None, "x + 1"),
        ("is 35%", "35", "at most 20%", None, "at most 20%"),
        ("is $35", "35", "20 or less", None, "20 or less"),
        ("is 760", "760", "760.2", None, "760.2"),
    ],
)
def test_true_values_are_in_the_style_of_the_stated_ones(response, stated, expected, corrected, shown):
    span = (response.index(stated), response.index(stated) + len(stated))
    slip = Slip.of(
        Check(ok=False, claim="", stated=stated, expected=expected, corrected=corrected, span=span), response
    )
    assert (slip.true, slip.stated) == (shown, response[slice(*slip.span)])


def test_past_the_limit_the_sample_is_fair_and_says_so(monkeypatch):
    monkeypatch.setattr(sample, "MAX_ANSWERS", 400)
    records = [{"verdict": ("refuted", "suspect")[n % 2], "model": f"m{n // 1000}"} for n in range(4000)]
    written = render(summary_of(*records))
    assert "a random sample: 400 of 4,000 failed answers" in written
    assert all(70 < written.count(f'data-model="m{quarter}"') < 130 for quarter in range(4))
    assert 160 < written.count('data-verdict="suspect"') < 240


def test_the_page_stays_small_whatever_was_logged(monkeypatch):
    monkeypatch.setattr(page, "MAX_ANSWERS_BYTES", 1_000_000)
    long = "<" * 2000
    fields = {"verdict": "refuted", "reason": long, "prompt": long, "id": long}
    written = render(summary_of(*({**fields, "model": f"{n}{long}", "response": long * 70} for n in range(50))))
    assert "a random sample" in written
    assert "too long for the page" in written
    assert len(written) < 1_100_000
