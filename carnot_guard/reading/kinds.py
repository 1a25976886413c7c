"""The kinds of token, and patterns over them.

A kind is stored as one character, so that the kinds of a text are a string that `re` can search at C speed.
Code names the kinds and never spells the characters.
"""

import re

NUMBER = "n"
SPELLED = "N"  # a number in words
VULGAR = "h"  # ½
CLOCK = "t"  # 10:45, which may also be a ratio
SCALE = "s"  # million
PERCENT = "%"
CURRENCY = "c"

PLUS, MINUS, TIMES, SLASH, CARET, BANG = "+-*/^!"
MODULO = "m"
SUPERSCRIPT = "S"
OPEN, CLOSE, BAR = "()|"
FUNCTION = "f"
FRAC = "F"  # \frac and \binom
CONSTANT = "k"  # π
BOXED = "B"
PHRASE = "P"  # opens an operand in words: sum, twice, square
POSTFIX = "p"  # squared
DIVIDED = "b"  # a participle that "by" or "to" completes
OF, TO = "oT"

EQUALS, TILDE = "=~"
VERB = "e"  # is, makes, comes
HEDGE = "r"  # roughly
RELATION = "<"  # any relation but equality
NOTE_OPEN, NOTE_CLOSE = "[]"  # << and >> around a calculator note

WORD = "w"
LETTER = "v"
ARTICLE = "a"
GLUE = "g"  # a word that starts a new clause
AND = "&"
STOP, COMMA, COLON, LINE, QUOTE = '.,:L"'
SYMBOL = "#"  # anything else

NUMERAL = NUMBER + SPELLED + VULGAR
OPERATOR = PLUS + MINUS + TIMES + SLASH + CARET
END = STOP + LINE
EQUALITY = EQUALS + TILDE
OPERAND = NUMBER + SPELLED + CURRENCY + OPEN
"""What a plain operand starts with."""
UNIT = WORD + ARTICLE + TO + OF
"""What the words after a number are made of: 60 miles to a gallon."""

_NAMED = {name: value for name, value in globals().items() if name.isupper()}
_PIECE = re.compile(r"\[(?P<negated>\^?)(?P<names>[A-Z_\s]+)\]|(?P<name>[A-Z_]{2,})|\s+")

FRACTION = NUMBER + SLASH + NUMBER
"""A run of tokens, where the names above are each one token."""


def pattern(source: str) -> re.Pattern[str]:
    """A regular expression over `Text.kinds` whose atoms are the names above: "CURRENCY? NUMBER [WORD LETTER]*"."""
    return re.compile(_PIECE.sub(_spelled_out, source))


def _spelled_out(piece: re.Match[str]) -> str:
    names = (piece["names"] or piece["name"] or "").split()
    kinds = re.escape("".join(_NAMED[name] for name in names))
    return f"[{piece['negated'] or ''}{kinds}]" if names else ""
