"""Units that convert into one another."""

from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple

from carnot_guard.reading.figure import Figure


class Unit(NamedTuple):
    dimension: str
    size: Fraction


_SIZES = {
    "time": {
        "0.001": "ms millisecond",
        "1": "s sec second sekunden segundos secondes секунд 秒",
        "60": "min minute minuten minutos минут минуты 分 分钟",
        "3600": "h hr hour stunde stunden hora heure час часа часов 時間 小时",
        "86400": "day tag tage día jour день дня дней 日 天",
        "604800": "wk week woche wochen semana semaine недели недель 週間 周",
    },
    "calendar": {"1": "mo month monate meses mois месяцев", "12": "yr year jahr jahre año ans лет", "120": "decade"},
    "food energy": {"1": "kcal calorie kilocalorie"},
    "length": {
        "0.001": "mm millimeter millimetre",
        "0.01": "cm centimeter centimetre см",
        "1": "m meter metre metro mètre м метров 米",
        "1000": "km kilometer kilometre kilómetro км 公里",
        "0.0254": "in inch inches",
        "0.3048": "ft foot feet",
        "0.9144": "yd yard",
        "1609.344": "mi mile",
    },
    "mass": {
        "0.000001": "mcg µg",
        "0.001": "mg milligram",
        "1": "g gram gramm gramo gramme г 克",
        "1000": "kg kilo kilogram кг",
        "1000000": "tonne",
        "28.349523125": "oz ounce",
        "453.59237": "lb pound",
        "907184.74": "ton",
    },
    "volume": {
        "0.001": "ml milliliter millilitre",
        "0.1": "dl",
        "1": "l liter litre litro л",
        "0.00492892159375": "tsp teaspoon",
        "0.01478676478125": "tbsp tablespoon",
        "0.2365882365": "cup",
        "0.473176473": "pint",
        "0.946352946": "qt quart",
        "3.785411784": "gal gallon",
    },
    "money": {
        "0.01": "¢ cent penny pennies pence centavo centime",
        "0.05": "nickel",
        "0.1": "dime",
        "0.25": "quarter",
        "1": "dollar euro buck dólares",
    },
    "data": {"1": "byte", "1e3": "kb", "1e6": "mb", "1e9": "gb", "1e12": "tb"},
    "energy": {"1": "wh", "1e3": "kwh", "1e6": "mwh"},
    "power": {"1": "w watt", "1e3": "kw kilowatt", "1e6": "mw"},
    "rate": {"0.0001": "bp bps basis"},
}
UNITS = {
    spelling: unit
    for dimension, sizes in _SIZES.items()
    for size, names in sizes.items()
    for unit in [Unit(dimension, Fraction(size))]
    for name in names.split()
    for spelling in ((name, f"{name}s") if len(name) > 1 else (name,))
    if spelling not in ("in", "ins")
}


def unit_of(number: Figure) -> Unit | None:
    """The unit that a number is counted in, if we know it."""
    if number.currency:
        return UNITS["dollar"]
    if number.unit == ("in",):  # with any word after it, it is the preposition
        return UNITS["inch"]
    return next((UNITS[word] for word in number.unit[:2] if word in UNITS and number.unit[0] not in ("/", "per")), None)


_POWERS = {"sq": 2, "square": 2, "²": 2, "2": 2, "cu": 3, "cubic": 3, "³": 3, "3": 3}


def size_of_unit(figure: Figure) -> Fraction:
    """In base units: miles per hour in metres per second, and square feet in square metres."""
    unit, words = unit_of(figure), figure.unit
    per = next((UNITS[b] for a, b in pairwise(words) if a in ("/", "per", "a", "an") and b in UNITS), None)
    power = next((_POWERS[word] for word in words[:3] if word in _POWERS), 1)
    return Fraction(unit.size**power if unit else 1) / (per.size if per else 1)
