"""The names of months, days and periods."""

from carnot_guard.lexicon.lists import words

_MONTHS = "january february march april may june july august september october november december".split()
MONTHS = {spelling: number for number, name in enumerate(_MONTHS, 1) for spelling in (name, name[:3])} | {"sept": 9}
TIME_OF_DAY = words("am pm o'clock uhr")
PERIODS = words("day week fortnight month quarter year")
PERIODS_IN_A_YEAR = (2, 4, 12, 52, 360, 365)

MONTH_NAMES = tuple(_MONTHS)
WEEKDAY_NAMES = tuple("monday tuesday wednesday thursday friday saturday sunday".split())
WEEKDAYS = {spelling: number for number, name in enumerate(WEEKDAY_NAMES) for spelling in (name, name[:3])} | {
    "tues": 1,
    "thur": 3,
    "thurs": 3,
}

_STANDARD_TIMES = {"est": -5, "cst": -6, "mst": -7, "pst": -8, "cet": 1, "eet": 2, "aest": 10, "nzst": 12}
_FIXED_TIMES = {
    **{"utc": 0, "gmt": 0, "z": 0, "bst": 1, "cest": 2, "eest": 3, "ist": 5.5, "sgt": 8, "hkt": 8, "jst": 9, "kst": 9},
    **{"edt": -4, "cdt": -5, "mdt": -6, "pdt": -7, "aedt": 11, "nzdt": 13},
}
ZONES: dict[str, tuple[float, float]] = {name: (hours, hours + 1) for name, hours in _STANDARD_TIMES.items()} | {
    name: (hours, hours) for name, hours in _FIXED_TIMES.items()
}
"""Hours ahead of UTC in winter and in summer, since people write EST all year round."""
NAMESAKE_ZONES = {"cst": (8,), "ist": (1, 2), "bst": (6,)}
"""China, Ireland, Israel and Bangladesh use the same letters."""
