"""Writes carnot_guard/lexicon/unit_sizes.py from pint, which is too slow to load on every start."""

from fractions import Fraction
from pathlib import Path

import pint

TABLE = Path(__file__).parents[1] / "carnot_guard" / "lexicon" / "unit_sizes.py"
BASE_UNITS = ("meter", "kilogram", "second", "kelvin", "mole", "bit")
NAMES = """
nanosecond microsecond millisecond second minute hour day week fortnight month year common_year leap_year
decennium century
nanometer micrometer millimeter centimeter decimeter meter kilometer inch foot yard mile nautical_mile
international_acre acre hectare
nanogram microgram milligram gram kilogram metric_ton ounce troy_ounce pound stone short_ton long_ton
microliter milliliter centiliter deciliter liter teaspoon tablespoon fluid_ounce cup pint quart gallon
imperial_fluid_ounce imperial_cup imperial_pint imperial_quart imperial_gallon
bit kilobit megabit gigabit byte kilobyte megabyte gigabyte terabyte petabyte
kibibit mebibit gibibit kibibyte mebibyte gibibyte tebibyte pebibyte
joule kilojoule megajoule calorie kilocalorie british_thermal_unit watt_hour kilowatt_hour megawatt_hour gigawatt_hour
milliwatt watt kilowatt megawatt gigawatt horsepower metric_horsepower
pascal hectopascal kilopascal megapascal millibar bar atmosphere psi millimeter_Hg inch_Hg
knot nanomole micromole millimole mole kelvin degree_Celsius degree_Fahrenheit
""".split()
# Pint's own decade is a ratio of ten, and its acre is the old US survey's.
DEFINITIONS = ("decennium = 10 * year", "international_acre = 43560 * foot ** 2")
HEAD = f'''"""Generated from pint by scripts/generate_unit_sizes.py. Do not edit.

Each unit has its powers of {", ".join(BASE_UNITS)}; its size in those; and where its zero lies.
"""

SIZES = {{
'''


def table() -> str:
    registry = pint.UnitRegistry(non_int_type=Fraction)
    for definition in DEFINITIONS:
        registry.define(definition)
    rows = []
    for name in NAMES:
        zero, one = (registry.Quantity(Fraction(amount), name).to_base_units() for amount in (0, 1))
        powers = dict(one.unit_items())
        dimension = tuple(int(powers.get(base, 0)) for base in BASE_UNITS)
        rows.append(f'    "{name}": ({dimension}, "{one.magnitude - zero.magnitude}", "{zero.magnitude}"),\n')
    return f"{HEAD}{''.join(rows)}}}\n"


if __name__ == "__main__":
    TABLE.write_text(table(), encoding="utf-8")
