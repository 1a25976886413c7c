"""The names of months, days and periods."""

from carnot_guard.lexicon.lists import words

_MONTHS = "january february march april may june july august september october november december".split()
MONTHS = {spelling: number for number, name in enumerate(_MONTHS, 1) for spelling in (name, name[:3])} | {"sept": 9}
TIME_OF_DAY = words("am pm o'clock uhr")
PERIODS_IN_A_YEAR = (2, 4, 12, 52, 360, 365)
