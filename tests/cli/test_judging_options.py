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
from carnot_guard import Mistake

def refund_cap(reply):
    return [Mistake(figure, "The refund", "at most 100") for figure in reply.figures if figure.value > 100]

def all_factual(question):
    return "factual"

nameless = lambda question: "factual"
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", sys.path.copy())
    Path("house_style.py").write_text(OWN_MODULE)
    Path("in.csv").write_text("prompt,response\n" + "What do I get back for my 2 items?,Your refund is $250.\n" * 700)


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
        (["--disable", "absent"], "no rule called 'absent'"),
        (["--source", "absent.txt"], "absent.txt: No such file"),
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


def test_a_rule_in_the_current_folder_reaches_the_workers():
    records = audited_by_workers("--rule", "house_style:refund_cap")
    assert [record["false_by_rule"] for record in records] == [{"refund_cap": 1}] * 700


def test_a_rule_can_be_disabled():
    arguments = ["check", "What is my refund on 2 items?", "It is $250.", "--rule", "house_style:refund_cap"]
    assert run(*arguments).stdout.startswith("refuted")
    assert not run(*arguments, "--disable", "refund_cap").stdout.startswith("refuted")


def test_check_shows_where_each_figure_came_from():
    Path("prices.txt").write_text("Seat price: $49")
    response = "The seat price is $49, so 3 × $49 = $147. Shipping is $18.35."
    result = run("check", "What do 3 seats cost?", response, "--source", "prices.txt", "--require-sources")
    figures = [" ".join(line.split()) for line in result.stdout.partition("Figures:\n")[2].splitlines()]
    assert (result.exit_code, result.stdout.split()[0]) == (1, "suspect")
    assert figures[0].startswith("49 quoted from sources[0]")
    assert figures[-2].startswith("147 computed = 3")
    assert figures[-1].startswith("18.35 untraced")


def test_a_rows_own_sources_are_used_and_replayed():
    row = {"prompt": "How much is a seat?", "response": "A seat costs $49.50.", "correct": True}
    Path("in.json").write_text(
        json.dumps([row | {"sources": ["Seat price: $49.50"]}, row | {"sources": ["Seat: $12"]}])
    )
    run("audit", "in.json", "-o", "log", "--require-sources", "--include-conversation")
    replayed = run("audit", "log", "-o", "-", "--require-sources").stdout
    for log in (Path("log").read_text(), replayed):
        assert [json.loads(line)["verdict"] for line in log.splitlines()] == ["plausible", "suspect"]
    figures = json.loads(run("evaluate", "in.json", "--require-sources", "--json").stdout)
    assert figures["guard"]["false_alarm_rate"]["value"] == 0.5
