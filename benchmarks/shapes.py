"""Ordinary and awkward texts of any size. Each shape is a function from a count of characters to a text that long."""

import json
from collections.abc import Callable
from itertools import count

Shape = Callable[[int], str]

_WIDE_ROWS = [("Item", "Cost"), ("---", "---"), ("a", "10"), ("b", "20"), ("Total", "30")]


def pieces(piece: Callable[[int], str], head: str = "", tail: str = "") -> Shape:
    """Whole pieces, numbered from 1,000 so that they differ, between a head and a tail."""

    def text(size: int) -> str:
        parts, length = [head], len(head) + len(tail)
        for number in count(1000):
            if length >= size:
                break
            parts.append(piece(number))
            length += len(parts[-1])
        return "".join(parts) + tail

    return text


def run(unit: str, head: str = "", tail: str = "") -> Shape:
    return lambda size: head + unit * (size // len(unit)) + tail


def _record(n: int) -> str:
    return json.dumps({"item": f"part {n}", "quantity": n % 9 + 1, "price": n, "amount": (n % 9 + 1) * n}) + ", "


prose = pieces(
    lambda n: (
        f"Section {n}. The warehouse in district {n % 97} shipped {n % 811} parcels in March, at ${n % 53}.50 each. "
        "Returns are accepted within the period that the contract sets, and the carrier bears the cost.\n\n"
    )
)

SHAPES: dict[str, Shape] = {
    "prose with figures": prose,
    "prose without figures": run("The committee met again, and nothing of note was decided. "),
    "Chinese prose": pieces(lambda n: f"仓库发出了{n}个包裹，每个５元，共计{5 * n}元。"),
    "true equations": pieces(lambda n: f"{n} + 17 = {n + 17}\n"),
    "false equations": pieces(lambda n: f"{n} + 17 = {n + 18}\n"),
    "one false equation, repeated": run("12 * 4 = 58\n"),
    "equations on one line": pieces(lambda n: f"then {n} × 3 = {3 * n}, and "),
    "equations in words": pieces(lambda n: f"Twenty plus {n} is {n + 21}. "),
    "LaTeX equations": pieces(lambda n: f"\\[ \\frac{{{2 * n}}}{{2}} \\times 3 = {3 * n} \\]\n"),
    "named quantities": pieces(lambda n: f"x{n + 1} = x{n} + 1 = {n + 1}\n", "x1000 = 1000\n"),
    "percentage changes": pieces(lambda n: f"Sales rose 10% from ${10 * n} to ${11 * n}. "),
    "roots and powers": pieces(lambda n: f"sqrt({n}) + 1.05^{n % 50} ≈ 40.1\n"),
    "huge powers": pieces(lambda n: f"{n}^4000 = 1\n"),
    "fragments of equations": run("n×1.5%/3-2=m.5="),
    "one long sum": pieces(lambda n: f"{n} + ", tail="1 = 5"),
    "one long product": pieces(lambda n: f"{n} * ", tail="1 = 5"),
    "one long sum of fractions": pieces(lambda n: f"1/{n} + ", tail="1 = 5"),
    "one long chain": pieces(lambda n: f"{n} - {n - 5} = ", tail="5"),
    "a sum down the page": pieces(lambda n: f"+ {n}\n", "  1\n", "-----\n= 5"),
    "table with a total": pieces(
        lambda n: f"| part {n} | 2 | ${n}.00 | ${2 * n}.00 |\n",
        "| Item | Qty | Price | Amount |\n|---|---|---|---|\n",
        "| Total | | | $5.00 |\n",
    ),
    "wide table": lambda size: "\n".join(f"| {a} |" + f" {b} |" * (size // 24) for a, b in _WIDE_ROWS),
    "many small tables": pieces(
        lambda n: f"| Item | Cost |\n|---|---|\n| a | {n} |\n| b | 1 |\n| Total | {n + 1} |\n\n"
    ),
    "CSV": pieces(lambda n: f"part {n},{n % 9},{n}.25\n", "item,quantity,amount\n"),
    "list with a total": pieces(lambda n: f"- Part {n}: ${n}.50\n", tail="Total: $5.00"),
    "list with subtotals": pieces(lambda n: f"- Rent: ${n}\n- Food: $20\nSubtotal: ${n + 20}\n", tail="Total: $5"),
    "list of totals": pieces(lambda n: f"Total: {n}\n"),
    "numbers and commas": pieces(lambda n: f"{n}, ", "The mean of ", "and 1 is 5."),
    "JSON invoice": pieces(_record, '{"items": [', '{"item": "fee", "amount": 1}], "total": 5}'),
    "JSON numbers": pieces(lambda n: f"{n}, ", '{"values": [', '1], "sum": 5}'),
    "unclosed JSON": run('{"a": [1, '),
    "code": pieces(lambda n: f"x = f({n}) * 2  # == {n}\n", "```python\n", "```"),
    "questions": pieces(lambda n: f"What is {n} + 17? "),
    "number words": run("one hundred and twenty-three thousand "),
    "dates and times": pieces(lambda n: f"2024-03-{n % 28 + 1:02} 10:{n % 60:02} - 11:30, "),
    "opening brackets": run("(", tail="1 + 1 = 2"),
    "closing brackets": run(")", "1 + 1", " = 2"),
    "bracketed sums": run("(1 + 2)", tail=" = 3"),
    "sums nested 90 deep": run("(" * 90 + "1" + " + 1)" * 90 + " = 91\n"),
    "square brackets": run("[", tail="1"),
    "braces": run("{", tail="1"),
    "dollars": run("$"),
    "dollar amounts": run("$1 "),
    "backslashes": run("\\"),
    "unclosed `\\(`": run("\\( 1 "),
    "unclosed `\\frac`": run("\\frac{1}{"),
    "unclosed `\\boxed`": run("\\boxed{1 "),
    "unclosed `\\text`": run("\\text{a 1 "),
    "digits": run("7"),
    "digits and commas": run(",000", "1"),
    "digits and dots": run("1."),
    "digits and spaces": run(" 000", "1"),
    "long numbers": run("7" * 900 + " + 1 = 5\n"),
    "superscripts": run("²", "2", " = 4"),
    "minus signs": run("-", tail="1 = 1"),
    "equals signs": run("= ", "1 ", "1"),
    "percent signs": run("%", "5", " = 1"),
    "asterisks": run("*", "1 ", " 1 = 1"),
    "pipes": run("|"),
    "backticks": run("`1 "),
    "code fences": run("```\n1 + 1 = 3\n"),
    "quotes": run('"'),
    "quoted equations": run('"1 + 1 = 3" '),
    "unclosed quotes": run("“1 + 1 = 3 "),
    "escaped quotes in a record": run("\\'", "{'total': 47, 'note': "),
    "spaces": run(" ", "1 +", "1 = 2"),
    "blank lines": run("\n", "1 + 1 = 2", "2"),
    "one long word": run("a", tail=" 1"),
    "emoji and invisible marks": run("1\u200b🙂\u0301"),
    "“answer is”": run("the answer is "),
    "“answer is” with numbers": pieces(lambda n: f"The answer is {n}. "),
    "corrections": pieces(lambda n: f"{n} + 1 = {n}. Wait, that is wrong. "),
    "`####` markers": run("#### 5\n"),
    "think tags": run("<think>1 + 1 = 3</think>", tail="The answer is 75."),
    "unclosed think tags": run("<think>1 "),
    "unclosed `<<`": run("<<1+1="),
}
