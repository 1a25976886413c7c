"""The value of a number's own characters: digits under any grouping, or words."""

import re
from decimal import Decimal
from functools import lru_cache

from carnot_guard import limits
from carnot_guard.arithmetic.values import Exact, power_of_ten, ratio
from carnot_guard.lexicon.numbers import CARDINALS, FRACTIONS, PARTS, SCALES
from carnot_guard.limits import LimitExceeded
from carnot_guard.reading import kinds as k
from carnot_guard.reading.lexer import Text

OTHER_MARK = {".": ",", ",": "."}
_SPACING = re.compile(r"[ \u202f']|\\,")
_UNDER = {
    # The second form of grouping is India's: 48,00,000.
    ".": re.compile(r"(\d*|[1-9]\d{0,2}(?:,\d{3})+|[1-9]\d?(?:,\d\d)+,\d{3})(?:\.(\d+))?"),
    ",": re.compile(r"(\d+|[1-9]\d{0,2}(?:\.\d{3})+)(?:,(\d+))?"),
}


def read_digits(word: str, mark: str) -> tuple[Exact, int] | None:
    """The value and its decimal places. The other decimal mark is tried where `mark` makes no sense."""
    if len(word) < 20 and word.isdigit():
        return int(word), 0
    return _read_short(word, mark) if len(word) < 20 and "e" not in word else _read(word, mark)


def _read(word: str, mark: str) -> tuple[Exact, int] | None:
    whole_part, _, decimals = word.partition(".")
    if mark != "," and len(word) < 20 and whole_part.isdigit() and decimals.isdigit():
        return ratio(int(whole_part + decimals), 10 ** len(decimals)), len(decimals)
    if (
        len(word) > limits.NUMBER_DIGITS
        and sum(map(str.isdigit, word[: 3 * limits.NUMBER_DIGITS])) > limits.NUMBER_DIGITS
    ):
        raise LimitExceeded(f"the limit of {limits.NUMBER_DIGITS:,} digits in a number")
    mantissa, _, exponent = word.partition("e")
    if not mantissa.replace(".", "").replace(",", "").isdigit():
        mantissa = _SPACING.sub("", mantissa).replace("{,}", ",").replace("\\!", "")
    match = _UNDER[mark].fullmatch(mantissa) or _UNDER[OTHER_MARK[mark]].fullmatch(mantissa)
    if not match:
        return None
    decimals = match[2] or ""
    digits = match[1].replace(",", "").replace(".", "") + decimals
    # Decimal, unlike int, converts digit strings of any length.
    whole = int(digits) if len(digits) < 600 else int(Decimal(digits))
    places = len(decimals)
    if exponent:
        if len(exponent) > 8 or abs(int(exponent)) > limits.RESULT_DIGITS:
            raise LimitExceeded(f"the limit of {limits.RESULT_DIGITS:,} digits in a result")
        places -= int(exponent)
    return ratio(whole, power_of_ten(places)) if places else whole, places


# A reply repeats its figures, several rules read each, and a fraction is slow to make.
_read_short = lru_cache(maxsize=1024)(_read)


def read_words(text: Text, at: int) -> tuple[Exact, int | None, int]:
    """The value, decimal places and stop token of a number in words: "two hundred and five", "three point one"."""
    words, kinds = text.words, text.kinds
    if words[at] not in CARDINALS and kinds[at] != k.ARTICLE:
        return FRACTIONS.get(words[at], ratio(1, 2)), None, at + 1
    total, group, room = 0, CARDINALS.get(words[at], 1), 10**15
    at += 1
    while True:
        joined = kinds[at] == k.AND or (kinds[at] == k.COMMA and group == 0)
        word = words[at + joined]
        size = SCALES.get(word, 0)
        if (
            word in CARDINALS
            and _has_room(total, group, CARDINALS[word], joined)
            and words[at + joined + 1] not in PARTS
        ):
            group += CARDINALS[word]
        elif size == 100 and 0 < group < 100 and not joined:
            group *= 100
        elif 100 < size < room and group and not joined:
            total, group, room = total + group * size, 0, size
        else:
            break
        at += 1 + joined
    if words[at] != "point" or CARDINALS.get(words[at + 1], 10) > 9:
        return total + group, 0, at
    whole, places = total + group, 0
    while places < 30 and CARDINALS.get(words[at + 1 + places], 10) <= 9:
        whole, places = whole * 10 + CARDINALS[words[at + 1 + places]], places + 1
    return ratio(whole, 10**places), places, at + 1 + places


def _has_room(total: int, group: int, value: int, joined: bool) -> bool:
    """Whether a word goes on the number so far: "twenty five" and "a hundred and two", not "twelve and twelve"."""
    if group % 100 == 0:
        return total + group > 0
    return not joined and group % 100 >= 20 and group % 10 == 0 and value < 10
