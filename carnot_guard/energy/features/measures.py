"""The signs of each group, and their amounts."""

from math import log10

from carnot_guard.checks.case import Finding
from carnot_guard.energy.features.signs import Amounts, Group, Sign
from carnot_guard.energy.flow import Flow

_KINDS = ("count", "money", "decimal", "percent", "fraction", "factor", "spelled")
_ROLES = {"+": "added", "-": "taken_away", "m": "taken_from", "*": "multiplied", "/": "divisor", "d": "divided"}
_CUES = (
    "each per every more less fewer times than left remaining rest total together average off discount profit "
    "ago old older younger week month year hour minutes day both after before if how much many percentage twice half"
).split()

SIGNS: dict[Group, list[Sign]] = {
    "numeric": [
        Sign("always"),
        Sign("answer_is_negative", reason="the answer is negative"),
        Sign("answer_is_zero", reason="the answer is zero"),
        Sign("answer_decimals", (1, 2, 3), "the answer is not a whole number"),
        Sign("answer_digits", (1, 2, 3, 4, 6)),
        Sign("answer_over_givens", (0.01, 0.1, 1, 10, 100)),
        Sign("fractional_results", (1, 2, 3), "whole numbers lead to a fraction"),
        Sign("answer_is_given", reason="the answer only repeats a number in the question"),
    ],
    "structural": [
        Sign("givens", (1, 2, 3, 4, 5, 6, 7, 9)),
        Sign("moves", (1, 2, 3, 4, 5, 6, 8, 10)),
        Sign("path", (1, 2, 3, 4, 5, 7)),
        Sign("equations", (1, 2, 4, 8)),
        Sign("inferred_moves", (1, 2, 4)),
        Sign("question_tokens", (20, 30, 40, 50, 60, 80, 100)),
        Sign("moves_over_givens", (-2, -1, 1, 2)),
    ],
    "domain": [
        *[Sign(f"asks_with_{word}") for word in _CUES],
        *[Sign(f"{kind}_{role}") for kind in _KINDS for role in _ROLES.values()],
        Sign("answer_is_percent"),
    ],
    "consistency": [
        Sign("answer_recomputed", from_checks=True),
        Sign("answer_disproved", from_checks=True),
        Sign("false_steps", (1, 2), from_checks=True),
        Sign("doubtful_steps", (1, 2), "a calculation does not seem to hold"),
        Sign("unmentioned", (1, 2, 3), "a number in the question is never used"),
        Sign("off_path", (1, 2, 3, 4), "a number in the question never reaches the answer"),
        *[Sign(f"{kind}_off_path", (1, 2), "a number in the question never reaches the answer") for kind in _KINDS],
        *[Sign(f"{kind}_unmentioned", (1, 2), "a number in the question is never used") for kind in _KINDS],
        Sign("dead_ends", (1, 2, 3, 5), "a result leads nowhere"),
        Sign("strays", (1, 2, 3, 5), "a number comes from nowhere"),
        Sign("strays_on_path", (1, 2), "a number comes from nowhere"),
        Sign("reused", (1, 2, 3), "a number in the question is used twice"),
        Sign("circular", (1, 2, 3), "a calculation only gives back a number in the question"),
        Sign("answer_not_produced", reason="no step produces the answer"),
        Sign("answer_not_last", (1, 2), "the working goes on past the answer"),
    ],
}


def measure(flow: Flow, findings: list[Finding]) -> Amounts:
    case, answer, number = flow.case, flow.answer, flow.answer_number
    values = [given.value for given in flow.givens]
    written = [move for move in flow.moves if move.numbers]
    amounts: Amounts = {
        "always": 1,
        "answer_recomputed": any(f.answers and f.ok for f in findings),
        "answer_disproved": any(f.answers and not f.ok for f in findings),
        "false_steps": sum(not f.ok and not f.answers for f in findings),
        "doubtful_steps": sum(step.holds is None for step in case.steps),
        "givens": len(values),
        "moves": len(written),
        "path": len(flow.path),
        "equations": flow.equations,
        "inferred_moves": len(flow.moves) - len(written),
        "question_tokens": case.question.text.count,
    }
    if not (values and written) or answer is None:
        return amounts
    if number:
        amounts["answer_is_negative"] = number.face < 0
        amounts["answer_is_percent"] = number.percent
        amounts["answer_decimals"] = (number.places or 1) if answer % 1 else 0
    amounts["answer_is_zero"] = answer == 0
    amounts["answer_digits"] = log10(answer or 1)
    amounts["answer_over_givens"] = answer / (max(values) or 1)
    amounts["answer_is_given"] = answer in values
    amounts["fractional_results"] = sum(m.result % 1 > 0 and not any(v % 1 for v in m.operands) for m in written)
    amounts["moves_over_givens"] = len(written) - len(values)
    for word in case.given.intersection(_CUES):
        amounts[f"asks_with_{word}"] = 1
    kinds = {form: given.kind for given in flow.givens if given.kind != "label" for form in given.forms}
    operands = [value for move in written for value in move.operands]
    for move in written:
        for value, role in zip(move.operands, move.roles, strict=True):
            if value in kinds and role in _ROLES:
                amounts[f"{kinds[value]}_{_ROLES[role]}"] = 1
    for name, held in (("unmentioned", set(flow.mentions)), ("off_path", flow.feeds | flow.algebra)):
        for given in flow.unused(held):
            for key in (name, f"{given.kind}_{name}"):
                amounts[key] = amounts.get(key, 0) + 1
    amounts["dead_ends"] = sum(move.result not in flow.feeds for move in written)
    amounts["strays"] = len(flow.strays)
    amounts["strays_on_path"] = len(flow.feeds.intersection(flow.strays))
    amounts["reused"] = sum(operands.count(value) > values.count(value) for value in values)
    amounts["circular"] = sum(move.result in values for move in written)
    amounts["answer_not_produced"] = answer not in flow.makers
    amounts["answer_not_last"] = next((n for n, move in enumerate(reversed(written)) if move.result == answer), 0)
    return amounts
