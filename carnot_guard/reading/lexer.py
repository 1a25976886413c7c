"""Splits a text into tokens, once, for every rule to share."""

import re
from bisect import bisect_right
from itertools import accumulate

from carnot_guard.reading.markup import plain
from carnot_guard.reading.vocabulary import KINDS

_TOKEN = re.compile(
    r"""(
        [a-zß-öø-ÿ]++(?:-[a-z]{2,}+|'[a-z]++)*+
      | [0-9]++(?:
            (?::[0-9]++)++
          | (?:(?<![0-9]{4})(?:[\ \u202f']|\\,)[0-9]{3}(?![0-9/]))*+
            (?:(?:[.,]|\{,\}|,\\!)[0-9]++)*+
            (?:e[-+]?[0-9]++)?
        )
      | \.(?:(?<![\w.)]\.)[0-9]++|\.++)?
      | \\\\?[a-z]++ | \^\\circ | \^\{\\circ\}
      | <[<=]? | >[>=]? | =[=>]? | != | -> | //
      | [⁻⁰¹²³⁴-⁹]++ | [万萬億亿千]
      | [^\W\d_a-z⁰¹²³⁴-⁹¼-¾⅐-⅞万萬億亿千]++
      | [^\ \t\r\u202f]
    )""",
    re.VERBOSE,
)
_BY_FIRST_CHARACTER = {
    **dict.fromkeys("abcdefghijklmnopqrstuvwxyz", "w"),
    **dict.fromkeys("⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "S"),
}
_LOOKAHEAD = 8


def _kind(word: str) -> str:
    first = word[0]
    if "0" <= first <= "9":
        return "t" if ":" in word else "n"
    if first == ".":
        return "#" if word[1] == "." else "n"
    return "w" if first.isalpha() else "#"


class Text:
    """A text as parallel sequences: token `i` is `words[i]`, of kind `kinds[i]`, after the blanks `gaps[i]`.

    `kinds` is a string, so that a rule can find its shape with `str.find` or a pattern instead of a loop over tokens.
    All three are padded with line breaks, so looking a few tokens past either end is safe.
    """

    __slots__ = ("_offsets", "count", "decimal_mark", "gaps", "kinds", "lower", "plain", "raw", "words")

    def __init__(self, raw: str, decimal_mark: str | None = None) -> None:
        self.raw = raw
        self.decimal_mark = decimal_mark
        self.plain = plain(raw)
        self.lower = self.plain.lower()
        parts = _TOKEN.split(self.lower)
        self._offsets = list(accumulate(map(len, parts)))
        self.count = len(parts) // 2
        self.words: list[str] = parts[1::2] + ["\n"] * _LOOKAHEAD
        self.gaps: list[str] = parts[::2] + [""] * _LOOKAHEAD
        known, usual = KINDS.get, _BY_FIRST_CHARACTER.get
        self.kinds = "".join([known(word) or usual(word[0]) or _kind(word) for word in self.words])

    def start(self, token: int) -> int:
        return self._offsets[2 * min(token, self.count)]

    def span(self, first: int, stop: int) -> tuple[int, int]:
        """The characters of tokens `first` up to `stop`."""
        return self._offsets[2 * first], self._offsets[2 * stop - 1]

    def quote(self, first: int, stop: int) -> str:
        """Those tokens as a person would retype them: on one line, without markup."""
        return " ".join(self.plain[self._offsets[2 * first] : self._offsets[2 * stop - 1]].split())

    def token_at(self, offset: int) -> int:
        """The token that holds a character, or the next one."""
        return bisect_right(self._offsets, offset) // 2

    def sentence(self, token: int, reach: int = 80) -> tuple[int, int]:
        """The first and stop tokens of the sentence or line around a token, within `reach` of it."""
        kinds, low, high = self.kinds, max(token - reach, 0), min(token + reach, self.count)
        first = max(kinds.rfind(".", low, token), kinds.rfind("L", low, token), low - 1) + 1
        stops = [stop for end in ".L" if (stop := kinds.find(end, token, high)) >= 0]
        return first, min(stops, default=high)
