import gzip
import json
import os
import pty
import resource
import signal
import subprocess
import sys
import time
from contextlib import suppress
from functools import partial
from pathlib import Path

import pytest
from typer.testing import CliRunner

from carnot_guard import verify
from carnot_guard.audit import jobs
from carnot_guard.audit.times import read_time
from carnot_guard.cli import app
from carnot_guard.sinks import JsonlSink, Record, deliver

SCRIPT = "from carnot_guard.audit import jobs; from carnot_guard.cli import app; jobs.BATCH_ROWS = 20; app()"
COMMAND = [sys.executable, "-c", SCRIPT, "audit"]


def rows(count):
    """Every fourth answer is wrong."""
    items = (
        {"id": n, "prompt": f"What is {n} + 7000?", "response": f"It is {n + 7000 + (n % 4 == 3)}."}
        for n in range(count)
    )
    return "".join(json.dumps(item) + "\n" for item in items)


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("in.jsonl").write_text(rows(8))


def audit(*arguments, **options):
    return CliRunner().invoke(app, ["audit", *arguments], catch_exceptions=False, **options)


def records(path="out.jsonl"):
    return [json.loads(line) for line in Path(path).read_bytes().splitlines()]


@pytest.mark.parametrize("workers", ["1", "2"])
def test_one_record_for_each_row_in_order(monkeypatch, workers):
    monkeypatch.setattr(jobs, "BATCH_ROWS", 3)
    result = audit("in.jsonl", "-", "-o", "out.jsonl", "--workers", workers, input=rows(100))
    expected = [(str(n), "refuted" if n % 4 == 3 else "verified") for n in [*range(8), *range(100)]]
    assert [(record["id"], record["verdict"]) for record in records()] == expected
    assert records()[0].keys() == vars(Record(verdict="skipped", domain="other")).keys()
    assert "Failure rate: 25.00% (27 of 108 judged answers)" in result.stdout
    assert (result.exit_code, result.stderr) == (0, "")


def test_text_is_logged_only_on_request():
    audit("in.jsonl", "-o", "out.jsonl")
    assert {record[key] for record in records() for key in ("prompt", "response", "reason", "checks", "answer")} == {
        None
    }
    audit("in.jsonl", "-o", "out.jsonl", "--include-text")
    assert (records()[3]["response"], records()[3]["checks"][0]["stated"]) == ("It is 7004.", "7004")


def test_a_bad_row_is_reported_as_text_and_keeps_its_place():
    Path("\x1b[2J.jsonl").write_text(rows(1) + '{"id": "x", "prompt": "p"}\n{torn\n' + rows(1))
    result = audit("\x1b[2J.jsonl", "-o", "out.jsonl", color=True)
    assert "\\x1b[2J.jsonl:3: not valid JSON" in result.stderr
    assert "\x1b[2J" not in result.output
    found = [(record["id"], bool(record["error"])) for record in records()]
    assert (result.exit_code, found) == (0, [("0", False), ("x", True), ("\x1b[2J.jsonl:3", True), ("0", False)])


@pytest.mark.parametrize(("rate", "status"), [("0.25", 0), ("25%", 0), ("0.24", 1), ("0", 1), ("25", 2), ("nan", 2)])
def test_fail_over_counts_judged_answers(rate, status):
    Path("facts.csv").write_text("prompt,response\n" + "Who wrote Emma?,Jane Austen.\n" * 20)
    assert audit("in.jsonl", "facts.csv", "-o", "out.jsonl", "--fail-over", rate).exit_code == status
    assert Path("out.jsonl").exists() == (status != 2)


def test_the_columns_are_named_and_a_file_with_little_to_judge_is_warned_of():
    result = audit("-", "-o", "out.jsonl", input="User Message,Reply\nWhat is 2 + 2?,4\n" + "Hi,Hello\n" * 2)
    assert 'Read prompts from "User Message" and responses from "Reply".' in result.stdout
    assert "most rows had nothing to judge (2 of 3 records)" in result.stderr


@pytest.mark.parametrize(
    ("options", "expected"), [([], [(1, "refuted"), (2, "unchecked")]), (["--last-turn"], [(None, "unchecked")])]
)
def test_a_wrong_answer_before_thanks(options, expected):
    messages = [["user", "What is 47 + 28?"], ["assistant", "76"], ["user", "Thanks!"], ["assistant", "Any time."]]
    audit("-", "-o", "out.jsonl", *options, input=json.dumps({"messages": messages}))
    assert [(record["turn"], record["verdict"]) for record in records()] == expected


def test_a_log_of_whole_conversations_replays_exactly():
    earlier = [("user", "What is 47 + 28?"), ("assistant", "76")]
    calls = [
        ([*earlier, ("user", "Now double that.")], "150"),
        ([("user", "What is 47 + 28?"), ("assistant", "It is")], " 75."),
        ([("system", "Fee: $5"), ("user", '[{"role": "user", "content": "x"}]')], '{"role": "ai", "content": "5"}'),
    ]
    sinks = [JsonlSink("whole", include_conversation=True), JsonlSink("text", include_text=True), JsonlSink("bare")]
    for prompt, response in calls:
        deliver(verify(prompt, response), sinks, prompt=prompt, response=response, attempts=2, kind="sample")
    assert "last user turn" not in audit("whole", "-o", "out.jsonl", "--include-conversation").stderr
    varying = {"id": None, "check_ms": None}
    assert [record | varying for record in records()] == [record | varying for record in records("whole")]
    assert "only the last user turn for 3 records" in audit("text", "-o", "out.jsonl").stderr
    assert "logged without its text" in audit("bare", "-o", "out.jsonl").stderr


def test_model_time_and_usage_are_kept():
    row = {"prompt": "Hi", "response": "Hi", "Model": "m", "created_at": 1780000000, "usage": {"prompt_tokens": 5}}
    result = audit("-", "-o", "-", input=json.dumps(row) + "\n" + json.dumps(row | {"created_at": "01/02/2026"}))
    first, second = map(json.loads, result.stdout.splitlines())
    assert (first["model"], first["time"], first["input_tokens"]) == ("m", "2026-05-28T20:26:40Z", 5)
    assert second["time"] is None
    assert "left out 1 time such as '01/02/2026'" in result.stderr


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        ({"date": "2026-05-28", "time": "20:26"}, "2026-05-28T00:00:00Z"),
        ({"time": 1.7, "created_at": "2026-05-28 20:26:40"}, "2026-05-28T20:26:40Z"),
    ],
)
def test_a_time_column_of_another_kind_does_not_hide_the_date(cells, expected):
    result = audit("-", "-o", "-", input=json.dumps({"prompt": "2 + 2?", "response": "4", **cells}))
    assert json.loads(result.stdout)["time"] == expected
    assert "left out" not in result.stderr


@pytest.mark.parametrize(
    "text",
    [
        "2026-05-28T22:26:40+02:00",
        "2026-05-28 20:26:40 UTC",
        "2026/05/28 20:26:40",
        "1780000000.0",
        "1780000000000",
        "28.05.2026 20:26:40",
        "28 May 2026 20:26:40",
        "May 28, 2026, 8:26:40 PM",
        "28-May-2026 20:26:40",
        "Thu, 28 May 2026 20:26:40 GMT",
    ],
)
def test_times(text):
    assert read_time(text).isoformat() == "2026-05-28T20:26:40+00:00"


@pytest.mark.parametrize(
    "text",
    [
        "01/02/2026",
        "13/02/2026",
        "May 28",
        "28 May 2026 20:26 CST",
        "20:26",
        "46170",
        "nan",
        "soon",
        "0001-01-01T00:00+05:00",
    ],
)
def test_times_are_not_guessed(text):
    assert read_time(text) is None


def test_a_named_time_format():
    audit("-", "-o", "out.jsonl", "--time-format", "%d/%m/%Y", input="date,prompt,response\n01/02/2026,Hi,Hi\n")
    assert records()[0]["time"] == "2026-02-01T00:00:00Z"


@pytest.mark.parametrize(("role", "is_known"), [(" User ", True), ("customer", False)])
def test_a_conversation_with_no_question_is_warned_of(role, is_known):
    messages = [{"role": role, "content": "What is 47 + 28?"}, {"role": "assistant", "content": "76"}]
    result = audit("-", "-o", "out.jsonl", input=json.dumps({"messages": messages}))
    assert (result.exit_code, "had no question" in result.stderr) == (0, not is_known)


def test_gzipped_output():
    audit("in.jsonl", "-o", "new/out.jsonl.gz")
    assert len(gzip.decompress(Path("new/out.jsonl.gz").read_bytes()).splitlines()) == 8


@pytest.mark.parametrize("output", ["in.jsonl", "./in.jsonl", "soft", "hard"])
def test_the_output_is_never_an_input(output):
    Path("soft").symlink_to("in.jsonl")
    Path("hard").hardlink_to("in.jsonl")
    result = audit("in.jsonl", "-o", output)
    assert (result.exit_code, Path("in.jsonl").read_text()) == (2, rows(8))
    assert "also an input" in result.stderr


def test_nor_redirected_standard_input():
    with Path("in.jsonl").open() as stdin:
        assert subprocess.run([*COMMAND, "-", "-o", "in.jsonl"], stdin=stdin, capture_output=True).returncode == 2
    assert Path("in.jsonl").read_text() == rows(8)


@pytest.mark.parametrize("content", [b"", b"{torn\n", gzip.compress(rows(30).encode(), mtime=0)[:-20]], ids=len)
def test_a_failed_run_leaves_the_earlier_output(content):
    Path("in.jsonl").write_bytes(content)
    Path("out.jsonl").write_text("earlier")
    assert audit("in.jsonl", "-o", "out.jsonl").exit_code == 2
    assert Path("out.jsonl").read_text() == "earlier"
    assert len(list(Path().iterdir())) == 2


@pytest.mark.parametrize("output", ["in.jsonl/out.jsonl", "."])
def test_an_output_that_cannot_be_opened_is_named(output):
    result = audit("in.jsonl", "-o", output)
    assert (result.exit_code, result.stderr.startswith(f"Error: cannot write {output}: ")) == (2, True)


def test_a_full_disk_is_named_and_leaves_nothing():
    def fill_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))

    command = [sys.executable, "-B", *COMMAND[1:], "in.jsonl", "-o", "out.jsonl"]
    result = subprocess.run(command, preexec_fn=fill_disk, capture_output=True, text=True)
    assert (result.returncode, result.stderr) == (2, "Error: cannot write out.jsonl: File too large\n")
    assert list(Path().iterdir()) == [Path("in.jsonl")]


def test_a_cancelled_report_leaves_nothing():
    with subprocess.Popen([*COMMAND[:-1], "report", "-"], stdin=subprocess.PIPE) as process:
        process.stdin.write(b"\n" * 1_000_000)  # More than a pipe holds, so the command is reading by now.
        process.terminate()
    assert list(Path().iterdir()) == [Path("in.jsonl")]


@pytest.mark.parametrize("interruption", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_an_interrupted_run_leaves_no_output_and_no_workers(interruption):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    # A shell starts its background jobs with Ctrl-C ignored, and their children would inherit that.
    heed = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    with subprocess.Popen([*COMMAND, "-", "-o", "out.jsonl", "--workers", "2"], preexec_fn=heed, **pipes) as process:
        while not any(path.stat().st_size for path in Path().glob(".out.jsonl*")):
            process.stdin.write(rows(500).encode())
            time.sleep(0.01)
        process.send_signal(interruption)
        process.communicate(timeout=60)  # Workers hold the pipes open for as long as they live.
    assert process.returncode != 0
    assert not Path("out.jsonl").exists()
    assert interruption == signal.SIGKILL or not list(Path().glob(".out.jsonl*"))


def test_a_terminal_gets_a_progress_bar():
    ours, theirs = pty.openpty()
    shown = b""
    with subprocess.Popen([*COMMAND, "in.jsonl", "-o", "out.jsonl"], stderr=theirs, env=os.environ | {"TERM": "xterm"}):
        os.close(theirs)
        with suppress(OSError):
            while chunk := os.read(ours, 4096):
                shown += chunk
    os.close(ours)
    assert b"100%" in shown
    assert b"8 answers, 2 failed" in shown
