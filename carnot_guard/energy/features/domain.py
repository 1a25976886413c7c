"""What the question is about, and whether the operations suit its words and its kinds of quantity."""

from carnot_guard.energy.features.signs import Amounts, Sign
from carnot_guard.energy.flow import Flow
from carnot_guard.energy.givens import Given
from carnot_guard.energy.topics import Topics
from carnot_guard.lexicon.units import UNITS

_NAMED = ("start", "age", "discount", "exception", "month", "year")
_ASKED = ("total", "left", "more", "difference", "each", "average", "share", "profit", "enough", "age", "start")
_KINDS = ("money", "decimal", "percent", "fraction", "factor", "spelled")
_RATIOS = ("percent", "fraction", "factor")
_NAMED_SIGNS = {topic: f"about_{topic}" for topic in _NAMED}
_ASKED_SIGNS = {topic: f"asks_{topic}" for topic in _ASKED}
_KIND_SIGNS = {kind: f"{kind}_givens" for kind in _KINDS}

# A topic, and the roles of which the working should then hold one.
_ASKED_NEEDS = {"left": "-", "more": "-", "difference": "-", "profit": "-", "total": "+*", "average": "/", "each": "/"}
_NAMED_NEEDS = {"left": "-", "fewer": "-", "each": "*/", "same": "+*/"}
_CONVERSIONS = {("minute", "hour"): (60,), ("day", "week"): (7, 5), ("month", "year"): (12,), ("week", "year"): (52,)}

SIGNS = (
    *[Sign(name) for name in _NAMED_SIGNS.values()],
    *[Sign(name) for name in _ASKED_SIGNS.values()],
    Sign("asks_for_a_count"),
    *[Sign(name, levels=(1, 2) if name in ("percent_givens",) else (1,)) for name in _KIND_SIGNS.values()],
    Sign("asked_left_not_met", "the question asks what is left, and nothing is subtracted"),
    Sign("asked_more_not_met", "the question asks how much more, and nothing is subtracted"),
    Sign("asked_difference_not_met", "the question asks for a difference, and nothing is subtracted"),
    Sign("asked_profit_not_met", "the question asks for a profit or a saving, and nothing is subtracted"),
    Sign("asked_total_not_met", "the question asks for a total, and nothing is added or multiplied"),
    Sign("asked_average_not_met", "the question asks for an average, and nothing is divided"),
    Sign("named_left_not_met", "the question speaks of a remainder, and nothing is subtracted"),
    Sign("named_fewer_not_met", "the question speaks of less or fewer, and nothing is subtracted"),
    Sign("named_each_not_met", "the question gives an amount for each, and nothing is multiplied or divided", most=0.8),
    Sign("named_same_not_met", "the question speaks of equal amounts, and they are only subtracted"),
    *[
        Sign(f"{small}_to_{large}_missing", f"{small}s and {large}s are never converted")
        for small, large in _CONVERSIONS
    ],
    Sign("pair_not_doubled", "the question speaks of a pair or a way back, and nothing is doubled"),
    Sign("left_but_last_step_differs", "the question asks what is left, and the last step subtracts nothing"),
    Sign("total_but_last_step_subtracts", "the question asks for a total, and the last step subtracts"),
    Sign("total_below_a_part", "the total is less than a number in the question"),
    Sign("share_above_whole", "the share is over 100%"),
    Sign("ratio_added", "a percentage, a fraction or a multiple is added as if it were an amount"),
    Sign("factor_divides", 'a multiple such as "twice" is divided by'),
    Sign("fraction_inverted", "a fraction in the question is applied upside down"),
    Sign("complement_taken"),
    Sign("increase_not_added", "the question speaks of an increase, and the percentage is never added on"),
    Sign("unlike_things_added", "amounts of different kinds are added or subtracted"),
    Sign("unlike_units_added", "amounts in different units are added or subtracted", anywhere=True),
    Sign("money_times_money", "one sum of money is multiplied by another", anywhere=True),
    Sign("count_answered_in_money", "the question asks how many, and the answer is a sum of money"),
    Sign("asked_each_not_met", "the question asks for an amount for each, and nothing is divided"),
)


def measure(flow: Flow, topics: Topics, amounts: Amounts) -> None:
    for topic in topics.named & _NAMED_SIGNS.keys():
        amounts[_NAMED_SIGNS[topic]] = 1
    for topic in topics.asked & _ASKED_SIGNS.keys():
        amounts[_ASKED_SIGNS[topic]] = 1
    if topics.counts_things:
        amounts["asks_for_a_count"] = 1
    for given in flow.givens:
        if name := _KIND_SIGNS.get(given.kind):
            amounts[name] = amounts.get(name, 0) + 1
        if given.role and flow.written and (use := _odd_use(given)):
            amounts[use] = 1
    if flow.written and not flow.algebra:
        _measure_cues(flow, topics, amounts)
        _measure_kinds(flow, topics, amounts)


def _odd_use(given: Given) -> str | None:
    if given.kind not in _RATIOS:
        return None
    if given.kind == "percent" and given.value != 50 and given.used_as in (given.forms[2], given.forms[4]):
        return "complement_taken"
    if given.role in "+-" and given.used_as > 1 and given.kind != "percent":
        return "ratio_added"
    if given.kind == "factor":
        return "factor_divides" if given.role == "/" else None
    is_denominator = given.kind == "fraction" and given.used_as == given.forms[1]
    return "fraction_inverted" if is_denominator and given.role == "*" else None


def _measure_cues(flow: Flow, topics: Topics, amounts: Amounts) -> None:
    roles, asked, named = set(flow.roles), topics.asked, topics.named
    for topic in asked:
        if topic in _ASKED_NEEDS and roles.isdisjoint(_ASKED_NEEDS[topic]):
            amounts[f"asked_{topic}_not_met"] = 1
    for topic in named - asked:
        if topic in _NAMED_NEEDS and roles.isdisjoint(_NAMED_NEEDS[topic]):
            amounts[f"named_{topic}_not_met"] = 1
    for (small, large), factors in _CONVERSIONS.items():
        if small in named and large in named and flow.mentions.keys().isdisjoint(factors):
            amounts[f"{small}_to_{large}_missing"] = 1
    if ("pair" in named or "return" in named) and 2 not in flow.mentions:
        amounts["pair_not_doubled"] = 1
    if "increase" in named and "+" not in roles:
        amounts["increase_not_added"] = any(g.kind == "percent" and g.used_as in g.forms[:2] for g in flow.givens)
    if asked and flow.path:
        last = flow.path[0].roles
        if "left" in asked and "-" in roles and "-" not in last:
            amounts["left_but_last_step_differs"] = 1
        if "total" in asked:
            amounts["total_but_last_step_subtracts"] = "-" in last
            amounts["total_below_a_part"] = any(given.value > flow.answer for given in flow.givens if given.role == "+")
        if "share" in asked and flow.answer > 100:
            amounts["share_above_whole"] = 1


def _measure_kinds(flow: Flow, topics: Topics, amounts: Amounts) -> None:
    """Carries what each given measures through the working: money, a unit, or a plain count."""
    words = flow.case.exchange.question.text.words
    measures: dict[float, str | None] = {}
    for given in flow.givens:
        unit = words[given.stop]
        measure = (
            "money" if given.kind == "money" or unit == "dollars" else unit.rstrip("s") if unit in UNITS else "count"
        )
        is_clear = given.kind not in _RATIOS and given.value not in flow.makers and given.value > 1
        measures[given.value] = measure if is_clear and measures.get(given.value, measure) == measure else None
    for move in flow.written:
        operands, result = list(map(measures.get, move.operands)), None
        if "*" not in move.roles and "/" not in move.roles:
            kinds = set(filter(None, operands))
            if len(kinds) > 1:
                amounts["unlike_things_added" if "count" in kinds or "money" in kinds else "unlike_units_added"] = 1
            elif kinds:
                result = kinds.pop()
        elif "money" in operands:
            if move.roles == "**" and operands[0] == operands[1]:
                amounts["money_times_money"] = 1
            elif move.roles == "**" or (move.roles == "d/" and operands[1] not in (None, "money")):
                result = "money"
        measures.setdefault(move.result, result)
    if topics.counts_things and measures.get(flow.answer) == "money":
        amounts["count_answered_in_money"] = 1
