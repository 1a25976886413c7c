"""What follows the digits and changes their value: a fraction part, a scale word or a percent sign."""

from carnot_guard.arithmetic.values import ratio
from carnot_guard.lexicon.numbers import FRACTIONS, PARTS, SCALE_LETTERS, SCALES
from carnot_guard.reading import kinds as k
from carnot_guard.reading.figure import Figure
from carnot_guard.reading.lexer import Text


def with_suffixes(text: Text, number: Figure) -> Figure:
    words, kinds, gaps = text.words, text.kinds, text.gaps
    if number.places == 0 and (kinds[number.stop] != k.WORD or words[number.stop] in PARTS):
        number = _with_fraction_part(text, number)
    at, scale, percent = number.stop, 1, False
    while kinds[at] == k.SCALE and at - number.stop < 3:
        scale *= SCALES[words[at]]
        at += 1
    if words[at] in SCALE_LETTERS and not gaps[at] and (number.currency or (words[at] == "k" and number.face >= 10)):
        scale *= SCALE_LETTERS[words[at]]
        at += 1
    if kinds[at] == k.PERCENT and not is_modulo(text, at):
        percent = True
        at += 1
    elif words[at] == "per" and words[at + 1] == "cent":
        percent = True
        at += 2
    return Figure(*number[:5], at, number.digits, scale, percent, number.currency)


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
