"""The reasons why a measure that is not another's exact equal may still be right."""

from carnot_guard.claims.measures.factors import amounts_in, conversions, is_whole
from carnot_guard.claims.measures.stating import is_within
from carnot_guard.exchange import Exchange
from carnot_guard.lexicon.calendar import PERIODS
from carnot_guard.lexicon.lists import any_of, words
from carnot_guard.reading.measures import Measure

_SCALED = any_of(r"scale\b", r"maps?\b", "blueprint", "drawing", "represent", "miniature", "replica")
_OTHER_WORLD = any_of(r"mars\b", "martian", "planet", "dog years", "in-game", "game time", "minecraft", "sidereal")
_MONTHS = words("month year decennium century")


def doubt_about(exchange: Exchange, given: Measure, stated: Measure, *, is_aside: bool = False) -> str:
    """The name of the first reason that applies, if one does."""
    usual = amounts_in(given, stated.unit)[:1]
    if not usual:
        return ""  # the conversation gave the factor
    if given.unit.dimension != stated.unit.dimension:
        return "weight_or_volume"
    percent = 25 if stated.figure.places is None else 11 if is_aside else 5
    if _is_nominal(given, stated) and is_within(exchange, stated, usual[0], percent):
        return "nominal_size"
    names = {name for each in (given, stated) for _, unit in each.parts for name in (unit.name, unit.per) if name}
    if "month" in names and not names <= _MONTHS:
        return "months_vary"
    is_working_time = not names <= _MONTHS and not names.isdisjoint(PERIODS)
    if is_working_time and given.text is stated.text and not is_within(exchange, stated, usual[0], 10):
        return "working_time"
    return "own_scale" if exchange.mentions(_SCALED) or exchange.mentions(_OTHER_WORLD) else ""


def _is_nominal(given: Measure, stated: Measure) -> bool:
    """A round figure in the other system, as an oven's 180 °C is for 350 °F, and half a cup for 100 ml."""
    usual = conversions(given.unit, stated.unit)[0]
    is_round = stated.figure.places is None or (stated.figure.places == 0 and stated.figure.face % 5 == 0)
    return is_round and not is_whole(usual.factor)
