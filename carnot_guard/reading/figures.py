"""A number with all that belongs to it: currency, fraction part, scale word, percent sign and unit."""

import re

from carnot_guard.arithmetic.values import Exact, ratio
from carnot_guard.lexicon.numbers import FRACTIONS, ORDINALS, PARTS, SCALE_LETTERS, SCALES
from carnot_guard.lexicon.units import UNITS
from carnot_guard.limits import LimitExceeded
from carnot_guard.reading.figure import Figure
from carnot_guard.reading.lexer import Text
from carnot_guard.reading.numerals import read_digits, read_words
from carnot_guard.reading.roles import Role

_NUMBER = re.compile(r"[nNh]")
_SUFFIX_WORDS = frozenset({*PARTS, *SCALE_LETTERS, "per"})
UNIT_STARTS = "wvac/-(oPT*."
_LABEL = re.compile(r"\((?:[waPgeoTb&r][^()=~L]{0,24}|[cn%N]{1,3}[wo][^()=~L+*/^-]{0,12})\)")
_MAX_UNIT_WORDS = 7


def read_figures(text: Text, first: int = 0, stop: int | None = None) -> list[Figure]:
    """The numbers between two tokens, each on its own: no operator is read, and a sign only if it plainly is one."""
    kinds, gaps = text.kinds, text.gaps
    numbers: list[Figure] = []
    for match in _NUMBER.finditer(kinds, first, text.count if stop is None else stop):
        at = match.start()
        if at < first:
            continue
        try:
            number = read_figure(text, at)
        except LimitExceeded:
            continue
        if number is not None:
            first = number.stop
            sign = at - 1 - (kinds[at - 1] == "c")
            if kinds[sign] == "-" and not gaps[sign + 1] and (gaps[sign] or kinds[sign - 1] not in "nwv)%"):
                number = number._replace(face=-number.face, first=sign)
            numbers.append(number)
    return numbers


def quantities_in(text: Text, first: int = 0, stop: int | None = None) -> list[Figure]:
    """The figures between two tokens, less those that only name something."""
    return [figure for figure in read_figures(text, first, stop) if figure.role is Role.QUANTITY]


def read_figure(text: Text, at: int) -> Figure | None:
    """The number that starts at token `at`, which is of kind `n`, `N`, `h` or `a`. None if its digits are malformed."""
    words, kinds = text.words, text.kinds
    word = words[at]
    face: Exact
    places: int | None
    if kinds[at] != "n":
        face, places, stop = read_words(text, at)
    elif len(word) < 20 and word.isdigit():
        face, places, stop = int(word), 0, at + 1
    elif digits := read_digits(word, text.decimal_mark):
        (face, places), stop = digits, at + 1
    else:
        return None
    currency = ""
    if kinds[at - 1] == "c":
        currency = words[at - 1]
    elif kinds[at - 1] == "]" and kinds[(note := kinds.rfind("[", max(at - 200, 0), at)) - 1] == "c":
        currency = words[note - 1]  # $<<2*3=6>>6
    elif kinds[stop] == "c" and kinds[stop + 1] not in "n([":
        currency = words[stop]
    number = Figure(face, places, text, at, stop, stop, word, 1, False, currency)
    return _with_suffixes(text, number) if kinds[stop] in "nhN&s%v" or words[stop] in _SUFFIX_WORDS else number


def with_unit(text: Text, number: Figure) -> tuple[Figure, int]:
    """The figure with the words after it ("miles per hour", "(round trip)"), and the token after those."""
    words, kinds, gaps = text.words, text.kinds, text.gaps
    at = first = number.stop
    if kinds[at] == "." or (kinds[at] in "-*/" and kinds[at + 1] in "nc("):
        return number, at
    while kinds[at] in UNIT_STARTS and at - first < _MAX_UNIT_WORDS:
        kind, following = kinds[at], kinds[at + 1]
        if kind == "w" or (kind == "P" and following in "wv"):
            at += 1
        elif words[at] == "times" and (
            kinds.startswith(("aw", "."), at + 1) or words[at + 1] in ("per", "each", "daily")
        ):
            at += 1  # 3 times a week
        elif words[at] == "." and at > first and words[at + 1] in ("×", "x") and len(words[at - 1]) < 5:
            at += 1  # 64 hrs. × $185
        elif kind == "c" and following not in "n([":
            number = number._replace(currency=number.currency or words[at])
            at += 1
        elif kind in "va" and _is_letter_unit(text, number, at):
            at += 1
        elif (
            (kind in "aoT" and following == "w" and kinds[at + 2] not in "nc" and not _is_exponent(words[at : at + 4]))
            or (kind == "/" and (following in "wNs" or (following == "v" and at > first and words[at + 1] in UNITS)))
            or (kind == "-" and following == "w" and not gaps[at] and not gaps[at + 1])
        ):
            at += 2
        elif (
            kind == "("
            and (gaps[at] or at > first or not words[at + 1].isascii())
            and (label := _LABEL.match(kinds, at))
            and "w" in label[0]
        ):
            first += label.end() - at - 1  # a label counts as one word
            at = label.end()
        else:
            break
        if kinds[at] in "S^" and kinds[at - 1] in "wv":
            at += _exponent_length(text, at)
    return (Figure(*number[:-1], tuple(words[number.stop : at])) if at > number.stop else number), at


def _is_letter_unit(text: Text, number: Figure, at: int) -> bool:
    """5 m, 750g, 12 V, 68°F and 4.5x, unlike the variables of 5m + 3 and 2 x."""
    word, spaced, following = text.words[at], bool(text.gaps[at]), text.kinds[at + 1]
    if word in UNITS:
        return spaced or word == "g" or following == "S"
    if word in ("x", "х"):
        return bool(number.places) and not spaced and following in ".L,w"
    is_capital = spaced and at == number.stop and following in ".L,/*=)" and text.plain[text.start(at)].isupper()
    return is_capital or text.words[at - 1] == "°"


def _is_exponent(phrase: list[str]) -> bool:
    return phrase[0] == "to" and ("power" in phrase or phrase[2] in ORDINALS)


def _exponent_length(text: Text, at: int) -> int:
    """The tokens of the ² in m²."""
    if text.kinds[at] == "S":
        return 1
    return 2 if text.kinds.startswith("^n", at) else 4 if text.kinds.startswith("^(n)", at) else 0


def _with_suffixes(text: Text, number: Figure) -> Figure:
    words, kinds, gaps = text.words, text.kinds, text.gaps
    if number.places == 0 and (kinds[number.stop] != "w" or words[number.stop] in PARTS):
        number = _with_fraction_part(text, number)
    at, scale, percent = number.stop, 1, False
    while kinds[at] == "s" and at - number.stop < 3:
        scale *= SCALES[words[at]]
        at += 1
    if words[at] in SCALE_LETTERS and not gaps[at] and (number.currency or (words[at] == "k" and number.face >= 10)):
        scale *= SCALE_LETTERS[words[at]]
        at += 1
    if kinds[at] == "%" and not is_modulo(text, at):
        percent = True
        at += 1
    elif words[at] == "per" and words[at + 1] == "cent":
        percent = True
        at += 2
    return Figure(*number[:5], at, number.digits, scale, percent, number.currency)


def is_modulo(text: Text, at: int) -> bool:
    """A percent sign evenly between two numbers: 17 % 5."""
    return text.words[at] == "%" and text.kinds[at + 1] == "n" and text.gaps[at] == text.gaps[at + 1]


def _with_fraction_part(text: Text, number: Figure) -> Figure:
    """3 1/2, 3½, three and a half, two fifths."""
    words, kinds, gaps = text.words, text.kinds, text.gaps
    at = number.stop
    # After digits, halves and quarters are usually things: 60 quarters × $0.25.
    if words[at] in PARTS and (kinds[at - 1] != "n" or words[at + 1] == "of" or PARTS[words[at]] not in (2, 4)):
        if kinds[at + 1] != "w" or words[at + 1] in ("the", "please"):  # not "two third graders"
            return number._replace(face=ratio(number.face, PARTS[words[at]]), places=None, end=at + 1, stop=at + 1)
        return number
    joined = kinds[at] == "&"
    at += joined
    if kinds[at] == "h" or (joined and words[at] in FRACTIONS):
        part, stop = FRACTIONS[words[at]], at + 1
    elif joined and words[at] in ("a", "one") and words[at + 1] in PARTS:
        part, stop = ratio(1, PARTS[words[at + 1]]), at + 2
    elif not joined and kinds.startswith("n/n", at) and not gaps[at + 1] and not gaps[at + 2]:
        top, bottom = words[at], words[at + 2]
        if not (len(top + bottom) < 9 and (top + bottom).isdigit() and int(top) < int(bottom)):
            return number
        part, stop = ratio(int(top), int(bottom)), at + 3
    else:
        return number
    return number._replace(face=number.face + part, places=None, end=stop, stop=stop)
