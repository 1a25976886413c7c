"""Splits a text into tokens, once, for every rule to share."""

import re
from bisect import bisect_right
from itertools import accumulate, compress
from operator import add

from carnot_guard.lazy import lazy
from carnot_guard.lexicon.grammar import KINDS
from carnot_guard.lexicon.numbers import JOINED_SCALES, NOT_SCALES
from carnot_guard.reading import kinds as k
from carnot_guard.reading.markup import plain

_BLANKS = " \t\r\u202f"
_SCALE = "|".join(sorted(JOINED_SCALES, key=len, reverse=True))
_JOINED_SCALE = rf"(?:(?<=[0-9{''.join(sorted(word[-1] for word in JOINED_SCALES))}])|(?<=[0-9]\ ))"
_JOINED_SCALE += f"(?!{'|'.join(sorted(NOT_SCALES))})(?:{_SCALE})"
_TOKEN = re.compile(
    r"""([\ \t\r\u202f]*+)(
        # The commonest tokens come first in their simplest form, which halves the time.
        [a-z]++(?![-'ß-ɏḀ-ỿ$]) | [\n,:()+*$"] | [0-9]++(?![.,:'\ \u202f][0-9]|[\\{e]|,\\) | \.(?![.0-9]) | =[=>]?
      | (?:us|au|ca|hk|nz|nt|mx|[acrs])\$(?=\ ?[0-9])               # a country's dollar
      | [a-zß-öø-ɏḀ-ỿ]++(?:-[a-z]{2,}+|'[a-z]++)*+                  # a word
      | [0-9]++(?:
            (?::[0-9]++)++                                          # a clock time or a ratio
          | (?:(?<![0-9]{4})(?:[\ \u202f']|\\,)[0-9]{3}(?![0-9/]))*+  # thousands set apart by spaces
            (?:(?:[.,]|\{,\}|,\\!)[0-9]++)*+
            (?:e[-+]?[0-9]++)?
        )
      | \.(?:(?<![\w.)]\.)[0-9]++|\.++)?                            # .5, or an ellipsis
      | \\\\?[a-z]++ | \^\\circ | \^\{\\circ\}                      # LaTeX
      | <[<=]? | >[>=]? | != | -> | //
      | [⁻⁰¹²³⁴-⁹]++
      | JOINED_SCALE
      | [\u0900-\u0963\u0971-\u09e3]++                              # a word with vowel signs, which are not \w
      | [^\W\d_a-z⁰¹²³⁴-⁹¼-¾⅐-⅞]++                                    # a word in another script
      | [^\ \t\r\u202f]
    )""".replace("JOINED_SCALE", _JOINED_SCALE),
    re.VERBOSE,
)
_KNOWN = KINDS | dict.fromkeys(map(str, range(1001)), k.NUMBER) | dict.fromkeys("#_'&\\", k.SYMBOL)
"""The lexicon, and the commonest tokens outside it."""
_END = k.pattern("END")
_LOOKAHEAD = 8
_PADDING, _NO_GAPS = ["\n"] * _LOOKAHEAD, [""] * _LOOKAHEAD


def _kind(word: str) -> str:
    """Of a token that is not in the lexicon."""
    first = word[0]
    if "0" <= first <= "9":
        return k.CLOCK if ":" in word else k.NUMBER
    if first == ".":
        return k.SYMBOL if word[1] == "." else k.NUMBER
    return k.SUPERSCRIPT if first in "⁻⁰¹²³⁴⁵⁶⁷⁸⁹" else k.WORD if first.isalpha() else k.SYMBOL


class Text:
    """A text as parallel sequences: token `i` is `words[i]`, of kind `kinds[i]`, after the blanks `gaps[i]`.

    `kinds` is a string, so that a rule can find its shape with `str.find` or a pattern instead of a loop over tokens.
    All three are padded with line breaks, so looking a few tokens past either end is safe.
    """

    def __init__(self, raw: str, decimal_mark: str = ".", name: str = "", offset: int = 0) -> None:
        self.raw = raw
        self.decimal_mark = decimal_mark
        """The mark that is tried first, and so settles 1.200."""
        self.name, self.offset = name, offset
        """The document that the text is a part of, and where in it the text starts."""
        self.plain = plain(raw)
        self.lower = self.plain.lower()
        parts = _TOKEN.split(self.lower.rstrip(_BLANKS))
        self.count = len(parts) // 3
        self.words: list[str] = parts[2::3] + _PADDING
        self.gaps: list[str] = parts[1::3] + _NO_GAPS
        known = _KNOWN.get
        self.kinds = "".join([known(word) or (k.WORD if "a" <= word < "{" else _kind(word)) for word in self.words])

    @lazy
    def ends(self) -> list[int]:
        """The offset just after each token. Many texts never need one."""
        return list(accumulate(map(add, map(len, self.gaps), map(len, self.words))))

    @lazy
    def vocabulary(self) -> frozenset[str]:
        return frozenset(self.words)

    def places_of(self, wanted: frozenset[str]) -> list[int]:
        """The tokens that are any of some words, in order."""
        if wanted.isdisjoint(self.vocabulary):
            return []
        return list(compress(range(self.count), map(wanted.__contains__, self.words)))

    def start(self, token: int) -> int:
        if token >= self.count:
            return len(self.lower)
        return self.ends[token] - len(self.words[token])

    def span(self, first: int, stop: int) -> tuple[int, int]:
        """The characters of tokens `first` up to `stop`."""
        ends = self.ends
        return ends[first] - len(self.words[first]), ends[stop - 1]

    def quote(self, first: int, stop: int) -> str:
        """Those tokens as a person would retype them: on one line, without markup."""
        ends = self.ends
        return " ".join(self.plain[ends[first] - len(self.words[first]) : ends[stop - 1]].split())

    def token_at(self, offset: int) -> int:
        """The token that holds a character, or the next one."""
        return min(bisect_right(self.ends, offset), self.count)

    def sentence(self, token: int, reach: int = 80) -> tuple[int, int]:
        """The first and stop tokens of the sentence or line around a token, within `reach` of it."""
        kinds, low, high = self.kinds, max(token - reach, 0), min(token + reach, self.count)
        first = max(kinds.rfind(k.STOP, low, token), kinds.rfind(k.LINE, low, token), low - 1) + 1
        end = _END.search(kinds, token, high)
        return first, end.start() if end else high
