"""Units that convert into one another: how each is spelled, and what else its spelling may mean.

The keys are pint's names, whose sizes stand in `unit_sizes`. An underscore in a spelling joins two tokens.
"""

from collections.abc import Iterator
from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple

from carnot_guard.lexicon.unit_sizes import SIZES
from carnot_guard.reading.figure import Figure


class Unit(NamedTuple):
    dimension: str
    size: Fraction


# The parser knows these wherever they stand. Sizes are counted in the first of each kind.
_COMMON = {
    "time": {
        "second": "s sec second sekunden segundos secondes секунд 秒",
        "millisecond": "ms millisecond",
        "minute": "min minute minuten minutos минут минуты 分 分钟",
        "hour": "h hr hour stunde stunden hora heure час часа часов 時間 小时",
        "day": "day tag tage día jour день дня дней 日 天",
        "week": "wk week woche wochen semana semaine недели недель 週間 周",
    },
    "calendar": {
        "month": "mo month monate meses mois месяцев",
        "year": "yr year jahr jahre año ans лет",
        "decennium": "decade",
    },
    "length": {
        "meter": "m meter metre metro mètre м метров 米",
        "millimeter": "mm millimeter millimetre",
        "centimeter": "cm centimeter centimetre см",
        "kilometer": "km kilometer kilometre kilómetro км 公里",
        "inch": "inch inches",
        "foot": "ft foot feet",
        "yard": "yd yard",
        "mile": "mi mile",
    },
    "mass": {
        "gram": "g gram gramm gramo gramme г 克",
        "microgram": "mcg µg",
        "milligram": "mg milligram",
        "kilogram": "kg kilo kilogram кг",
        "metric_ton": "tonne",
        "ounce": "oz ounce",
        "pound": "lb pound",
        "short_ton": "ton",
    },
    "volume": {
        "liter": "l liter litre litro л",
        "milliliter": "ml milliliter millilitre",
        "deciliter": "dl",
        "teaspoon": "tsp teaspoon",
        "tablespoon": "tbsp tablespoon",
        "cup": "cup",
        "pint": "pint",
        "quart": "qt quart",
        "gallon": "gal gallon",
    },
    "data": {"byte": "byte", "kilobyte": "kb", "megabyte": "mb", "gigabyte": "gb", "terabyte": "tb"},
    "energy": {"watt_hour": "wh", "kilowatt_hour": "kwh", "megawatt_hour": "mwh"},
    "power": {"watt": "w watt", "kilowatt": "kw kilowatt", "megawatt": "mw"},
}
_BY_CUSTOM = {
    "money": {
        "0.01": "¢ cent penny pennies pence centavo centime",
        "0.05": "nickel",
        "0.1": "dime",
        "0.25": "quarter",
        "1": "dollar euro buck dólares",
    },
    "food energy": {"1": "kcal calorie kilocalorie"},
    "rate": {"0.0001": "bp bps basis"},
}
# These are read only as the unit of a measure. Every unit is also spelled as its name.
_RARER = {
    "century": "centuries",
    "microsecond": "µ_s μ_s",
    "micrometer": "micrometre micron µ_m μ_m",
    "decimeter": "dm decimetre",
    "nautical_mile": "nmi",
    "international_acre": "acre",
    "hectare": "ha",
    "nanogram": "ng",
    "microgram": "µ_g μ_g ug",
    "metric_ton": "metric_tonne",
    "troy_ounce": "troy_oz ozt",
    "stone": "st",
    "microliter": "µ_l μ_l",
    "milliliter": "cc",
    "centiliter": "cl centilitre",
    "deciliter": "decilitre",
    "fluid_ounce": "fl_oz fl_._oz",
    "kilobit": "kbit",
    "megabit": "mbit",
    "gigabit": "gbit",
    "petabyte": "pb",
    "kibibyte": "kib",
    "mebibyte": "mib",
    "gibibyte": "gib",
    "tebibyte": "tib",
    "joule": "j",
    "kilojoule": "kj",
    "megajoule": "mj",
    "calorie": "cal",
    "kilocalorie": "kcal",
    "british_thermal_unit": "btu",
    "watt_hour": "watt-hour",
    "kilowatt_hour": "kilowatt-hour",
    "megawatt_hour": "megawatt-hour",
    "gigawatt_hour": "gwh",
    "gigawatt": "gw",
    "horsepower": "hp",
    "pascal": "pa",
    "hectopascal": "hpa",
    "kilopascal": "kpa",
    "megapascal": "mpa",
    "millibar": "mbar",
    "atmosphere": "atm",
    "millimeter_Hg": "mmhg mm_hg",
    "inch_Hg": "inhg",
    "knot": "kn kt",
    "nanomole": "nmol",
    "micromole": "umol µ_mol μ_mol",
    "millimole": "mmol",
    "mole": "mol",
    "kelvin": "k °_k degrees_kelvin",
    "degree_Celsius": "c ℃ celsius centigrade",
    "degree_Fahrenheit": "f ℉ fahrenheit",
}


def _spellings(names: str) -> Iterator[str]:
    for name in names.split():
        yield from (name, f"{name}s") if len(name) > 1 else (name,)


def _size(name: str) -> Fraction:
    return Fraction(SIZES[name][1])


UNITS = {
    spelling: unit
    for dimension, units in _COMMON.items()
    for name, names in units.items()
    for unit in [Unit(dimension, _size(name) / _size(next(iter(units))))]
    for spelling in _spellings(names)
} | {
    spelling: Unit(dimension, Fraction(size))
    for dimension, sizes in _BY_CUSTOM.items()
    for size, names in sizes.items()
    for spelling in _spellings(names)
}

NAMES = {
    spelling: name
    for units in (dict(zip(SIZES, SIZES, strict=True)), _RARER, *_COMMON.values())
    for name, names in units.items()
    for spelling in _spellings(names.lower())
} | {"in": "inch"}
"""The pint name for each spelling."""

RATES = {
    "mph": ("mile", "hour"),
    "kph": ("kilometer", "hour"),
    "kmh": ("kilometer", "hour"),
    "kmph": ("kilometer", "hour"),
    "mps": ("meter", "second"),
    "mpg": ("mile", "gallon"),
    "kbps": ("kilobit", "second"),
    "mbps": ("megabit", "second"),
    "gbps": ("gigabit", "second"),
}
OTHER_MEANINGS: dict[str, tuple[tuple[int, str], ...]] = {
    "month": ((28, "day"), (30, "day"), (31, "day")),
    "year": ((1, "common_year"), (1, "leap_year"), (360, "day"), (52, "week")),
    "ounce": ((1, "troy_ounce"), (1, "fluid_ounce"), (1, "imperial_fluid_ounce"), (30, "milliliter")),
    "international_acre": ((1, "acre"),),
    "short_ton": ((1, "metric_ton"), (1, "long_ton")),
    "teaspoon": ((5, "milliliter"),),
    "tablespoon": ((15, "milliliter"), (20, "milliliter")),
    "fluid_ounce": ((1, "imperial_fluid_ounce"), (30, "milliliter")),
    "cup": ((240, "milliliter"), (250, "milliliter"), (1, "imperial_cup")),
    **{name: ((1, f"imperial_{name}"),) for name in ("pint", "quart", "gallon")},
    **{
        f"{decimal}{unit}": ((1, f"{binary}{unit}"),)
        for decimal, binary in zip("kilo mega giga tera peta".split(), "kibi mebi gibi tebi pebi".split(), strict=True)
        for unit in ("bit", "byte")
        if f"{binary}{unit}" in SIZES
    },
    "calorie": ((1, "kilocalorie"),),
    "horsepower": ((1, "metric_horsepower"),),
}
"""What a unit also means by some usual convention, as a count of another."""
BY_CASE = {"Kb": "kilobit", "Mb": "megabit", "Gb": "gigabit", "mW": "milliwatt"}
POWERS = {"sq": 2, "square": 2, "squared": 2, "²": 2, "2": 2, "cu": 3, "cubic": 3, "cubed": 3, "³": 3, "3": 3}
PER = ("/", "per", "a", "an")


def unit_of(number: Figure) -> Unit | None:
    """The unit that a number is counted in, if we know it."""
    if number.currency:
        return UNITS["dollar"]
    if number.unit == ("in",):  # with any word after it, it is the preposition
        return UNITS["inch"]
    return next((UNITS[word] for word in number.unit[:2] if word in UNITS and number.unit[0] not in ("/", "per")), None)


def size_of_unit(figure: Figure) -> Fraction:
    """In base units: miles per hour in metres per second, and square feet in square metres."""
    unit, words = unit_of(figure), figure.unit
    per = next((UNITS[b] for a, b in pairwise(words) if a in PER and b in UNITS), None)
    power = next((POWERS[word] for word in words[:3] if word in POWERS), 1)
    return Fraction(unit.size**power if unit else 1) / (per.size if per else 1)
