import inspect
import json
import subprocess
import sys
from pathlib import Path

import pytest
from typer.main import get_command
from typer.testing import CliRunner

from carnot_guard.cli import app
from carnot_guard.pipeline import Judge

OWN_MODULE = """
def all_factual(question):
    return "factual"

nameless = lambda question: "factual"
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", sys.path.copy())
    Path("house_style.py").write_text(OWN_MODULE)
    Path("in.csv").write_text("prompt,response\n" + "Say hello,Hello.\n" * 700)


def run(*arguments):
    return CliRunner().invoke(app, arguments, catch_exceptions=False)


@pytest.mark.parametrize("command", ["check", "audit", "evaluate"])
def test_a_command_takes_every_option_of_verify(command):
    taken = {parameter.name for parameter in get_command(app).commands[command].params}
    assert taken >= inspect.signature(Judge).parameters.keys()


@pytest.mark.parametrize(
    ("options", "verdict"),
    [([], "skipped"), (["--skip", "none"], "unchecked"), (["--skip", "other,factual"], "skipped")],
)
def test_skip(options, verdict):
    assert run("check", "Who wrote Emma?", "Jane Austen.", *options).stdout.startswith(verdict)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--router", "absent:route"], "cannot load 'absent:route'"),
        (["--router", "house_style:absent"], "cannot load"),
        (["--router", "house_style"], "not a function"),
        (["--router", "house_style:nameless"], "defined with `def`"),
        (["--skip", "facts"], "skip must be"),
    ],
)
def test_a_bad_option_is_named(options, message):
    result = run("audit", "in.csv", "-o", "out.jsonl", *options)
    assert (result.exit_code, message in result.stderr) == (2, True)


def audited_by_workers(*options):
    command = [sys.executable, "-P", "-c", "from carnot_guard.cli import app; app()", "audit", "in.csv", "-o", "-"]
    done = subprocess.run([*command, "--workers", "2", *options], capture_output=True, check=True)
    return [json.loads(line) for line in done.stdout.splitlines()]


def test_a_router_in_the_current_folder_reaches_the_workers():
    assert [record["verdict"] for record in audited_by_workers("--router", "house_style:all_factual")] == [
        "skipped"
    ] * 700
