"""Tells a quantity from a number that only names something: a year, a date, an id, a citation mark."""

from __future__ import annotations

import re
from enum import Enum
from typing import TYPE_CHECKING

from carnot_guard.lexicon.calendar import MONTHS, TIME_OF_DAY
from carnot_guard.lexicon.lists import words
from carnot_guard.lexicon.numbers import ORDINAL_ENDINGS
from carnot_guard.reading import kinds as k

if TYPE_CHECKING:
    from carnot_guard.reading.figure import Figure
    from carnot_guard.reading.lexer import Text


class Role(Enum):
    QUANTITY = "quantity"
    YEAR = "year"
    DATE = "date"
    """A part of a date or of a time of day."""
    ID = "id"
    ORDINAL = "ordinal"
    """A rank, or the number of a step or a list item."""
    CITATION = "citation"


NUMBERED = words(
    "step phase tier room page section chapter part level stage question lesson option passage note item figure table "
    "exhibit article line row column week day grade class zone terminal gate floor season episode rule form "
    "schritt paso étape шаг"
)
"""These make the number after them a name, as in "step 2"."""
IDENTIFIED = words(
    "account invoice order ticket id ids sku ref reference po # zip postcode ending suite apt apartment flight "
    "version v code phone pin isbn model route highway interstate"
)
_BEFORE_A_YEAR = words("in during since until fy fiscal year years early late mid- circa") | MONTHS.keys()
_DATE = re.compile(r"\d{4}[-/]\d\d?[-/]\d\d?|\d\d?[-/]\d\d?[-/]\d\d(?:\d\d)?|(?:19|20)\d\d[-–/]\d\d(?!\d)")
_PHONE = re.compile(r"(?:\(\d{3}\) ?|\d{3}-)?\d{3}-\d{4}(?!\d)")
_CITATIONS = re.compile(r"\[\^?\d{1,3}(?:[,–-] ?\d{1,3}){0,5}\](?!\s*[-+*/×=])")
NUMERIC_DATE = k.pattern("NUMBER [MINUS SLASH] NUMBER [MINUS SLASH] NUMBER")
_CALCULATES = k.PLUS + k.TIMES + k.CARET + k.EQUALS + k.TILDE
_BEFORE_AN_ID = words(": in with number")
"""These may stand between a word such as "account" and its number."""
_TELLS_BEFORE = NUMBERED | IDENTIFIED | _BEFORE_AN_ID | MONTHS.keys() | words("[ ^ , - – / ( _") | {"\n"}
_TELLS_AFTER = ORDINAL_ENDINGS | TIME_OF_DAY | MONTHS.keys() | words("- – / _ to a p")
_MAY_TOUCH = _CALCULATES + k.NOTE_OPEN + k.NOTE_CLOSE + k.QUOTE


def role_of(figure: Figure) -> Role:
    text, at, digits = figure.text, figure.end - 1, figure.digits
    if text is None or figure.currency or figure.percent or figure.scale != 1:
        return Role.QUANTITY
    # Most numbers have nothing in or beside them that any rule below would look at.
    is_apart = text.gaps[figure.first] or text.kinds[figure.first - 1] in _MAY_TOUCH
    is_untold = text.words[at - 1] not in _TELLS_BEFORE and text.words[at + 1] not in _TELLS_AFTER
    if (is_apart and is_untold and len(digits) != 4 and digits[0] != "0") or text.kinds[at] != k.NUMBER:
        return Role.QUANTITY
    if text.kinds[at - 2 : at] == k.CLOCK + k.STOP and not text.gaps[at]:
        return Role.DATE  # the fraction of a second
    if _is_inside_a_name(text, figure.first, figure.end):
        return Role.ID
    if text.words[at - 1] in "[^,-–" and _is_within(_CITATIONS, text, at) and _follows_a_statement(text, at):
        return Role.CITATION
    if not figure.digits.isdigit():
        return Role.ID if text.words[at - 1] in ("version", "section", "v") else Role.QUANTITY
    return _role_of_whole_number(figure, text, at)


def _role_of_whole_number(figure: Figure, text: Text, at: int) -> Role:
    digits, before, after = figure.digits, text.words[at - 1], text.words[at + 1]
    if (before in "-/–(" or after in "-/–") and _may_be_a_date_or_phone(text, at):
        if _is_within(_DATE, text, at):
            return Role.YEAR if len(digits) == 4 else Role.DATE
        if _is_within(_PHONE, text, at):
            return Role.ID
    if len(digits) == 4 and _is_year(text, at):
        return Role.YEAR
    if len(digits) < 3 and (before in MONTHS or _is_day_before_month(text, at) or _is_hour(text, at)):
        return Role.DATE
    if after in ORDINAL_ENDINGS or (len(digits) < 4 and _numbers_a_step(text, at)):
        return Role.ORDINAL
    if (len(digits) > 1 and digits[0] == "0") or (len(digits) > 2 and _is_identified(text, at)):
        return Role.ID
    return Role.QUANTITY


def _may_be_a_date_or_phone(text: Text, at: int) -> bool:
    """Each has a part of four digits, three parts or an area code, with no space between."""
    words = text.words
    if text.gaps[at] and text.gaps[at + 1]:
        return False
    if words[at - 1] == "(" and words[at + 1] == ")":
        return len(words[at]) == 3
    lengths = [len(words[part]) for part in (at - 2, at, at + 2) if text.kinds[part] == k.NUMBER]
    return len(lengths) > 1 and (max(lengths) > 3 or bool(NUMERIC_DATE.search(text.kinds, max(at - 4, 0), at + 5)))


def _is_inside_a_name(text: Text, first: int, end: int) -> bool:
    """HAT175, COVID-19 and card_4421. In 3x4 and USD120, the letters are no name."""
    before, kind = text.words[first - 1], text.kinds[first - 1]
    if before == "_" or text.words[end] == "_":
        return True
    if text.gaps[first] or not before.isascii():
        return False
    if before == "-":
        return text.kinds[first - 2] in k.WORD + k.LETTER and not text.gaps[first - 1]
    return before == "#" or (before.isalpha() and kind not in k.CURRENCY + k.FUNCTION and before != "x")


def _is_within(form: re.Pattern[str], text: Text, at: int) -> bool:
    start = text.start(at)
    found = form.search(text.lower, max(start - 24, 0), start + 28)
    while found and found.end() <= start:
        found = form.search(text.lower, found.end(), start + 28)
    return found is not None and found.start() <= start


def _follows_a_statement(text: Text, at: int) -> bool:
    """A bracket after a colon or an operator holds data."""
    opening = text.kinds.rfind(k.OPEN, max(at - 12, 0), at)
    return text.kinds[opening - 1] not in k.COLON + k.OPERATOR + k.EQUALS + k.OPEN + k.VERB


def looks_like_a_year(digits: str) -> bool:
    return len(digits) == 4 and digits.isdecimal() and "1800" <= digits <= "2100"


def _is_year(text: Text, at: int) -> bool:
    digits, before, after = text.words[at], text.words[at - 1], text.words[at + 1]
    if before in _BEFORE_A_YEAR and "1000" <= digits <= "2100":
        return before in MONTHS or not (len(after) > 3 and after.endswith("s") and digits.endswith("0"))
    if not looks_like_a_year(digits):
        return False
    is_counted = text.kinds[at + 1] == k.WORD and len(after) > 1 and after.endswith("s") and digits.endswith("0")
    is_value = text.kinds[at - 1] in _CALCULATES + k.COLON + k.VERB or text.kinds[at + 1] in k.PLUS + k.TIMES + k.CARET
    return not (is_counted or is_value)


def _is_day_before_month(text: Text, at: int) -> bool:
    return text.words[at + 1] in MONTHS and (text.words[at + 1] != "may" or text.plain[text.start(at + 1)] == "M")


def _is_hour(text: Text, at: int) -> bool:
    at += 2 * (text.kinds[at + 1] in k.MINUS + k.TO and text.kinds[at + 2] in k.NUMBER + k.CLOCK)  # 8-10 pm
    return text.words[at + 1] in TIME_OF_DAY or text.words[at + 2 : at + 4] == [".", "m"]


def _numbers_a_step(text: Text, at: int) -> bool:
    kinds = text.kinds
    if text.words[at - 1] in NUMBERED:
        return text.words[at - 2] not in ("per", "each", "a", "every") and kinds[at + 1] not in k.TIMES + k.SLASH
    opens_line = kinds[at - 1] == k.LINE or text.words[at - 1] == "#"
    return opens_line and text.words[at + 1] in ".)" and kinds[at + 2] != k.LINE


def _is_identified(text: Text, at: int) -> bool:
    lead = at - 1 - (text.words[at - 1] in _BEFORE_AN_ID)
    is_key = text.kinds[at - 1] == k.COLON and text.words[lead] in ("order", "account", "flight", "model", "ticket")
    is_marker = text.words[lead - 1] == "#"  # a heading, or the #### before an answer
    return text.words[lead] in IDENTIFIED and not is_marker and not (is_key and len(text.words[at]) < 5)
