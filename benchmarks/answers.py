"""The answers to time: read from a file, or generated. No two are the same, so no cache of results could help."""

import gzip
import json
import random
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Any

from benchmarks.audit_scale import generated_answers
from carnot_guard.conversation import read_conversation

Answer = tuple[str, str]
"""A prompt and its response."""


def sample(path: Path, count: int) -> list[dict[str, Any]]:
    """Distinct rows of JSON Lines, drawn from the whole file, which may be sorted by source."""
    with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8") as lines:
        rows = {(str(row["prompt"]), row["response"]): row for row in map(json.loads, lines)}
    return random.Random(0).sample(list(rows.values()), min(count, len(rows)))


def answers_in(path: Path, count: int) -> list[Answer]:
    """Carnot takes only a string as the prompt."""
    return [(read_conversation(row["prompt"]).question, row["response"]) for row in sample(path, count)]


def distinct(answers: Iterator[Answer], count: int) -> list[Answer]:
    return list(dict.fromkeys(islice(answers, 2 * count)))[:count]


def worked_solutions() -> Iterator[Answer]:
    """Four stories of three to seven steps, in three layouts. One in ten has a slip."""
    rng = random.Random(1)
    for shop in generated_answers():
        yield shop
        for story in (_wages, _journey, _shopping):
            question, steps, conclusion = story(rng)
            if rng.random() < 0.1:
                purpose, expression, value = steps[-1]
                steps[-1] = purpose, expression, value + 10
            yield question, f"{_laid_out(steps, rng)}\n\n{conclusion.format(steps[-1][2])}"


def direct_questions() -> Iterator[Answer]:
    """Bare calculations, in symbols and in words. One in five is answered wrongly."""
    rng = random.Random(2)
    while True:
        a, b, c = rng.randint(12, 9999), rng.randint(12, 999), rng.randint(2, 60)
        expression, value = rng.choice(
            [
                (f"{a} + {b}", a + b),
                (f"{a} minus {b}", a - b),
                (f"{a} * {b}", a * b),
                (f"{b} times {c}", b * c),
                (f"{a * c} / {c}", a),
                (f"{a} mod {c}", a % c),
                (f"{c}% of {b * 100}", b * c),
                (f"({a} - {b}) * {c} + {b}", (a - b) * c + b),
            ]
        )
        value += 10 * (rng.random() < 0.2)
        question = rng.choice(["What is {}?", "Calculate {}.", "Can you work out {} for me?"])
        reply = rng.choice(["{1}", "The answer is {1}.", "{0} = {1:,}", "Sure! {0} equals **{1:,}**. Anything else?"])
        yield question.format(expression), reply.format(expression, value)


_Step = tuple[str, str, int]
_Story = tuple[str, list[_Step], str]


def _laid_out(steps: list[_Step], rng: random.Random) -> str:
    layout, times = rng.choice(
        [
            ("Step {0}: Find {1}.\nSo {1} is {2} = {3}.", "x"),
            ("{0}. **Calculate {1}:**\n   \\[\n   {2} = {3}\n   \\]", "\\times"),
            ("Next we need {1}, which is {2} = <<{2}={3}>>{3}.", "*"),
        ]
    )
    lines = (layout.format(n, what, how.replace("*", times), value) for n, (what, how, value) in enumerate(steps, 1))
    return "\n\n".join(["To solve this problem, we can break it down into steps and take them in order.", *lines])


def _wages(rng: random.Random) -> _Story:
    rate, hours, extra, weeks = rng.randint(11, 60), rng.randint(20, 40), rng.randint(2, 12), rng.randint(2, 26)
    regular, overtime = rate * hours, 2 * rate * extra
    return (
        f"Priya earns ${rate} an hour for {hours} hours a week, and twice that for overtime. "
        f"She works {extra} hours of overtime every week. How much does she earn in {weeks} weeks?",
        [
            ("her regular weekly pay", f"{rate} * {hours}", regular),
            ("her hourly rate for overtime", f"2 * {rate}", 2 * rate),
            ("her weekly pay for overtime", f"{2 * rate} * {extra}", overtime),
            ("her total pay for one week", f"{regular} + {overtime}", regular + overtime),
            ("her pay over the whole period", f"{regular + overtime} * {weeks}", (regular + overtime) * weeks),
        ],
        "Therefore, Priya earns ${:,} in total.",
    )


def _journey(rng: random.Random) -> _Story:
    speed, hours, later, left = rng.randint(40, 110), rng.randint(2, 7), rng.randint(20, 190), rng.randint(15, 400)
    first = speed * hours
    return (
        f"A van must cover {first + later + left} km. It drives for {hours} hours at {speed} km per hour, "
        f"stops for lunch, and then drives another {later} km. How far does it still have to go?",
        [
            ("the distance covered before lunch", f"{speed} * {hours}", first),
            ("the distance covered so far", f"{first} + {later}", first + later),
            ("the distance that remains", f"{first + later + left} - {first + later}", left),
        ],
        "The final answer is $\\boxed{{{}}}$ km.",
    )


def _shopping(rng: random.Random) -> _Story:
    goods = rng.sample(["notebooks", "lamps", "chairs", "plants", "cables", "towels"], rng.randint(2, 5))
    basket = [(name, rng.randint(2, 12), rng.randint(3, 45)) for name in goods]
    costs = [count * price for _, count, price in basket]
    budget = (sum(costs) // 100 + 1) * 100
    bought = ", ".join(f"{count} {name} at ${price} each" for name, count, price in basket)
    return (
        f"Tomas has ${budget} to furnish an office. He buys {bought}. How much money does he have left?",
        [
            *((f"the cost of the {name}", f"{count} * {price}", count * price) for name, count, price in basket),
            ("the total that he spends", " + ".join(map(str, costs)), sum(costs)),
            ("the money left over", f"{budget} - {sum(costs)}", budget - sum(costs)),
        ],
        "So Tomas has **${}** left.",
    )
