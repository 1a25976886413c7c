"""What follows the digits and changes their value: a fraction part, a scale word or a percent sign."""

import re

from carnot_guard.arithmetic.values import ratio
from carnot_guard.lexicon.numbers import ENGLISH, FRACTIONS, FRENCH_OR_GERMAN, MYRIADS, PARTS, SCALE_LETTERS, SCALES
from carnot_guard.reading import kinds as k
from carnot_guard.reading.figure import Figure
from carnot_guard.reading.lexer import Text

_LANGUAGE_REACH, _VARIABLE_REACH = 12, 200
_NAMED_K = re.compile(r"(?<![\w.])k\b")
_SMALL_TERM = re.compile(r"k ?[-+] ?\d\d?(?![\w.,%])")


def with_suffixes(text: Text, number: Figure) -> Figure:
    words, kinds = text.words, text.kinds
    if number.places == 0 and (kinds[number.stop] != k.WORD or words[number.stop] in PARTS):
        number = _with_fraction_part(text, number)
    at, scale, percent = number.stop, 1, False
    while kinds[at] == k.SCALE and at - number.stop < 3:
        scale *= _size_of(text, at, number)
        at += 1
    if words[at - 1] in MYRIADS and (whole := _with_smaller_part(text, number, scale, at)):
        return whole
    if words[at] in SCALE_LETTERS and not text.gaps[at] and (number.currency or _is_thousands(text, number, at)):
        scale *= SCALE_LETTERS[words[at]]
        at += 1
    if kinds[at] == k.PERCENT and not is_modulo(text, at):
        percent = True
        at += 1
    elif words[at] == "per" and words[at + 1] == "cent":
        percent = True
        at += 2
    return Figure(*number[:5], at, number.digits, scale, percent, number.currency)


def _size_of(text: Text, at: int, number: Figure) -> int:
    """In English "$5 mil" is five million and "5 mil" a thickness. A German Billion is a million million."""
    word = text.words[at]
    if word not in ("mil", "billion", "billions"):
        return SCALES[word]
    nearby = text.words[max(at - _LANGUAGE_REACH, 0) : at + _LANGUAGE_REACH]
    if word == "mil":
        return SCALES[word] if ENGLISH.isdisjoint(nearby) else 10**6 if number.currency else 1
    return 10**12 if len(FRENCH_OR_GERMAN.intersection(nearby)) > 1 and ENGLISH.isdisjoint(nearby) else SCALES[word]


def _with_smaller_part(text: Text, number: Figure, scale: int, at: int) -> Figure | None:
    """1億5000万 and 3만 5천 are each one number, which we count in its last scale."""
    total, last = number.face * scale, None
    while text.kinds[at] == k.NUMBER and text.words[at].isdigit() and len(text.words[at]) < 5:
        stop, size = at + 1, 1
        while text.kinds[stop] == k.SCALE and stop - at < 3:
            size, stop = size * SCALES[text.words[stop]], stop + 1
        is_apart = text.gaps[at] and text.words[at - 1] not in "만억조"
        if is_apart or not 0 < int(text.words[at]) * size < scale:
            break
        total += int(text.words[at]) * size
        last = number._replace(face=ratio(total, size), places=0, end=at + 1, stop=stop, scale=size)
        at, scale = stop, size
    return last


def _is_thousands(text: Text, number: Figure, at: int) -> bool:
    """The k of 12k is a variable if it is named nearby, or if a small number is added on. A 5k may be a race."""
    counts_things = text.kinds[at + 1] == k.WORD and len(noun := text.words[at + 1]) > 3 and noun.endswith("s")
    if text.words[at] != "k" or (number.face < 10 and not counts_things):
        return False
    start, lower = text.start(at), text.lower
    return not (
        _SMALL_TERM.match(lower, start)
        or _NAMED_K.search(lower, max(start - _VARIABLE_REACH, 0), start + _VARIABLE_REACH)
    )


def is_modulo(text: Text, at: int) -> bool:
    """A percent sign evenly between two numbers: 17 % 5."""
    return text.words[at] == "%" and text.kinds[at + 1] == k.NUMBER and text.gaps[at] == text.gaps[at + 1]


def _with_fraction_part(text: Text, number: Figure) -> Figure:
    """3 1/2, 3½, three and a half, two fifths."""
    words, kinds, gaps = text.words, text.kinds, text.gaps
    at = number.stop
    # After digits, halves and quarters are usually things: 60 quarters × $0.25.
    if words[at] in PARTS and (kinds[at - 1] != k.NUMBER or words[at + 1] == "of" or PARTS[words[at]] not in (2, 4)):
        if kinds[at + 1] != k.WORD or words[at + 1] in ("the", "please"):  # not "two third graders"
            return number._replace(face=ratio(number.face, PARTS[words[at]]), places=None, end=at + 1, stop=at + 1)
        return number
    joined = kinds[at] == k.AND
    at += joined
    if kinds[at] == k.VULGAR or (joined and words[at] in FRACTIONS):
        part, stop = FRACTIONS[words[at]], at + 1
    elif joined and words[at] in ("a", "one") and words[at + 1] in PARTS:
        part, stop = ratio(1, PARTS[words[at + 1]]), at + 2
    elif not joined and kinds.startswith(k.FRACTION, at) and not gaps[at + 1] and not gaps[at + 2]:
        top, bottom = words[at], words[at + 2]
        if not (len(top + bottom) < 9 and (top + bottom).isdigit() and int(top) < int(bottom)):
            return number
        part, stop = ratio(int(top), int(bottom)), at + 3
    else:
        return number
    return number._replace(face=number.face + part, places=None, end=stop, stop=stop)
