"""Bytes as a conversation, and what must hold of any verdict. The fuzzer and the seeded test share them."""

from carnot_guard.conversation import Conversation, Turn

# Each byte past ASCII stands for a piece of the grammar, which random bytes would take hours to spell.
PIECES = [
    *(
        " = ",
        " ≈ ",
        " × ",
        " ÷ ",
        " + ",
        " - ",
        "**",
        " x ",
        "½",
        "²",
        "√",
        "π",
        "€",
        "万",
        "\u202f",
        "−",
        "\ud800",
        "İ",
    ),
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
SEPARATOR = 0


def conversation_from(data):
    texts = [
        "".join(chr(byte) if byte < 128 else PIECES[(byte - 128) % len(PIECES)] for byte in part)
        for part in data.split(bytes([SEPARATOR]), 4)
    ]
    response, question, tool, earlier, reply = texts + [""] * (5 - len(texts))
    before = (Turn("user", earlier), Turn("assistant", reply)) if earlier else ()
    after = (Turn("tool", tool, f'calculator {{"expression": "{reply}"}}'),) if tool else ()
    return Conversation(question, before, after), response


def check_invariants(judge, conversation, response):
    result = judge.verify_or_raise(conversation, response)
    result.model_dump_json()
    assert all(0 <= start < end <= len(response) for start, end in (check.span for check in result.checks))
    assert result.verdict != "refuted" or not all(check.ok for check in result.checks)
    return result
