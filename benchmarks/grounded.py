"""Answers over documents and tool results, with their labels and planted slips: read from a file, or generated."""

import json
import random
from collections.abc import Iterator
from typing import Any, NamedTuple

from carnot_guard.conversation import Prompt, read_conversation


class Grounded(NamedTuple):
    prompt: Prompt
    response: str
    is_correct: bool
    slips: list[str]
    """Copies of the response, each with one figure made wrong."""

    @classmethod
    def of(cls, row: dict[str, Any]) -> "Grounded":
        text = row["response"]
        slips = [text[: slip["span"][0]] + slip["text"] + text[slip["span"][1] :] for slip in row.get("slips", [])]
        return cls(row["prompt"], text, row.get("correct") is True, slips)

    def texts(self) -> list[str]:
        """The question and then every other turn, for the checkers that take no messages."""
        conversation = read_conversation(self.prompt)
        return [conversation.question, *(turn.text for turn in conversation.before + conversation.after)]


def after_tool(question: str, result: object, call_id: str = "1") -> list[dict[str, Any]]:
    call = {"id": call_id, "type": "function", "function": {"name": "run_sql", "arguments": "{}"}}
    return [
        {"role": "user", "content": question},
        {"role": "assistant", "content": "", "tool_calls": [call]},
        {"role": "tool", "tool_call_id": call_id, "content": json.dumps(result)},
    ]


def sales(rng: random.Random, count: int) -> list[dict[str, Any]]:
    stores = rng.sample(range(100, 1000), count)
    return [{"store": f"S{n}", "orders": rng.randint(120, 990), "revenue": rng.randint(10_000, 99_999)} for n in stores]


def sales_reports() -> Iterator[Grounded]:
    """Each quotes two figures from a tool or a document. Half work out a third. A slip changes a second digit."""
    rng = random.Random(3)
    while True:
        rows = sales(rng, rng.randint(3, 12))
        best = max(rows, key=lambda row: row["revenue"])
        question, document = "How did the stores do?", "Store {store} took {orders} orders, worth ${revenue:,}."
        retrieved = [("system", "\n".join(document.format(**row) for row in rows)), ("user", question)]
        text = f"Store {best['store']} led, with ${{:,}} in revenue from {{:,}} orders."
        values = [best["revenue"], best["orders"]]
        if rng.random() < 0.5:
            text += " Total revenue was ${:,}."
            values.append(sum(row["revenue"] for row in rows))
        slipped, at = values.copy(), rng.randrange(len(values))
        slipped[at] += 10 ** (len(str(values[at])) - 2)
        prompt = rng.choice([retrieved, after_tool(question, rows)])
        yield Grounded(prompt, text.format(*values), True, [text.format(*slipped)])
