"""`carnot-guard demo`, offline."""

import logging

import pytest
from typer.testing import CliRunner

from carnot_guard.cli import app


@pytest.fixture
def demo(caplog):
    caplog.set_level(logging.NOTSET, "carnot_guard")  # so that the level the demo sets is undone
    return lambda *arguments: CliRunner().invoke(app, ["demo", *arguments])


def test_it_shows_a_catch_a_fix_a_retry_and_a_skip(demo):
    result = demo()
    lines = [line.split() for line in result.output.splitlines() if line]
    assert (result.exit_code, lines[0][:2]) == (0, ["Model:", "scripted."])
    assert [line[1] for line in lines if line[0] == "guard"] == ["refuted:"] * 3 + ["verified:", "skipped:"]
    assert [line[-1] for line in lines if line[0] == "fixed"] == ["1,495.00", "1,495.00", "17,940.00"]
    assert [line[1] for line in lines if line[0] == "result"] == ["VerificationError:", "46", "The", "Jane"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--base-url", "http://127.0.0.1"], "needs --model"),
        (["--model", "nosuch:model"], "cannot set up nosuch:model"),
    ],
)
def test_usage_errors(demo, arguments, message):
    result = demo(*arguments)
    assert (result.exit_code, message in result.output) == (2, True)
