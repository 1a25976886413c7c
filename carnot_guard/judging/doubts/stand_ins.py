"""The numbers on one side of an equation stand for other amounts, or count them in a unit that we do not know."""

from carnot_guard.arithmetic.tree import Fold
from carnot_guard.arithmetic.values import times_apart
from carnot_guard.claims.claim import Equation
from carnot_guard.judging.doubts.fragments import opens_chain
from carnot_guard.judging.judgement import Version
from carnot_guard.judging.trial import Trial
from carnot_guard.lexicon.calendar import MONTHS
from carnot_guard.lexicon.lists import words
from carnot_guard.lexicon.numbers import ORDINAL_ENDINGS, PARTS, POINTS_PER_WHOLE
from carnot_guard.lexicon.units import UNITS, unit_of
from carnot_guard.reading import kinds as k
from carnot_guard.reading.figure import Figure
from carnot_guard.reading.roles import NUMBERED, looks_like_a_year

_NAMED_BY_NUMBER = (
    NUMBERED | MONTHS.keys() | words("month year invoice plan order round unit package bundle box case equation term")
)
_MAKES_A_PERIOD = words("per each a every this that in first")
_SAME_CURRENCY = {"usd": "$", "us$": "$", "eur": "€", "gbp": "£", "jpy": "¥", "inr": "₹", "rs": "₹"}
_USUAL_FACTORS = frozenset({7, 12, 24, 60, 100, 1000, 3600})
_NOT_PLAIN_COUNTS = ("割", "折", "成", "ppm", "ppb", "cpm", "db")


def numbered_things(trial: Trial, equation: Equation) -> bool:
    """The numbers name things, as in "Option 1 + 2 = $40", or years whose figures are meant."""
    text, first = trial.reply, equation.left.first
    if opens_chain(equation) and text.words[first - 1].removesuffix("s") in _NAMED_BY_NUMBER:
        return text.kinds[first] == k.NUMBER and text.words[first - 2] not in _MAKES_A_PERIOD
    years = sum(looks_like_a_year(figure.digits) for figure in trial.operands)
    return years > 1 and (not trial.result or trial.operators == ["-"])


def filled_in(trial: Trial, equation: Equation) -> bool:
    """The left side names what the right side fills in, as in 2 adults + 3 children = 2 × 10 + 3 × 5."""
    text, right = trial.reply, equation.link.side
    is_fraction = text.kinds.startswith(k.NUMBER + k.SLASH + k.NUMBER, right.first) and len(trial.stated) == 2
    if trial.result or (is_fraction and not text.gaps[right.first + 1]):
        return False
    follows_a_word = opens_chain(equation) and text.kinds.startswith(k.WORD + k.NUMBER, equation.left.first - 1)
    return (follows_a_word and len(trial.operands) < 3) or any(figure.unit for figure in trial.operands)


def share_of_something(trial: Trial, equation: Equation) -> bool:
    """The whole is left unsaid, as in 1/4 = 25 students."""
    text, node = trial.reply, equation.left.node
    for figure in trial.operands:
        if figure.unit[:1] == ("of",) and (
            figure.percent or figure.places is None or text.kinds[figure.first - 1] == k.SLASH
        ):
            return True
    if (
        set(trial.operators) == {"-", "/"}
        and isinstance(node, Fold)
        and all(type(part) is Fold for _, part in node.steps)
    ):
        # 40 - 3/4 = 10 takes three quarters of the 40.
        return trial.holds(Version(Fold(node.head, [("*", Fold(Figure(1), node.steps))]), trial.claim.stated))
    if trial.operators == ["/"] and opens_chain(equation) and len(trial.operands) == 2:
        part, whole = trial.operands
        is_fraction = (
            not text.gaps[part.stop] or text.kinds[equation.left.first] == k.FRAC
        ) and part.face <= whole.face
        return is_fraction and (not trial.result or trial.result.value >= 1 or bool(whole.unit))
    are_all_percent = bool(trial.operands) and all(figure.percent for figure in trial.operands)
    return are_all_percent and not any(
        figure.percent or POINTS_PER_WHOLE.keys() & figure.unit[:1] for figure in trial.stated
    )


def variable_for_unit(trial: Trial, equation: Equation) -> bool:
    """What we took for a unit is a variable, as in 18 - 3ab = 30 and 12g - 4g = 40."""
    have_one_unit = len({operand.unit[:1] for operand in trial.operands}) == 1
    for figure in trial.figures:
        word = figure.unit[0] if figure.unit else ""
        is_multiple = word == "x" and figure is trial.result and trial.operators == ["/"]
        is_letters = word.isascii() and word.isalpha() and not is_multiple
        if is_letters and not trial.reply.gaps[figure.stop] and word not in UNITS and word not in ORDINAL_ENDINGS:
            return True
        if (word == "-" and len(figure.unit) < 3) or figure.unit[:3] == ("(", "for", "each"):
            return True
        is_shared = have_one_unit and trial.reply.gaps[figure.stop]
        if is_letters and len(word) == 1 and word != "a" and not is_shared:
            is_mixed = any(not operand.unit for operand in trial.operands) and trial.is_additive
            return is_mixed or bool(figure.currency) or not all(result.unit for result in trial.stated)
    return False


def things_for_amounts(trial: Trial, equation: Equation) -> bool:
    """The words stand for an unknown amount, as in 2 small boxes + 5 = 19."""
    if any(word.endswith("'s") or "の" in word or "的" in word for figure in trial.operands for word in figure.unit):
        return True
    counted = [figure for figure in trial.figures if figure.unit]
    return bool(counted) and counted == trial.operands[:1] and "+" in trial.operators and not unit_of(counted[0])


def things_valued(trial: Trial, equation: Equation) -> bool:
    """One side counts what the other values, as in 3 apples + 2 pears = $14."""
    result, operands, left = trial.result, trial.operands, equation.left
    if not result:
        return False
    apart = times_apart(trial.true, result.value)
    if not trial.is_additive:  # 8x10 = $25 prices a print, and 12 × 330 ml = $14 a pack
        if trial.operators != ["*"] or not result.currency or any(figure.currency for figure in operands):
            return False
        is_size = (
            "x" in trial.reply.words[left.first : left.stop]
            and trial.reply.kinds[left.first - 1] in k.LINE + k.COLON + k.COMMA + k.MINUS
        )
        return (is_size or any(figure.unit for figure in operands)) and apart > 1.2
    if any(figure.currency for figure in operands):
        return any(figure.unit and not figure.currency for figure in operands)
    nouns = {_noun(figure) for figure in operands if figure.unit}
    is_far = apart > 1.3  # 3 apples + 4 pears = 8 fruits is near enough to be a slip
    if result.currency:
        return bool(nouns) or (is_far and all(figure.face < 10 for figure in operands))
    are_unlike = len({figure.unit for figure in operands}) > 1
    # Unlike things need not add up at all when mixed, and a hedge says that they do not.
    return (
        bool(result.unit)
        and are_unlike
        and ((_noun(result) not in nouns and is_far) or (trial.is_hedged and isinstance(trial.true, int)))
    )


def unit_defined(trial: Trial, equation: Equation) -> bool:
    """The result is counted in a unit of its own, as in 40 hours × 52 = 1 FTE."""
    result = trial.result
    if not result or not result.unit or any(figure.unit[:1] == result.unit[:1] for figure in trial.operands):
        return False
    is_one_divided = trial.operators == ["/"] and trial.operands[0].face == 1 and bool(trial.operands[0].unit)
    return (
        is_one_divided
        or (result.face == 1 and "*" in trial.operators)
        or (result.unit[0] in PARTS and "/" in trial.operators)
    )


def unknown_conversion(trial: Trial, equation: Equation) -> bool:
    """The factor depends on the setting, as in $100 + €50 = $154 and 2 TB / 4 = 512 GB."""
    currencies = {_SAME_CURRENCY.get(figure.currency, figure.currency) for figure in trial.figures} - {""}
    units = {UNITS[word] for figure in trial.figures for word in figure.unit[:2] if word in UNITS}
    dimensions = [unit.dimension for unit in units]
    if trial.is_additive and (len(currencies) > 1 or {"time", "calendar"} <= set(dimensions)):
        return True
    if dimensions.count("data") > 1 or ("data" in dimensions and "^" in trial.operators):
        return True
    in_basis_points = any(POINTS_PER_WHOLE.get(figure.unit[0], 0) > 100 for figure in trial.figures if figure.unit)
    if in_basis_points and trial.is_additive and not all(figure.percent or figure.unit for figure in trial.figures):
        return True  # 4.5 - 4.25 = 25 bps
    return any(figure.unit[0].startswith(_NOT_PLAIN_COUNTS) for figure in trial.figures if figure.unit)


def foreign_units(trial: Trial, equation: Equation) -> bool:
    """The sides are in units that we cannot read, and a usual factor apart, as in 40 × 15 копеек = 6 рублей."""
    result = trial.result
    if not result or not result.unit or all(map(str.isascii, (*result.unit[:1], *_units_of(trial)))):
        return False
    are_unlike = any(unit[:2] != result.unit[0][:2] for unit in _units_of(trial))
    return are_unlike and times_apart(trial.true, result.value) in _USUAL_FACTORS


def _units_of(trial: Trial) -> list[str]:
    return [figure.unit[0] for figure in trial.operands if figure.unit]


def _noun(figure: Figure) -> str:
    return figure.unit[0].removesuffix("s")
