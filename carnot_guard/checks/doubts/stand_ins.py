"""The numbers on one side stand for other amounts: they name things, or count them in a unit that we do not know."""

from carnot_guard.arithmetic.tree import Fold, Number
from carnot_guard.arithmetic.values import times_apart
from carnot_guard.checks.doubts.setting import Doubt, Setting
from carnot_guard.reading.shapes import MONTHS
from carnot_guard.reading.units import UNITS, unit_of
from carnot_guard.reading.vocabulary import PARTS, words

_NUMBERED = MONTHS | words(
    "level step option week day month year invoice room page tier item line row column chapter question phase plan "
    "zone order part section stage round floor unit package bundle box case figure table equation term grade class"
)
_ORDINAL_ENDINGS = words("st nd rd th")
_SAME_CURRENCY = {"usd": "$", "us$": "$", "eur": "€", "gbp": "£", "jpy": "¥", "inr": "₹", "rs": "₹"}
_NOT_PLAIN_COUNTS = ("割", "折", "成", "ppm", "ppb", "bp", "basis", "cpm", "db")


def numbered_things(at: Setting) -> bool:
    """Option 1 + 2 = $40, and 2024 - 2023 = 24 (the figures for those years)."""
    if at.opens_chain and at.text.words[at.left.first - 1].removesuffix("s") in _NUMBERED:
        is_period = at.text.words[at.left.first - 2] in ("per", "each", "a", "every", "this", "that", "in", "first")
        return at.text.kinds[at.left.first] == "n" and not is_period
    years = sum(len(number.digits) == 4 and 1900 < number.face < 2100 for number in at.operands)
    return years > 1 and (not at.result or at.operators == ["-"])


def filled_in(at: Setting) -> bool:
    """2 adults + 3 children = 2 × 10 + 3 × 5: the left side names what the right side fills in."""
    after_a_word = at.opens_chain and at.text.kinds.startswith("wn", at.left.first - 1) and len(at.operands) < 3
    is_fraction = at.text.kinds.startswith("n/n", at.right.first) and len(at.results) == 2
    return (
        not at.result
        and not (is_fraction and not at.text.gaps[at.right.first + 1])
        and (after_a_word or any(number.unit for number in at.operands))
    )


def share_of_something(at: Setting) -> bool:
    """1/4 = 25 students, and 20% of the total + 5 = 25: the whole is left unsaid."""
    text = at.text
    for number in at.operands:
        if number.unit[:1] == ("of",) and (
            number.percent or number.places is None or text.kinds[number.first - 1] == "/"
        ):
            return True
    node = at.left.node
    # 40 - 3/4 = 10 takes three quarters of the 40.
    if set(at.operators) == {"-", "/"} and isinstance(node, Fold) and all(type(part) is Fold for _, part in node.steps):
        return at.claim.holds(Fold(node.head, [("*", Fold(Number(1, None, 0, 0), node.steps))]))
    if at.operators == ["/"] and at.opens_chain and len(at.operands) == 2:
        part, whole = at.operands
        is_fraction = (not text.gaps[part.stop] or text.kinds[at.left.first] == "F") and part.face <= whole.face
        return is_fraction and (not at.result or at.result.value >= 1 or bool(whole.unit))
    only_percents = bool(at.operands) and all(number.percent for number in at.operands)
    return only_percents and not any(number.percent for number in at.results)


def variable_for_unit(at: Setting) -> bool:
    """18 - 3ab = 30, and 2(40-spent) = 50: what we took for a unit is a variable."""
    for number in at.operands + at.results:
        word = number.unit[0] if number.unit else ""
        is_letters = (
            word.isascii() and word.isalpha() and not (word == "x" and number is at.result and at.operators == ["/"])
        )
        if is_letters and not at.text.gaps[number.stop] and word not in UNITS and word not in _ORDINAL_ENDINGS:
            return True
        if (word == "-" and len(number.unit) < 3) or number.unit[:3] == ("(", "for", "each"):
            return True
        if is_letters and len(word) == 1 and len({operand.unit[:1] for operand in at.operands}) > 1:
            unlabelled = any(not operand.unit for operand in at.operands) and at.is_additive
            return unlabelled or bool(number.currency) or not all(result.unit for result in at.results)
    return False


def things_for_amounts(at: Setting) -> bool:
    """2 small boxes + 5 = 19, and 1 month's rent × 12 = 9,600: the words stand for an unknown amount."""
    if any(word.endswith("'s") or "の" in word or "的" in word for number in at.operands for word in number.unit):
        return True
    counted = [number for number in at.operands + at.results if number.unit]
    return len(counted) == 1 and counted[0] in at.operands[:1] and "+" in at.operators and not unit_of(counted[0])


def things_valued(at: Setting) -> bool:
    """3 apples + 2 pears = $14, and 1 coffee + 1 bagel = 450 calories: one side counts what the other values."""
    result, true = at.result, at.claim.true
    if not result or true is None:
        return False
    if not at.is_additive:  # 8x10 = $25 prices a print, and 12 × 330 ml = $14 a pack
        if at.operators != ["*"] or not result.currency or any(number.currency for number in at.operands):
            return False
        is_size = "x" in at.text.words[at.left.first : at.left.stop] and at.text.kinds[at.left.first - 1] in "L:,-"
        return (is_size or any(number.unit for number in at.operands)) and times_apart(true, result.value) > 1.2
    if any(number.currency for number in at.operands):
        return any(number.unit and not number.currency for number in at.operands)
    nouns = {_noun(number) for number in at.operands if number.unit}
    # 3 apples + 4 pears = 8 fruits is near enough to be a slip.
    far = times_apart(true, result.value) > 1.3
    if result.currency:
        return bool(nouns) or (far and all(number.face < 10 for number in at.operands))
    return bool(result.unit) and len({number.unit for number in at.operands}) > 1 and _noun(result) not in nouns and far


def unit_defined(at: Setting) -> bool:
    """40 hours × 52 = 1 FTE, and 5 × 1/2 = 10 halves: the result is counted in a unit of its own."""
    result = at.result
    if not result or not result.unit or any(number.unit[:1] == result.unit[:1] for number in at.operands):
        return False
    one_of_a_kind = (
        at.operators == ["/"] and at.operands[0].face == 1 and bool(at.operands[0].unit)
    )  # 1 set / 2 = 3 pens
    return (
        one_of_a_kind or (result.face == 1 and "*" in at.operators) or (result.unit[0] in PARTS and "/" in at.operators)
    )


def unknown_conversion(at: Setting) -> bool:
    """$100 + €50 = $154, 2 years + 10 days, 2 TB / 4 = 512 GB: the factor depends on the setting."""
    numbers = at.operands + at.results
    currencies = {_SAME_CURRENCY.get(number.currency, number.currency) for number in numbers} - {""}
    if len(currencies) > 1 and at.is_additive:
        return True
    units = {UNITS[word] for number in numbers for word in number.unit[:2] if word in UNITS}
    dimensions = [unit.dimension for unit in units]
    if {"time", "calendar"} <= set(dimensions) and at.is_additive:
        return True
    if dimensions.count("data") > 1 or ("data" in dimensions and "^" in at.operators):
        return True
    return any(number.unit[0].startswith(_NOT_PLAIN_COUNTS) for number in numbers if number.unit)


def _noun(number: Number) -> str:
    return number.unit[0].removesuffix("s")


DOUBTS: tuple[Doubt, ...] = (
    numbered_things,
    filled_in,
    share_of_something,
    variable_for_unit,
    things_for_amounts,
    things_valued,
    unit_defined,
    unknown_conversion,
)
