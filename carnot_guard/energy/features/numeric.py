"""Whether the answer, and the results on the way to it, are the kind of number that the question leads to."""

from carnot_guard.energy.features.signs import Amounts, Sign
from carnot_guard.energy.flow import Flow
from carnot_guard.energy.topics import Topics
from carnot_guard.reading.figure import Figure

SIGNS = (
    Sign("always"),  # an Ising energy has no constant term, so this bit's bias carries the base rate
    Sign("answer_is_negative", "the answer is negative", most=1.7),
    Sign("answer_is_zero", "the answer is zero", most=2.5),
    Sign("count_is_not_whole", "the answer, {answer}, is not a whole number of things", anywhere=True),
    Sign("answer_is_not_whole", "whole numbers lead to {answer}", most=2.3),
    Sign("answer_is_not_whole_with_cause", "the answer does not come out even", most=1.8),
    Sign("answer_has_cents", "the answer does not come out even", most=1.3),
    Sign("rounded_unasked", "the answer is rounded to a whole number, which the question does not call for", most=2.5),
    Sign("rounded_as_needed"),
    Sign("fraction_on_the_way", "a step does not come out even", most=1.0),
    Sign("negative_on_the_way", "a step comes out negative", most=2.5),
    Sign("zero_on_the_way", "a step comes out at zero", most=1.0),
    Sign("small_over_large", "a number is divided by a larger one", most=0.5),
    Sign("round_givens_odd_answer"),
    Sign("comes_out_whole", reassures=True),
    Sign("rounded_step", "a step does not come out even", most=1.5),
    Sign("answer_size", levels=(100, 10_000)),
    Sign("answer_over_largest_given", levels=(1, 10)),
)


def measure(flow: Flow, topics: Topics, amounts: Amounts) -> None:
    answer, largest = flow.answer, max(flow.needed)
    amounts["answer_size"] = answer
    amounts["answer_over_largest_given"] = answer / largest if largest else 0
    # A fraction, its rounding and its odd digits are one fact, and set as few signs as can be.
    if sign := _fraction_sign(flow, topics) if answer % 1 else _whole_sign(flow, topics):
        amounts[sign] = 1
    if not answer % 1:
        if answer % 5 and answer > 50 and largest > 12 and not any(value % 5 for value in flow.needed if value > 12):
            amounts["round_givens_odd_answer"] = 1
        if sign != "rounded_as_needed" and "rounding" not in topics.named and topics.is_english:
            for step in flow.case.judgements:
                shown = step.version and step.is_settled and step.version.stated
                if type(shown) is Figure and shown.places and shown.value != step.expected:
                    amounts["rounded_step"] = not shown.percent
    stated = flow.case.exchange.answer and flow.case.exchange.answer.side.node
    if not answer:
        amounts["answer_is_zero"] = 1
    elif type(stated) is Figure and stated.face < 0:
        amounts["answer_is_negative"] = 1
    else:
        _measure_results(flow, topics, amounts)


def _measure_results(flow: Flow, topics: Topics, amounts: Amounts) -> None:
    for move in flow.written:
        if move.stated and move.stated.face < 0:
            amounts["negative_on_the_way"] = 1
        elif not move.result:
            amounts["zero_on_the_way"] = 1
        elif move.roles == "d/" and move.result < 1 < move.operands[0] and "share" not in topics.asked:
            amounts["small_over_large"] = 1


def _fraction_sign(flow: Flow, topics: Topics) -> str | None:
    # If the next whole number is stated last, that is likelier to be the answer.
    if "average" in topics.asked or "rounding" in topics.named or flow.sequence[-1] == flow.answer // 1 + 1:
        return None
    kinds = {given.kind for given in flow.givens}
    if topics.counts_things and "each" not in topics.asked and kinds.isdisjoint(("fraction", "decimal")):
        return "count_is_not_whole"
    if _has_decimals(flow) and not ("/" in flow.roles and len(flow.path) > 1):
        return None
    if "money" in kinds and not topics.asks_how_many and "share" not in topics.asked:
        return "answer_has_cents"
    has_cause = _has_decimals(flow) or "percent" in kinds or "share" in topics.asked
    return "answer_is_not_whole_with_cause" if has_cause else "answer_is_not_whole"


def _whole_sign(flow: Flow, topics: Topics) -> str | None:
    fractions = [value for value in flow.makers if value % 1 and value > 1]
    if not fractions:
        against_odds = [given for given in flow.givens if given.value % 1 or given.kind == "percent"]
        return "comes_out_whole" if any(given.role for given in against_odds) else None
    if any(abs(value - flow.answer) < 1 and value not in flow.feeds for value in fractions):
        is_called_for = "enough" in topics.asked or "rounding" in topics.named or not topics.is_english
        return "rounded_as_needed" if is_called_for else "rounded_unasked"
    return None if _has_decimals(flow) else "fraction_on_the_way"


def _has_decimals(flow: Flow) -> bool:
    return any(given.value % 1 for given in flow.givens if given.kind != "fraction")
