"""A number with all that belongs to it: currency, fraction part, scale word, percent sign and unit."""

from carnot_guard.arithmetic.values import Exact
from carnot_guard.lexicon.numbers import ORDINALS, PARTS, SCALE_LETTERS
from carnot_guard.lexicon.units import UNITS
from carnot_guard.limits import LimitExceeded
from carnot_guard.reading import kinds as k
from carnot_guard.reading.figure import Figure
from carnot_guard.reading.lexer import Text
from carnot_guard.reading.numerals import read_digits, read_words
from carnot_guard.reading.roles import Role, role_of
from carnot_guard.reading.suffixes import with_suffixes
from carnot_guard.tuples import from_fields

_NUMERAL = k.pattern("NUMERAL")
_ENDS_A_TERM = k.NUMBER + k.WORD + k.LETTER + k.CLOSE + k.PERCENT
_PRICED = k.NUMBER + k.OPEN + k.NOTE_OPEN
"""A currency sign before one of these belongs to it."""
_SUFFIXES = k.NUMERAL + k.AND + k.SCALE + k.PERCENT + k.LETTER
_SUFFIX_WORDS = frozenset({*PARTS, *SCALE_LETTERS, "per"})

_NAMES = k.WORD + k.LETTER
_LETTERS = k.LETTER + k.ARTICLE
_PREPOSITIONS = k.ARTICLE + k.OF + k.TO
_AMOUNT = k.NUMBER + k.CURRENCY
_RAISES = k.SUPERSCRIPT + k.CARET
UNIT_STARTS = _NAMES + _PREPOSITIONS + k.CURRENCY + k.SLASH + k.MINUS + k.OPEN + k.PHRASE + k.TIMES
_IN_A_UNIT = UNIT_STARTS + k.STOP
_UNLESS_A_TERM_FOLLOWS = k.MINUS + k.TIMES + k.SLASH
_TERM = _AMOUNT + k.OPEN
_COUNTED_PER = k.WORD + k.SPELLED + k.SCALE
_AFTER_A_MULTIPLE = k.END + k.COMMA + k.WORD
_AFTER_A_CAPITAL = k.END + k.COMMA + k.SLASH + k.TIMES + k.EQUALS + k.CLOSE
_OFTEN = k.pattern("ARTICLE WORD | STOP")
_LABEL = k.pattern(
    """OPEN (?: [WORD ARTICLE PHRASE GLUE VERB OF TO DIVIDED AND HEDGE] [^OPEN CLOSE EQUALITY LINE]{0,24}
              | [CURRENCY NUMBER PERCENT SPELLED]{1,3} [WORD OF] [^OPEN CLOSE EQUALITY LINE OPERATOR]{0,12} ) CLOSE"""
)
_EXPONENT = k.pattern("SUPERSCRIPT | CARET (?: NUMBER | OPEN NUMBER CLOSE )")
_MOST_WORDS = 7


def read_figures(text: Text, first: int = 0, stop: int | None = None) -> list[Figure]:
    """The numbers between two tokens, each on its own: no operator is read, and a sign only if it plainly is one."""
    kinds, gaps = text.kinds, text.gaps
    numbers: list[Figure] = []
    for match in _NUMERAL.finditer(kinds, first, text.count if stop is None else stop):
        at = match.start()
        if at < first:
            continue
        try:
            number = read_figure(text, at)
        except LimitExceeded:
            continue
        if number is not None:
            first = number.stop
            sign = at - 1 - (kinds[at - 1] == k.CURRENCY)
            if kinds[sign] == k.MINUS and not gaps[sign + 1] and (gaps[sign] or kinds[sign - 1] not in _ENDS_A_TERM):
                number = number._replace(face=-number.face, first=sign)
            numbers.append(number)
    return numbers


def quantities_in(text: Text, first: int = 0, stop: int | None = None) -> list[Figure]:
    """The figures between two tokens, less those that only name something."""
    quantity = Role.QUANTITY
    return [figure for figure in read_figures(text, first, stop) if role_of(figure) is quantity]


def read_figure(text: Text, at: int) -> Figure | None:
    """The number that starts at token `at`, in digits or in words. None if its digits are malformed."""
    words, kinds = text.words, text.kinds
    word = words[at]
    face: Exact
    places: int | None
    if word.isdecimal() and len(word) < 20:
        face, places, stop = int(word), 0, at + 1
    elif kinds[at] != k.NUMBER:
        face, places, stop = read_words(text, at)
    elif digits := read_digits(word, text.decimal_mark):
        (face, places), stop = digits, at + 1
    else:
        return None
    before, after = kinds[at - 1], kinds[stop]
    if before == k.CURRENCY:
        currency = words[at - 1]
    else:
        currency = _distant_currency(text, at, stop) if before == k.NOTE_CLOSE or after == k.CURRENCY else ""
    number = from_fields(Figure, (face, places, text, at, stop, stop, word, 1, False, currency, ()))
    return with_suffixes(text, number) if after in _SUFFIXES or words[stop] in _SUFFIX_WORDS else number


def _distant_currency(text: Text, at: int, stop: int) -> str:
    """The sign of $<<2*3=6>>6 or of 6 €."""
    kinds = text.kinds
    if (
        kinds[at - 1] == k.NOTE_CLOSE
        and kinds[(note := kinds.rfind(k.NOTE_OPEN, max(at - 200, 0), at)) - 1] == k.CURRENCY
    ):
        return text.words[note - 1]
    return text.words[stop] if kinds[stop] == k.CURRENCY and kinds[stop + 1] not in _PRICED else ""


def with_unit(text: Text, number: Figure) -> tuple[Figure, int]:
    """The figure with its unit, and the token after that."""
    words, kinds = text.words, text.kinds
    at = first = number.stop
    while (kind := kinds[at]) in _IN_A_UNIT and at - first < _MOST_WORDS:
        if kind == k.WORD:
            at += 1
        elif kind in _UNLESS_A_TERM_FOLLOWS and kinds[at + 1] in _TERM:
            break
        elif kind == k.CURRENCY and kinds[at + 1] not in _PRICED:
            number = number._replace(currency=number.currency or words[at])
            at += 1
        elif kind == k.OPEN and (stop := _end_of_label(text, at, is_first=at == first)):
            first += stop - at - 1  # a label counts as one word
            at = stop
        elif length := _length_of_part(text, number, at):
            at += length
        else:
            break
        if kinds[at] in _RAISES and kinds[at - 1] in _NAMES and (exponent := _EXPONENT.match(kinds, at)):
            at = exponent.end()
    unit = tuple(words[number.stop : at])
    return (from_fields(Figure, (*number[:-1], unit)) if unit else number), at


def _end_of_label(text: Text, at: int, *, is_first: bool) -> int:
    """The token after a bracket of words, or 0 if none opens here."""
    is_apart = text.gaps[at] or not is_first or not text.words[at + 1].isascii()
    label = _LABEL.match(text.kinds, at) if is_apart else None
    return label.end() if label and k.WORD in label[0] else 0


def _length_of_part(text: Text, number: Figure, at: int) -> int:
    """How many tokens belong to the unit here, where the first is no plain word."""
    words, kinds, gaps = text.words, text.kinds, text.gaps
    kind, following = kinds[at], kinds[at + 1]
    if kind == k.TIMES:  # 3 times a week
        return words[at] == "times" and bool(_OFTEN.match(kinds, at + 1) or words[at + 1] in ("per", "each", "daily"))
    if kind == k.SLASH:
        is_unit = following == k.LETTER and at > number.stop and words[at + 1] in UNITS
        return 2 * (following in _COUNTED_PER or is_unit)
    if kind == k.MINUS:
        return 2 * (following == k.WORD and not gaps[at] and not gaps[at + 1])
    if kind == k.STOP:  # 64 hrs. × $185
        return at > number.stop and words[at] == "." and words[at + 1] in ("×", "x") and len(words[at - 1]) < 5
    if kind == k.PHRASE:  # 40 square feet
        return following in _NAMES
    if kind in _LETTERS and _is_letter_unit(text, number, at):
        return 1
    is_phrase = kind in _PREPOSITIONS and following == k.WORD and kinds[at + 2] not in _AMOUNT
    return 2 * (is_phrase and not _is_exponent(words[at : at + 4]))


def _is_letter_unit(text: Text, number: Figure, at: int) -> bool:
    """5 m, 750g, 12 V, 68°F and 4.5x, unlike the variables of 5m + 3 and 2 x."""
    word, spaced, following = text.words[at], bool(text.gaps[at]), text.kinds[at + 1]
    if word in UNITS:
        return spaced or word == "g" or following == k.SUPERSCRIPT
    if word in ("x", "х"):
        return bool(number.places) and not spaced and following in _AFTER_A_MULTIPLE
    stands_alone = spaced and at == number.stop and following in _AFTER_A_CAPITAL
    return (stands_alone and text.plain[text.start(at)].isupper()) or text.words[at - 1] == "°"


def _is_exponent(phrase: list[str]) -> bool:
    return phrase[0] == "to" and ("power" in phrase or phrase[2] in ORDINALS)
