import copy
import dataclasses
import json
import logging
import multiprocessing
import pickle
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from typing import get_args

import pytest

from carnot_guard import Verification, verify
from carnot_guard.conversation import read_conversation
from carnot_guard.results import Check, FigureStatus, Fix, TracedFigure
from carnot_guard.sinks import JsonlSink, Record, deliver

PROMPT, RESPONSE = "What is 470001 + 280002?", "Zebra! The answer is 760004."
SECRETS = ("470001", "280002", "760004", "750003", "Zebra")


def send(*sinks, response=RESPONSE, **options):
    deliver(verify(PROMPT, response), sinks, prompt=PROMPT, response=response, time=None, **options)


def lines(path):
    return [json.loads(line) for line in path.read_bytes().splitlines()]


def test_nothing_is_quoted_by_default(tmp_path, caplog):
    records = []
    send(records.append, JsonlSink(tmp_path / "log"))
    seen = repr(records) + (tmp_path / "log").read_text() + caplog.text + repr(caplog.records[0].carnot)
    assert "refuted" in seen
    assert not [secret for secret in SECRETS if secret in seen]


def test_a_sink_that_asks_for_text_does_not_share_it(tmp_path, caplog):
    records = []
    send(JsonlSink(tmp_path / "log", include_text=True), records.append)
    [line] = lines(tmp_path / "log")
    assert (line["prompt"], line["response"], line["checks"][0]["expected"]) == (PROMPT, RESPONSE, "750003")
    assert not [secret for secret in SECRETS if secret in repr(records) + caplog.text]


def test_the_caller_can_give_text_to_all(caplog):
    records = []
    send(records.append, include_text=True)
    assert records[0].response == caplog.records[0].carnot.response == RESPONSE


@pytest.mark.parametrize(("response", "level"), [(RESPONSE, logging.WARNING), ("750003", logging.INFO)])
def test_log_levels(caplog, response, level):
    with caplog.at_level(logging.INFO, "carnot_guard"):
        send(response=response)
    assert [(record.name, record.levelno) for record in caplog.records] == [("carnot_guard", level)]


def test_a_broken_sink_is_logged_and_stops_no_other(caplog):
    def broken(record):
        raise OSError("disk full")

    records = []
    send(broken, records.append)
    assert len(records) == 1
    assert "disk full" in caplog.text


def test_the_error_of_a_sink_with_text_does_not_share_it(caplog):
    def broken(record):
        raise ValueError(f"cannot store {record.response}")

    broken.include_text = True
    send(broken)
    assert "ValueError" in caplog.text
    assert not [secret for secret in SECRETS if secret in caplog.text]


def test_records_are_frozen():
    with pytest.raises(dataclasses.FrozenInstanceError):
        Record.of(verify(PROMPT, RESPONSE)).verdict = "verified"


def test_a_line_has_the_details_and_every_field_of_a_verification(tmp_path):
    details = {"run_id": "r", "call_id": "c", "attempts": 2, "model": "m", "tags": ["t"], "check_ms": 0.5}
    deliver(verify(PROMPT, RESPONSE), [JsonlSink(tmp_path / "new" / "log")], **details)
    [line] = lines(tmp_path / "new" / "log")
    assert line.items() >= {**details, "format_version": 2, "verdict": "refuted", "false_claims": 1}.items()
    assert line["time"].endswith("Z")
    assert line.keys() >= Verification.model_fields.keys()


def test_half_an_emoji_is_logged_and_spans_hold(tmp_path):
    send(JsonlSink(tmp_path / "log", include_text=True), response="\ud83d\n" + RESPONSE)
    [line] = lines(tmp_path / "log")
    assert line["response"][slice(*line["checks"][0]["span"])] == "760004"


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda sink: pickle.loads(pickle.dumps(sink))])
def test_copies_write_to_the_same_file(tmp_path, monkeypatch, clone):
    monkeypatch.chdir(tmp_path)
    sink = JsonlSink("log", include_text=True)
    monkeypatch.chdir(tmp_path.parent)
    send(sink, clone(sink))
    assert [line["prompt"] for line in lines(tmp_path / "log")] == [PROMPT] * 2


def test_rotation_by_renaming_and_by_truncating(tmp_path):
    sink = JsonlSink(tmp_path / "log")
    send(sink, id="a")
    sink.path.rename(tmp_path / "log.1")
    send(sink, id="b")
    assert [line["id"] for line in lines(tmp_path / "log.1") + lines(sink.path)] == ["a", "b"]
    sink.path.write_bytes(b"")
    send(sink, id="c")
    assert [line["id"] for line in lines(sink.path)] == ["c"]


def test_a_torn_line_does_not_take_the_next_with_it(tmp_path):
    (tmp_path / "log").write_text('{"format_version":1,"ti')
    send(JsonlSink(tmp_path / "log"), id="next")
    assert json.loads((tmp_path / "log").read_text().splitlines()[1])["id"] == "next"


def test_a_path_that_cannot_be_written_fails_at_once(tmp_path):
    with pytest.raises(IsADirectoryError):
        JsonlSink(tmp_path)


def test_threads_and_processes_share_a_file(tmp_path):
    sink = JsonlSink(tmp_path / "log")
    records = [Record(id=str(n), verdict="skipped", domain="factual", response="x" * 20_000) for n in range(600)]
    with ProcessPoolExecutor(2, multiprocessing.get_context("spawn")) as processes, ThreadPoolExecutor(4) as threads:
        processes.submit(int).result()
        jobs = [processes.map(sink, records[:400], chunksize=20), threads.map(sink, records[400:])]
        assert sum(len(list(job)) for job in jobs) == 600
    assert sorted(int(line["id"]) for line in lines(sink.path)) == list(range(600))


def test_counts_need_no_text():
    def check(rule, ok=False, near=False):
        return Check(ok=ok, claim="Zebra", stated="1", expected="2", span=(0, 1), rule=rule, near=near)

    verification = Verification(
        verdict="refuted",
        domain="arithmetic",
        reason="Zebra",
        checks=[check("total", near=True), check("total"), check("equation"), check("share", ok=True)],
        figures=[TracedFigure(stated="Zebra", span=(0, 1), status=each) for each in get_args(FigureStatus)],
    )
    records, changes = [], [Fix(stated="Zebra", corrected="2", span=(0, 1))]
    deliver(verification, [records.append], changes=changes, outcome="fixed")
    deliver(verification, [records.append], changes=changes, include_text=True)
    plain, quoting = records
    assert (plain.false_by_rule, plain.near_by_rule) == ({"total": 2, "equation": 1}, {"total": 1})
    assert (plain.figure_count, plain.traced_figures, plain.fixes) == (4, 2, 1)
    assert (plain.kind, plain.outcome) == ("first", "fixed")
    assert b"Zebra" not in plain.to_line()
    assert (quoting.changes, quoting.figures) == (tuple(changes), verification.figures)


def test_only_a_sink_that_asks_gets_the_conversation_and_it_reads_back(tmp_path):
    prompt = [
        {"role": "system", "content": "Okapi"},
        {"role": "user", "content": PROMPT},
        {"role": "assistant", "content": "", "tool_calls": [{"id": "a", "name": "add", "args": {"x": 1}}]},
        {"role": "tool", "content": "Okapi 750003", "tool_call_id": "a"},
    ]
    sinks = [JsonlSink(tmp_path / "whole", include_conversation=True), JsonlSink(tmp_path / "text")]
    deliver(verify(prompt, RESPONSE), sinks, prompt=prompt, response=RESPONSE, sources=["Okapi"], include_text=True)
    [whole] = lines(tmp_path / "whole")
    assert read_conversation(whole["conversation"]) == read_conversation(prompt)
    assert (whole["sources"], whole["response"]) == (["Okapi"], RESPONSE)
    assert "Okapi" not in (tmp_path / "text").read_text()
