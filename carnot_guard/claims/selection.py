"""The rules that a guard runs: ours, less those turned off, and the user's own."""

from collections.abc import Callable, Collection, Iterable, Iterator
from functools import partial

from carnot_guard.claims.catalogue import RULES
from carnot_guard.claims.claim import Finding
from carnot_guard.claims.rule import Rule, Rules
from carnot_guard.exchange import Exchange
from carnot_guard.rules import Mistake, Reply

UserRule = Callable[[Reply], Iterable[Mistake] | None]


def rules_for(added: Iterable[UserRule], disabled: Collection[str]) -> Rules:
    if isinstance(disabled, str):
        raise ValueError(f"disable must be a list of rule names, not {disabled!r}")
    rules = [*RULES, *map(_rule_of, [added] if callable(added) else added)]
    if unknown := set(disabled) - {rule.name for rule in rules}:
        names = ", ".join(dict.fromkeys(rule.name for rule in rules))
        raise ValueError(
            f"disable names no rule called {', '.join(sorted(map(repr, unknown)))}. The rules are: {names}"
        )
    return Rules(rule for rule in rules if rule.name not in disabled)


def _rule_of(function: UserRule) -> Rule:
    if not callable(function):
        raise TypeError(f"each of rules must be a function of a reply, not {type(function).__name__}")
    name = getattr(function, "__name__", type(function).__name__)
    return Rule(name, partial(_findings, function), least_numbers=0)


def _findings(function: UserRule, exchange: Exchange) -> Iterator[Finding]:
    for figure, claim, expected in function(Reply(exchange)) or ():
        start = figure.span[0] - exchange.response.endswith(figure.unit, 0, figure.span[0]) * len(figure.unit)
        corrected = figure.in_its_style(expected)
        yield Finding(figure.span, False, claim, str(expected), corrected, start=start, overrules=True)
