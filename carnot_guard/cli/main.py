"""The commands, gathered into one program."""

import typer

from carnot_guard.cli.audit import audit
from carnot_guard.cli.check import check
from carnot_guard.cli.demo import demo
from carnot_guard.cli.errors import with_usage_errors
from carnot_guard.cli.evaluate import evaluate
from carnot_guard.cli.inspect import inspect
from carnot_guard.cli.report import report
from carnot_guard.cli.train import train

app = typer.Typer(
    help="A guardrail for the figures in an LLM's answers.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)

# A response such as "-5" is an argument, not an option.
app.command(context_settings={"ignore_unknown_options": True})(with_usage_errors(check))
for command in (audit, report, demo, train, evaluate, inspect):
    app.command()(with_usage_errors(command))
