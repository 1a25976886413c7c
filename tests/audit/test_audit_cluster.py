import json
import os
import signal
import socket
import subprocess
import sys
import threading

import psutil
import pytest
from distributed import Client, LocalCluster
from typer.testing import CliRunner

from carnot_guard.audit import jobs
from carnot_guard.cli import app
from carnot_guard.files import RowReader

ROWS = 1200


def test_a_worker_killed_midway_loses_and_doubles_no_row(tmp_path, monkeypatch):
    source, output = tmp_path / "in.csv", tmp_path / "out.jsonl"
    source.write_text("id,prompt,response\n" + "".join(f"{n},What is {n} + 1?,{n + 1 + n % 2}\n" for n in range(ROWS)))
    options = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "local_directory": tmp_path}
    with LocalCluster(n_workers=2, threads_per_worker=1, **options) as cluster, Client(cluster) as client:
        pid, read = min(client.run(os.getpid).values()), RowReader.__iter__

        def read_and_kill(reader):
            for number, row in enumerate(read(reader)):
                if number == ROWS // 2:
                    os.kill(pid, signal.SIGSTOP)  # Frozen first, so that batches pile up on it.
                    threading.Timer(1, os.kill, [pid, signal.SIGKILL]).start()
                yield row

        monkeypatch.setattr(RowReader, "__iter__", read_and_kill)
        monkeypatch.setattr(jobs, "BATCH_ROWS", 20)
        arguments = ["audit", str(source), "-o", str(output), "--scheduler", cluster.scheduler_address]
        assert CliRunner().invoke(app, arguments, catch_exceptions=False).exit_code == 0
        assert not psutil.pid_exists(pid)
    found = [(record["id"], record["verdict"]) for record in map(json.loads, output.read_text().splitlines())]
    assert found == [(str(n), "refuted" if n % 2 else "verified") for n in range(ROWS)]


def test_a_malformed_address_ends_the_command(tmp_path):
    command = [sys.executable, "-c", "from carnot_guard.cli import app; app()", "audit", "-", "-o", "out.jsonl"]
    result = subprocess.run([*command, "--scheduler", "foo://x"], cwd=tmp_path, capture_output=True, timeout=120)
    assert (result.returncode, b"unknown address scheme" in result.stderr) == (2, True)


@pytest.fixture
def scheduler(tmp_path):
    """A scheduler with no workers, in a process of its own, and its address."""
    script = """from distributed import LocalCluster
cluster = LocalCluster(n_workers=0, host="127.0.0.1", dashboard_address="127.0.0.1:0")
print(cluster.scheduler_address, flush=True)
input()"""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", script], cwd=tmp_path, text=True, **pipes) as process:
        yield process, process.stdout.readline().strip()
        process.kill()


def start_audit(folder, address, wait):
    (folder / "in.csv").write_text("prompt,response\nWhat is 2 + 2?,4\n")
    command = [sys.executable, "-c", "from carnot_guard.cli import app; app()", "audit", "in.csv", "-o", "out.jsonl"]
    options = ["--scheduler", address, "--cluster-wait", wait]
    return subprocess.Popen([*command, *options], cwd=folder, stderr=subprocess.PIPE, text=True)


def assert_ends_with(audit, message):
    [line] = audit.communicate(timeout=120)[1].splitlines()
    assert (audit.returncode, line.startswith(f"Error: {message}")) == (2, True), line


def test_a_cluster_with_no_workers_is_named(tmp_path, scheduler):
    audit = start_audit(tmp_path, scheduler[1], "4")
    assert "has no workers. Waiting up to 4 s" in audit.stderr.readline()
    assert_ends_with(audit, f"the cluster at {scheduler[1]} has no workers")


def test_a_lost_scheduler_is_named(tmp_path, scheduler):
    process, address = scheduler
    audit = start_audit(tmp_path, address, "4")
    assert "Waiting" in audit.stderr.readline()
    process.kill()
    assert_ends_with(audit, f"lost the scheduler at {address}")
    assert not (tmp_path / "out.jsonl").exists()


def test_a_scheduler_that_never_answers_is_named(tmp_path):
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{ours.getsockname()[1]}"
        assert_ends_with(start_audit(tmp_path, address, "1"), f"no scheduler answered at {address}")
