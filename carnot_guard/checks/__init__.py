"""The exact checks. Each kind of claim is one rule: a function from a `Case` to its `Finding`s."""

from collections.abc import Callable, Iterable

from carnot_guard import limits
from carnot_guard.checks.case import Case, Finding
from carnot_guard.checks.mentions import is_mention
from carnot_guard.checks.rules.answers import asked_values
from carnot_guard.checks.rules.column_method import column_method
from carnot_guard.checks.rules.equations import calculator_notes, equations, remainders
from carnot_guard.checks.rules.names import named_values, rewritings
from carnot_guard.checks.rules.prose import prose
from carnot_guard.checks.rules.reports import copied_results, reported_values
from carnot_guard.checks.rules.result_first import bracketed_working, factorisations
from carnot_guard.checks.rules.totals import totals

Rule = Callable[[Case], Iterable[Finding]]

ANSWER_RULES: tuple[Rule, ...] = (asked_values, reported_values, copied_results)
"""These hold a value in the response against the prompt."""

WORKING_RULES: tuple[Rule, ...] = (
    equations,
    remainders,
    calculator_notes,
    bracketed_working,
    factorisations,
    column_method,
    named_values,
    rewritings,
    totals,
    prose,
)
"""These hold the response's numbers against one another, so they are skipped where it has only one."""


def run_checks(case: Case, findings: list[Finding]) -> None:
    """Adds to `findings` as it goes, so that those made before the budget runs out are kept."""
    judged: set[int] = set()
    false = 0
    kinds = case.text.kinds
    shows_working = case.chains or kinds.count("n") > 1 or "N" in kinds or "h" in kinds
    for rule in ANSWER_RULES + WORKING_RULES if shows_working else ANSWER_RULES:
        for finding in rule(case):
            # One finding for each stated value. The answer rules run first, as a true step can be a wrong answer.
            if finding.first not in judged and (finding.ok or not is_mention(case, finding)):
                judged.add(finding.first)
                findings.append(finding)
                false += not finding.ok
                if false == limits.FALSE_CLAIMS:
                    return
