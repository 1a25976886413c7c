"""An amount with its unit: 27.5 in, 2.5 m², 60 miles per hour, 98.6 °F, 3 h 45 min."""

from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from carnot_guard.arithmetic.values import ratio
from carnot_guard.lexicon.lists import words
from carnot_guard.lexicon.unit_sizes import SIZES
from carnot_guard.lexicon.units import BY_CASE, NAMES, OTHER_MEANINGS, PER, POWERS, RATES
from carnot_guard.reading import kinds as k
from carnot_guard.reading.figure import Figure
from carnot_guard.reading.figures import read_figures
from carnot_guard.reading.lexer import Text
from carnot_guard.reading.roles import Role

_DEGREES = words("° º ˚ ^\\circ ^{\\circ} degree degrees deg")
_COUNTRIES = words("us uk")
_POWERS_BEFORE = words("sq square cu cubic")
_STARTS_A_UNIT = frozenset(name.partition("_")[0] for name in (*NAMES, *RATES)) | _DEGREES | _COUNTRIES | _POWERS_BEFORE
UNIT_WORDS = _STARTS_A_UNIT - {"in"} | {"'"}
"""A text with none of these has no measure to speak of."""
TIME_UNITS = frozenset(word for word, name in NAMES.items() if SIZES[name][0] == SIZES["second"][0])
_STARTS_A_PHRASE = frozenset(name.partition("_")[0] for name in NAMES if "_" in name)
_MAY_FOLLOW_A_NUMBER = _STARTS_A_UNIT | words("- ' \"")
_NUMERAL = k.pattern("[NUMERAL] (?: AND ARTICLE SPELLED | AND? [NUMERAL SCALE] | SLASH NUMBER )*")
_AFTER_INCHES = words("in into to is equals long wide tall high or and")
_CAPITALS = words("c f k j w")
_UNIT_FIELD = k.pattern("COMMA LINE? QUOTE WORD QUOTE COLON QUOTE")
_POWER_NAMES = {1: "", 2: "square ", 3: "cubic "}
_CUT_SHORT = words("in ft sq cu oz lb lbs hr hrs min mins")


class Meaning(NamedTuple):
    """One size that a unit may have, in SI units."""

    dimension: tuple[int, ...]
    size: Fraction
    zero: Fraction


class MeasureUnit(NamedTuple):
    """Pint's names, so that miles per hour is ("mile", 1, "hour", 1)."""

    name: str
    power: int = 1
    per: str = ""
    per_power: int = 1

    @property
    def meanings(self) -> tuple[Meaning, ...]:
        """The usual one comes first."""
        return _meanings(self)

    @property
    def spoken(self) -> str:
        top, per = (f"{_POWER_NAMES[power]}{name}" for name, power in (self[:2], self[2:]))
        return f"{top} per {per}".removesuffix(" per ").replace("_", " ")

    @property
    def dimension(self) -> tuple[int, ...]:
        return _meanings(self)[0].dimension

    @property
    def size(self) -> Fraction:
        return _meanings(self)[0].size


class Part(NamedTuple):
    figure: Figure
    unit: MeasureUnit


class Measure(NamedTuple):
    parts: tuple[Part, ...]
    """The largest unit comes first."""
    text: Text
    first: int
    stop: int

    @property
    def figure(self) -> Figure:
        return self.parts[-1].figure

    @property
    def unit(self) -> MeasureUnit:
        return self.parts[-1].unit

    @property
    def is_compound(self) -> bool:
        return len(self.parts) > 1

    @property
    def written(self) -> str:
        return self.text.quote(self.first, self.stop)

    @property
    def span(self) -> tuple[int, int]:
        return self.text.span(self.first, self.stop)


SECOND, DAY = MeasureUnit("second"), MeasureUnit("day")


@lru_cache(maxsize=512)
def _meanings(unit: MeasureUnit) -> tuple[Meaning, ...]:
    tops = _sizes(unit.name, unit.power)
    if not unit.per:
        return tops
    return tuple(
        Meaning(
            tuple(a - b for a, b in zip(top.dimension, per.dimension, strict=True)), top.size / per.size, Fraction()
        )
        for top in tops
        for per in _sizes(unit.per, unit.per_power)
    )


def _sizes(name: str, power: int) -> tuple[Meaning, ...]:
    return tuple(
        Meaning(tuple(power * each for each in dimension), (count * Fraction(size)) ** power, Fraction(zero))
        for count, other in ((1, name), *OTHER_MEANINGS.get(name, ()))
        for dimension, size, zero in [SIZES[other]]
    )


def measures_in(text: Text) -> list[Measure]:
    found: list[Measure] = []
    for figure in _candidates(text):
        if measure := measure_of(figure, text):
            if found and _goes_on(found[-1], measure):
                whole = found.pop()
                measure = Measure(whole.parts + measure.parts, text, whole.first, measure.stop)
            found.append(measure)
    return found


def _candidates(text: Text) -> Iterator[Figure]:
    """The figures that may have a unit. Most have none, and are not worth reading."""
    kinds, tokens, done = text.kinds, text.words, 0
    for numeral in _NUMERAL.finditer(kinds):
        at, after = numeral.span()
        if at >= done and (tokens[after] in _MAY_FOLLOW_A_NUMBER or kinds[at - 2] == k.QUOTE):
            for figure in read_figures(text, at, after):
                done = figure.stop
                yield figure


def whole_units_in(text: Text, first: int, stop: int) -> Iterator[Measure]:
    """The measures that have an article for a number, as the last words of "inches in a foot" do."""
    tokens = text.words
    for at in range(first, stop):
        if tokens[at] in ("a", "an") and tokens[at - 1] == "in" and (read := read_unit(text, at + 1)):
            yield Measure((Part(Figure(1), read[0]),), text, at, read[1])


def measure_of(figure: Figure, text: Text) -> Measure | None:
    """A figure with the unit that follows it, or that its key or the next field of its record gives."""
    if figure.currency or figure.percent:
        return None
    at, kinds, tokens = figure.stop, text.kinds, text.words
    read = None
    if (field := _UNIT_FIELD.match(kinds, at)) and tokens[field.end() - 4] in ("unit", "units"):
        read = read_unit(text, field.end())
    elif kinds[figure.first - 1] == k.COLON and tokens[figure.first - 4] == "_":
        read = (keyed := read_unit(text, figure.first - 3)) and (keyed[0], at)
    elif not (tokens[at] == "st" and not text.gaps[at] and figure.face % 10 == 1):
        read = _feet_or_inches(text, figure) or read_unit(text, at + (tokens[at] == "-" and not text.gaps[at]))
    if read is None or (figure.role is Role.ID and tokens[figure.first - 1] not in NAMES and figure.digits[0] != "0"):
        return None
    figure = _as_fraction(figure, text)
    return Measure((Part(figure, read[0]),), text, figure.first, read[1])


def _feet_or_inches(text: Text, figure: Figure) -> tuple[MeasureUnit, int] | None:
    """The two marks of 5'11", which are quotes anywhere else."""
    at, tokens = figure.stop, text.words
    if tokens[at] == "'" and text.kinds[at + 1] == k.NUMBER and tokens[at + 2] == '"':
        return MeasureUnit("foot"), at + 1
    is_second = tokens[figure.first - 1] == "'" and text.kinds[figure.first - 2] == k.NUMBER
    return (MeasureUnit("inch"), at + 1) if tokens[at] == '"' and is_second else None


def _as_fraction(figure: Figure, text: Text) -> Figure:
    """The whole of 3/4, given its 4."""
    top = figure.first - 2
    is_tight = text.words[top + 1] == "/" and not text.gaps[top + 1] and not text.gaps[top + 2]
    if not (
        is_tight and figure.places == 0 and figure.face and text.words[top].isdecimal() and len(text.words[top]) < 4
    ):
        return figure
    return figure._replace(face=ratio(int(text.words[top]), figure.face), places=None, first=top)


def _goes_on(whole: Measure, part: Measure) -> bool:
    """Whether the second is the smaller part of the first, as in "2 hours and 30 minutes"."""
    between = whole.text.words[whole.stop : part.first] if part.first - whole.stop < 3 else ["…"]
    large, small = whole.unit, part.unit
    if not {"and", ","}.issuperset(between) or large.per or large.dimension != small.dimension or whole.figure.places:
        return False
    factor = large.size / small.size
    is_same_system = factor.denominator == 1 or large.dimension == SECOND.dimension
    return (
        factor > 1 and is_same_system and part.figure.value >= 0 and ("," not in between or part.figure.value < factor)
    )


def read_unit(text: Text, at: int) -> tuple[MeasureUnit, int] | None:
    """The unit that starts at a token, and the token after it."""
    tokens = text.words
    if tokens[at] not in _STARTS_A_UNIT:
        return None
    if rate := RATES.get(tokens[at]):
        name = rate[0].replace("bit", "byte") if text.quote(at, at + 1).endswith("Bps") else rate[0]
        return MeasureUnit(name, 1, rate[1]), at + 1
    if (top := _simple_unit(text, at)) is None:
        return None
    name, power, at = top
    if tokens[at] in PER and (bottom := _simple_unit(text, at + 1)):
        return MeasureUnit(name, power, bottom[0], bottom[1]), bottom[2]
    return MeasureUnit(name, power), at


def _simple_unit(text: Text, at: int) -> tuple[str, int, int] | None:
    """Its name, its power and the token after it."""
    tokens, power = text.words, 1
    if tokens[at] in _POWERS_BEFORE:
        power, at = POWERS[tokens[at]], at + 1 + (tokens[at + 1] == ".")
    is_degree = tokens[at] in _DEGREES
    at += is_degree or tokens[at] in _COUNTRIES
    if (named := _name_at(text, at)) is None or not _is_a_unit_here(text, at, is_degree or power > 1):
        return None
    name, at = named
    if is_degree and name not in ("kelvin", "degree_Celsius", "degree_Fahrenheit"):
        return None
    at += tokens[at] == "." and tokens[at - 1] in _CUT_SHORT and text.kinds[at + 1] in k.EQUALS + k.OPEN + k.CLOSE
    if SIZES[name][0] != SIZES["meter"][0] and name != "second":
        return (name, 1, at) if power == 1 else None
    power, at = _power_at(text, at) or (power, at)
    return name, power, at


def _name_at(text: Text, at: int) -> tuple[str, int] | None:
    tokens = text.words
    for count in (3, 2) if tokens[at] in _STARTS_A_PHRASE else ():
        if name := NAMES.get("_".join(tokens[at : at + count])):
            return name, at + count
    name = NAMES.get(tokens[at])
    return (
        None if name is None else (BY_CASE.get(text.quote(at, at + 1), name) if len(tokens[at]) == 2 else name, at + 1)
    )


def _is_a_unit_here(text: Text, at: int, is_announced: bool) -> bool:
    """ "in" is more often a preposition, and a small c a variable."""
    word = text.words[at]
    if is_announced:
        return True
    if word == "in":
        is_prose = text.kinds[at + 1] in k.WORD + k.NUMERAL + k.ARTICLE + k.LETTER + k.GLUE + k.CURRENCY + k.PHRASE
        return not is_prose or text.words[at + 1] in _AFTER_INCHES
    return word not in _CAPITALS or text.plain[text.start(at)].isupper()


def _power_at(text: Text, at: int) -> tuple[int, int] | None:
    """m², m2, m^2, m^{2} and "metres squared"."""
    tokens = text.words
    if tokens[at] == "^":
        is_braced = text.kinds[at + 1] == k.OPEN
        power = POWERS.get(tokens[at + 1 + is_braced])
        return None if power is None else (power, at + 2 + 2 * is_braced)
    is_power = tokens[at] in POWERS and (text.kinds[at] == k.POSTFIX or not text.gaps[at])
    return (POWERS[tokens[at]], at + 1) if is_power else None
