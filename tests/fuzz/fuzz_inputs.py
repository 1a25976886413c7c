"""Random exchanges: the tests' own cases, mutated. Random characters would take hours to spell a calculation."""

import ast
import json
import re
from functools import cache
from pathlib import Path

from carnot_guard.conversation import Conversation, Turn

PIECES = [
    *(" = ", " ≈ ", " × ", " ÷ ", " + ", " - ", "**", " x ", "½", "²", "√", "π", "€", "万", "\u202f", "\ud800", "İ"),
    *"0123456789 ()[]{}<>=+-−*/^.,;:!?%$_`'\"\n\r\t\0\u200b٣５",
    *("\\frac{", "}{", "\\sqrt", "\\boxed{", "\\text{", "\\times ", "\\log_", "\\lfloor ", "\\\\", "\\(", "\\binom{"),
    *("<think>", "</think>", "<answer>", "</answer>", "<<", ">>", "```", "```json\n", "#### ", "The answer is "),
    *("What is ", "Calculate ", " is ", " of ", " off ", " and ", " by ", " to the power of ", " remainder ", " mod "),
    *("sum of ", "average of ", "difference between ", "subtract ", " from ", "gcd(", "lcm ", "sin(", "tan ", "ln "),
    *("square root of ", " divided by ", " percent", " million", " dozen", "twenty", " hundred", " thirds", "half "),
    *(" hours", " minutes", " kg", " cents", " per ", " each", " at $", "0", "12", "1,200", "3.50", "1.234,5", "1e9"),
    *("99999999999999999999", "1e-400", "1e400", "0.00", "10%", "$45.00", "10:45", "2024-05-18", "A = ", "written as "),
    *("\n| Item | Qty | Price | Amount |\n|---|---|---|---|\n", "| ", " |\n", "Total", "Subtotal", "Tax", "Discount"),
    *("\n- ", ": ", '{"items": [', '{"amount": ', '"quantity": ', '"total": ', '"answer": ', "}, ", "]", "net_pay"),
    *("What is the total?", "How many ", "Now double that.", "Are you sure?", "rose from ", " to ", "an increase of "),
    *(" comes to ", " in total", "binary ", "Wait, ", " nearest ", " decimal places", " significant figures", "split "),
]
NUMBERS = ["0", "0.00", "-0", "1", "-1", "100", "2024", "1e308", "1e-320", "9" * 25, "9" * 400, f"0.{'0' * 400}1", "½"]

_NUMBER = re.compile(r"\d[\d,]*(?:\.\d+)?")
_CHOICE = re.compile(r"«([^»|]*)\|([^»]*)»")


@cache
def seeds():
    """The strings of each tuple in the tests of the core that has a digit. The last one is taken as the response."""
    folders = [Path(__file__).parents[1] / name for name in ("reading", "claims", "judging", "tracing")]
    trees = [ast.parse(path.read_text()) for folder in folders for path in sorted(folder.glob("test_*.py"))]
    rows = [_strings(node) for tree in trees for node in ast.walk(tree) if isinstance(node, ast.Tuple)]
    return [row for row in rows if any(map(_NUMBER.search, row))]


def _strings(row):
    texts = [cell.value for cell in row.elts if isinstance(cell, ast.Constant) and isinstance(cell.value, str)]
    return [text for text in texts if " " in text][:2]


def mutated(rng, text):
    text = _CHOICE.sub(rng.choice([r"\1", r"\2"]), text)
    for _ in range(rng.choice([0, 0, 1, 1, 2, 3, 8])):
        start = rng.randint(0, len(text))
        end = start + rng.choice([0, 0, 1, 3, 12])
        new = rng.choice([rng.choice(PIECES), rng.choice(PIECES), "", text[start:end] * 3, rng.choice(seeds())[-1]])
        if (number := _NUMBER.search(text, start)) and rng.random() < 0.4:
            (start, end), new = number.span(), another_number(rng, text)
        text = text[:start] + new + text[end:]
    return text


def another_number(rng, text):
    """One of the text's own, perhaps with a slip in its last digit, or an awkward one."""
    own = rng.choice(_NUMBER.findall(text) or NUMBERS)
    return rng.choice([own, own, own[:-1] + rng.choice("0123456789"), rng.choice(NUMBERS)])


def odd_source(rng, response):
    """A table of figures like the response's, in one of the formats that tools return, and perhaps damaged."""
    words = re.findall(r"[^\W\d]{3,}", response) + "total amount price qty rate id year".split()
    heads = rng.choices(words, k=rng.randint(1, 4))
    rows = [[rng.choice(words), *(another_number(rng, response) for _ in heads[1:])] for _ in range(rng.randint(0, 5))]
    records = [dict(zip(heads, row, strict=True)) for row in rows]
    formats = [
        re.sub(r'"([\d.]+)"', r"\1", json.dumps({"items": records})),
        repr(records),
        *("\n".join(map(mark.join, [heads, *rows])) for mark in (",", ";", "\t", "   ")),
        "(in thousands)\n" + "".join(f"| {' | '.join(row)} |\n" for row in [heads, ["---"] * len(heads), *rows]),
        "<table>" + "".join(f"<tr><td>{'</td><td>'.join(row)}</td></tr>" for row in [heads, *rows]) + "</table>",
        "".join(f"{key}: {value}\n" for record in records for key, value in record.items()),
        rng.choice(seeds())[-1],
    ]
    return mutated(rng, rng.choice(formats))


def random_exchange(rng):
    row = rng.choice(seeds())
    question = mutated(rng, row[0] if len(row) == 2 else rng.choice(seeds())[0])
    response = mutated(rng, row[-1])
    if rng.random() < 0.3:  # A later step that uses an earlier figure gives `fix` something to carry through.
        figure = another_number(rng, response)
        response += rng.choice([f"\n{figure} × 1 = {figure}", f" The answer is {figure}.", f"\nTotal: {figure}"])
    source = odd_source(rng, response)
    conversations = [
        Conversation(question),
        Conversation(question),
        Conversation(f"{source}\n\n{question}"),
        Conversation(question, before=(Turn("system", source),)),
        Conversation(question, before=(Turn("user", rng.choice(seeds())[0]), Turn("assistant", source))),
        Conversation(question, after=(Turn("tool", source, "run_sql {}"),)),
        Conversation(question, after=(Turn("tool", source, f"calculator {json.dumps({'expression': question})}"),)),
    ]
    return rng.choice(conversations), response
