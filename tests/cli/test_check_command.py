import json
import subprocess
import sys

import pytest
from typer.testing import CliRunner

from carnot_guard import Check, Verification, verify
from carnot_guard.cli import app
from carnot_guard.cli.check import excerpt

QUESTION = "What is 47 + 28?"


def check(*arguments, **options):
    return CliRunner().invoke(app, ["check", *arguments], catch_exceptions=False, **options)


@pytest.mark.parametrize(
    ("arguments", "status", "start"),
    [
        ([QUESTION, "75"], 0, "verified"),
        ([QUESTION, "76"], 1, "refuted"),
        (["What is 3 - 8?", "-5"], 0, "verified"),
        (["What is 1,5 + 1?", "2,5", "--decimal-mark", ","], 0, "verified"),
        (["Who wrote Emma?", "Jane Austen."], 0, "skipped"),
        ([QUESTION], 2, ""),
        ([QUESTION, "--jsn"], 2, ""),
        ([QUESTION, "--modle=x"], 2, ""),
        ([QUESTION, "75", "--jsn"], 2, ""),
        ([QUESTION, "75", "--threshold", "nan"], 2, ""),
        ([QUESTION, "75", "--model", "./no/such/folder"], 2, ""),
    ],
)
def test_exit_status(arguments, status, start):
    result = check(*arguments)
    assert (result.exit_code, result.stdout.partition(" ")[0]) == (status, start)


def test_a_caret_stands_under_the_false_claim():
    output = check(QUESTION, "-", input="Let me see.\nThe answer is 76.\n").stdout
    assert "  The answer is 76.\n                ^^ should be 75\n" in output


def test_json():
    result = check(QUESTION, "It is 76.", "--json")
    assert (result.exit_code, Verification(**json.loads(result.stdout))) == (1, verify(QUESTION, "It is 76."))


@pytest.mark.parametrize(
    ("response", "line", "indent"),
    [
        ("a\r\nb\t76\r\nc", "b 76", 2),
        ("答案是76。", "答案是76。", 6),
        ("\x1b[2J\u202e76", "\\x1b[2J\\u202e76", 13),
        ("x" * 500 + "76" + "y" * 500, "..." + "x" * 48 + "76" + "y" * 24 + "...", 51),
    ],
    ids=["tab", "wide", "controls", "long"],
)
def test_carets_line_up(response, line, indent):
    start = response.index("76")
    claim = Check(ok=False, claim="47 + 28", stated="76", expected="75", span=(start, start + 2))
    assert excerpt(response, claim) == (line, " " * indent + "^^ should be 75")


@pytest.mark.parametrize(
    ("arguments", "status", "text"), [(["check", QUESTION, "75"], 0, "verified"), (["report", "log"], 2, '".[audit]"')]
)
def test_without_extras(arguments, status, text):
    script = """import sys
sys.modules.update(dict.fromkeys("duckdb jinja2 distributed scipy matplotlib langchain opentelemetry".split()))
from carnot_guard.cli import app
app()"""
    result = subprocess.run([sys.executable, "-c", script, *arguments], capture_output=True, text=True)
    assert result.returncode == status
    assert text in result.stdout + result.stderr
