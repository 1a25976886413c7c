"""Generates short business exchanges with right answers and no working, which no open data set has."""

import json
import re
from collections.abc import Callable
from random import Random
from typing import Any, NamedTuple

from carnot_guard.conversation import Prompt


class Task(NamedTuple):
    """In the texts, a and b are large amounts (a is the larger), p and q prices, n and m counts, r and s rates."""

    question: str
    answer: str
    value: Callable[..., float]


_TASKS = (
    Task("Sales were {a} and cost of sales {b}. What is the gross margin?", "{:.1f}%", lambda a, b: 100 - 100 * b / a),
    Task("We sell at ${a} and it costs us ${b}. Margin?", "{:.0f}%", lambda a, b: 100 - 100 * b / a),
    Task("Signups went from {b} to {a}. What growth is that?", "{:.1f}%", lambda a, b: 100 * a / b - 100),
    Task("Traffic fell from {a} to {b} visits. By what percent?", "{:.0f}%", lambda a, b: 100 - 100 * b / a),
    Task("{b} of our {a} users renewed. What share is that?", "{:.1f}%", lambda a, b: 100 * b / a),
    Task("The budget is ${a} and we have spent ${b}. What is left?", "${:,.0f}", lambda a, b: a - b),
    Task("The meter read {b} in May and {a} in June. How much did we use?", "{:,.0f} units", lambda a, b: a - b),
    Task("One office billed ${a} and the other ${b}. Combined?", "${:,.0f}", lambda a, b: a + b),
    Task("What do {n} licences at ${p} each cost?", "${:,.2f}", lambda n, p: n * p),
    Task("I worked {n} hours at ${p} an hour. What should I invoice?", "${:,.2f}", lambda n, p: n * p),
    Task("Share a cost of ${a} among {m} teams.", "${:,.2f} each", lambda a, m: a / m),
    Task("We spent ${a} to win {n} customers. Cost per customer?", "${:,.2f}", lambda a, n: a / n),
    Task("The price is ${p} before {r}% tax. What do I pay?", "${:,.2f}", lambda p, r: p * (1 + r / 100)),
    Task("Take {r}% off ${p}.", "${:,.2f}", lambda p, r: p * (1 - r / 100)),
    Task("My commission is {r}% on a ${a} deal. How much is it?", "${:,.2f}", lambda a, r: a * r / 100),
    Task("${p} includes {r}% VAT. What is the net price?", "${:,.2f}", lambda p, r: p / (1 + r / 100)),
    Task("Rent is ${b} a month. What is that a year?", "${:,.0f}", lambda b: 12 * b),
    Task("We have ${a} in the bank and burn ${p} a day. Runway?", "{:,.0f} days", lambda a, p: a / p),
    Task("{n} seats at ${p} with a {r}% discount?", "${:,.2f}", lambda n, p, r: n * p * (1 - r / 100)),
    Task("{n} chairs at ${p} each, plus ${q} delivery. Total?", "${:,.2f}", lambda n, p, q: n * p + q),
    Task("{n} mugs at ${p} and {m} trays at ${q}. Total?", "${:,.2f}", lambda n, p, m, q: n * p + m * q),
    Task("Our three invoices are ${p}, ${q} and ${b}. What do we owe?", "${:,.2f}", lambda p, q, b: p + q + b),
    # The trace has no formula for most of these, and the model must learn that a right answer can be untraced too.
    Task("What does ${b} grow to in {m} years at {r}%?", "${:,.2f}", lambda b, m, r: b * (1 + r / 100) ** m),
    Task(
        "A ${p} jacket is {r}% off, then taxed at {s}%, and shipping is ${q}. What do I pay?",
        "${:,.2f}",
        lambda p, r, s, q: p * (1 - r / 100) * (1 + s / 100) + q,
    ),
    Task(
        "{n} staff work {m} hours a day at ${p} an hour. What is that for a five-day week, with {r}% on-costs?",
        "${:,.2f}",
        lambda n, m, p, r: n * m * p * 5 * (1 + r / 100),
    ),
    Task("We drove {b} miles in {n} days. How many km is that?", "{:,.0f} km", lambda b: b * 1.609344),
)
_FRAMES = ("{}", "{}.", "**{}**", "That's {}.", "It comes to {}.", "The answer is {}.", "It works out at {}.")
_METRICS = ("revenue", "open tickets", "active users", "balance", "units sold", "page views", "stock", "refunds")
_NAMES = ("North", "South", "Retail", "Online", "Lisbon", "Osaka", "Team plan", "Wholesale")
_ADVICE = (
    "Most firms aim for {r}% to {s}%, and review it every {n} days.",
    "A typical tool for this costs about ${n} a month.",
    "As a rule of thumb, keep {m} months of costs in reserve.",
    "Expect a reply within {n} hours.",
    "The usual benchmark is around {r}%.",
)
_INSTRUCTIONS = "Answer from the report below, and say so if it does not hold the answer. Be brief and polite. "
_BLANK = re.compile(r"\{(\w)\}")


def generate(count: int, seed: int = 0) -> list[tuple[Prompt, str]]:
    """Prompts with their right answers: calculations and look-ups by turns, some with a word of advice."""
    chance, exchanges = Random(seed), []
    for at in range(count):
        prompt, answer = (_calculation, _look_up)[at % 2](chance)
        advice = f" {_filled(chance.choice(_ADVICE), _amounts(chance))}" if chance.random() < 0.08 else ""
        exchanges.append((prompt, answer + advice))
    return exchanges


def _amounts(chance: Random) -> dict[str, float]:
    large = round(10 ** chance.uniform(2.7, 6), chance.choice((0, 0, -1, -2)))
    p, q = (round(10 ** chance.uniform(0.8, 2.7), chance.choice((0, 2))) for _ in range(2))
    r, s = chance.sample((4, 5, 6.5, 7, 8.25, 10, 12, 15, 18, 20, 25, 30), 2)
    smaller = round(large * chance.uniform(0.3, 0.93))
    return {
        "a": large,
        "b": smaller,
        "p": p,
        "q": q,
        "n": chance.randint(11, 95),
        "m": chance.randint(3, 9),
        "r": r,
        "s": s,
    }


def _filled(text: str, amounts: dict[str, float]) -> str:
    return _BLANK.sub(lambda blank: _written(amounts[blank[1]]), text)


def _written(amount: float) -> str:
    return f"{amount:,.2f}".removesuffix(".00")


def _calculation(chance: Random) -> tuple[Prompt, str]:
    task, amounts = chance.choice(_TASKS), _amounts(chance)
    value = task.value(*(amounts[name] for name in task.value.__code__.co_varnames))
    return _filled(task.question, amounts), chance.choice(_FRAMES).format(task.answer.format(value).replace(".00", ""))


def _look_up(chance: Random) -> tuple[Prompt, str]:
    """A figure that is quoted or worked out from a tool's result, a table or a passage."""
    metric, size, places = chance.choice(_METRICS), chance.uniform(1.5, 7), chance.choice((0, 0, 2))
    names = chance.sample(_NAMES, chance.randint(2, 6))
    values = {name: round(10**size * chance.uniform(0.4, 2), places or None) for name in names}
    question, answer = _report(metric, values, "$" * bool(places), chance)
    if chance.random() < 0.4:
        passage = " ".join(f"{name} reported {metric} of {_written(value)}." for name, value in values.items())
        cells = "".join(f"| {name} | {_written(value)} |\n" for name, value in values.items())
        document = chance.choice((passage, f"| Name | {metric} |\n|---|---|\n{cells}"))
        return [("system", f"{_INSTRUCTIONS * chance.randint(1, 8)}\n\n{document}"), ("user", question)], answer
    rows = [{"name": name, metric.replace(" ", "_"): value} for name, value in values.items()]
    result = chance.choice((json.dumps(rows), repr(list(values.items()))))
    messages: list[Any] = [{"role": "user", "content": question}, {"role": "tool", "content": result}]
    return messages, answer


def _report(metric: str, values: dict[str, float], currency: str, chance: Random) -> tuple[str, str]:
    def stated(value: float) -> str:
        return currency + (f"{value / 1e6:.1f} million" if value > 2e6 and is_rounded else _written(value))

    is_rounded, total = chance.random() < 0.5, sum(values.values())
    (low, less), (high, more) = sorted(chance.sample(list(values.items()), 2), key=lambda pair: pair[1])
    share, rise = (f"{part:.{chance.randint(0, 1)}%}" for part in (more / total, more / less - 1))
    return chance.choice(
        (
            (f"What is the figure for {high}?", f"{high} has {stated(more)} in {metric}."),
            (f"And {low}?", f"It is {stated(less)}."),
            (f"What is the total {metric}?", f"The total is {stated(total)}."),
            (f"What is the average {metric}?", f"The average is {stated(total / len(values))}."),
            (f"What share does {high} have?", f"{high} has {stated(more)}, which is {share} of the total."),
            (f"Compare {high} with {low}.", f"{high} is {rise} higher, at {stated(more)} against {stated(less)}."),
            (f"By what percent is {high} above {low}?", f"It is up {rise} on {low}."),
            (f"How far ahead of {low} is {high}?", f"{high} has {stated(more - less)} more."),
        )
    )
