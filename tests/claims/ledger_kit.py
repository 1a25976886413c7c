"""Cases for the rules on totals, figures and prose. In a response, «right|wrong» marks the figure in question."""

import json
import re

from carnot_guard.conversation import read_conversation
from carnot_guard.pipeline import Judge

_JUDGE = Judge(skip=())
_CHOICE = re.compile(r"«([^»|]*)\|([^»]*)»")


def judge(prompt, response):
    return _JUDGE.verify_or_raise(read_conversation(prompt), response)


def faults(prompt, response):
    return [(check.claim, check.stated, check.expected) for check in judge(prompt, response).checks if not check.ok]


def right_and_wrong(prompt, template):
    return [judge(prompt, _CHOICE.sub(choice, template)) for choice in (r"\1", r"\2")]


def assert_checked(prompt, template):
    """The right figure is confirmed, and the wrong one is refuted where it stands. Returns the verdict on the right."""
    start = template.index("«")
    right, wrong = right_and_wrong(prompt, template)
    assert [check for check in right.checks if not check.ok] == []
    assert any(check.span[0] <= start < check.span[1] for check in right.checks)
    assert wrong.verdict == "refuted"
    assert any(check.span[0] <= start < check.span[1] for check in wrong.checks if not check.ok)
    return right.verdict


def table(*rows):
    lines = [f"| {row.replace(';', ' | ')} |" for row in rows]
    return "\n".join([lines[0], "|---" * (rows[0].count(";") + 1) + "|", *lines[1:]])


def with_tool(question, *results, name="run_sql", arguments=()):
    calls = [
        {"id": str(at), "function": {"name": name, "arguments": json.dumps(arguments[at] if arguments else {})}}
        for at in range(len(results))
    ]
    replies = [
        {"role": "tool", "tool_call_id": str(at), "content": result if isinstance(result, str) else json.dumps(result)}
        for at, result in enumerate(results)
    ]
    return [{"role": "user", "content": question}, {"role": "assistant", "content": "", "tool_calls": calls}, *replies]


def with_system(system, question):
    return [("system", system), ("user", question)]


def chat(*turns):
    return [(("user", "assistant")[at % 2], turn) for at, turn in enumerate(turns)]
