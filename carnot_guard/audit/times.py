"""When an answer was given, from the ways of writing a time that need no guess."""

import re
from contextlib import suppress
from datetime import UTC, datetime

from dateutil import parser

_YEAR_FIRST = re.compile(r"\d{4}[-/]|\d{8}T")
_DOTTED = re.compile(r"\d\d?\.\d\d?\.\d{4}\b")  # Wherever dates have dots, the day comes first.
_NAMED_MONTH = re.compile(r"(?:\w+,? )?(?:\d\d?[- ][A-Za-z]{3,9}|[A-Za-z]{3,9} \d\d?)[-,. ]+\d{4}\b")


def read_time(text: str, form: str | None = None) -> datetime | None:
    """`form` is a format for `strptime`, which is tried first. A time without a zone is taken as UTC."""
    with suppress(ValueError, OverflowError):
        time = _in_form(text, form) or _unambiguous(text)
        return time.astimezone(UTC) if time.tzinfo else time.replace(tzinfo=UTC)
    return None


def _in_form(text: str, form: str | None) -> datetime | None:
    try:
        return datetime.strptime(text, form) if form else None
    except (ValueError, re.error):
        return None


def _unambiguous(text: str) -> datetime:
    if _YEAR_FIRST.match(text):
        return datetime.fromisoformat(text.replace("/", "-").removesuffix(" UTC"))
    if _DOTTED.match(text) or _NAMED_MONTH.match(text):
        return parser.parse(text, dayfirst=True, tzinfos=_offset)
    return _unix(text)


def _offset(zone: str | None, seconds: int | None) -> int:
    """Refuses a zone that is only an abbreviation, since one such as CST names several."""
    if zone and seconds is None:
        raise ValueError(zone)
    return seconds or 0


def _unix(text: str) -> datetime:
    # Any date from 2001 to 2096 is told apart by its size, in seconds down to nanoseconds.
    for per_second in (1, 1e3, 1e6, 1e9):
        if 1e9 <= (seconds := float(text) / per_second) < 4e9:
            return datetime.fromtimestamp(seconds, UTC)
    raise ValueError(text)
