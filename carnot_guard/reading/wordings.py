"""Matches the wording of a sentence, with its figures as named and typed slots.

    AT_EACH = Wording("<count:number> _{1,3} at <price:money> each? (come[s] to | is) <total:money>")
    for found in AT_EACH.find_all(Sentence(text, first, stop)):
        found["count"], found["price"], found["total"]

A wording is a regular expression whose atoms are whole tokens, in lower case. Its spaces and line breaks mean nothing.

    word  ,  .        that token. Quote one that is also syntax: '(' ')' '?' '+' '*' '|'
    cost[s]           a word with an optional ending
    _                 any word. A repeat, such as _{0,3}, takes as few as it can
    ...               any tokens, as few as it can
    ( | ) ? * + {m,n} as in any regular expression, and so are (?= ) (?! ) ^ $
    <name:type>       a figure, with its sign, currency and scale word. The name may be left out, or used again in
                      another alternative. The types are money, percent, number (neither of those), amount (money or a
                      number), figure (any of them) and label (a year, a date, an id or a rank, which is not captured)
    <name:word>       any word, which `Found.word` gives back
    <name:measure>    in a `Passage`, an amount with its unit. <name:moment> is a date or a time there

A number in words is a figure too, so the "one" of "each one" is <:number>.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator

from carnot_guard.lazy import lazy
from carnot_guard.lexicon.numbers import CURRENCY_NAMES, ORDINAL_ENDINGS
from carnot_guard.reading import kinds as k
from carnot_guard.reading.figure import Figure
from carnot_guard.reading.figures import read_figures
from carnot_guard.reading.lexer import Text
from carnot_guard.reading.roles import Role

# A figure stands in the sentence as one of these and its index. No token is a symbol followed by digits.
_MONEY, _PERCENT, _NUMBER, _LABEL = "$%#@"
MEASURE, MOMENT = "&!"
_TYPES = {
    "money": _MONEY,
    "percent": _PERCENT,
    "number": _NUMBER,
    "amount": _MONEY + _NUMBER,
    "figure": _MONEY + _PERCENT + _NUMBER,
    "label": _LABEL,
    "measure": MEASURE,
    "moment": MOMENT,
}
_ANY_WORD = r"[^\W\d_][^ ]*+"
_ATOM = re.compile(
    r"""<(?P<name>[a-z_]*):(?P<type>[a-z]+)> | '(?P<quoted>\S)' | (?P<anything>\.\.\.) | (?P<repeat>\{\d+,\d+\})
      | (?P<syntax>\(\?[=!] | [()|?*+^$]) | (?P<token>[^\s()|?*+{\[]+)(?:\[(?P<ending>\w+)\])?""",
    re.VERBOSE,
)


class Sentence:
    """The tokens of a text from `first` to `stop`, with each figure as one token. Line breaks are dropped."""

    __slots__ = ("figures", "first", "spelled", "stop", "text", "tokens")

    def __init__(self, text: Text, first: int = 0, stop: int | None = None) -> None:
        self.text, self.first, self.stop = text, first, text.count if stop is None else stop
        self.figures: list[Figure] = []
        """Its quantities. That of "40 dollars" has a currency."""
        self.tokens: list[int] = []
        """Where each token of `spelled` starts in the text, and then `stop`."""
        spelled: list[str] = []
        slots = {start: (mark, end) for start, mark, end in self._slots()}
        at = first
        while at < self.stop:
            word, end = slots.get(at) or (text.words[at], at + 1)
            if word != "\n":
                spelled.append(word)
                self.tokens.append(at)
            at = end
        self.tokens.append(self.stop)
        self.spelled = " ".join([*spelled, ""])

    def _slots(self) -> Iterator[tuple[int, str, int]]:
        words, kinds, end = self.text.words, self.text.kinds, self.first
        for figure in read_figures(self.text, self.first, self.stop):
            start = max(figure.first - (kinds[figure.first - 1] == k.CURRENCY), end)
            end = figure.stop
            if figure.role is not Role.QUANTITY:
                end += words[end] in ORDINAL_ENDINGS
                yield start, f"{_LABEL}0", end
                continue
            if words[end] in CURRENCY_NAMES or (kinds[end] == k.CURRENCY and kinds[end + 1] != k.NUMBER):
                figure = figure._replace(currency=figure.currency or CURRENCY_NAMES.get(words[end], words[end]))
                end += 1
            mark = _PERCENT if figure.percent else _MONEY if figure.currency else _NUMBER
            self.figures.append(figure)
            yield start, f"{mark}{len(self.figures) - 1}", end


class Found:
    """One match. `found["price"]` is the figure in that slot."""

    __slots__ = ("_match", "_slots", "sentence")

    def __init__(self, sentence: Sentence, match: re.Match[str]) -> None:
        self.sentence, self._match = sentence, match
        self._slots = {name.rpartition("_")[0]: held for name, held in match.groupdict().items() if held}

    def __getitem__(self, name: str) -> Figure:
        return self.sentence.figures[int(self._slots[name])]

    def __contains__(self, name: str) -> bool:
        return name in self._slots

    def word(self, name: str) -> str:
        """The word in a slot, or nothing if the slot took no part in the match."""
        return self._slots.get(name, "")

    @property
    def first(self) -> int:
        """The token of the text where the match starts."""
        return self.sentence.tokens[self.sentence.spelled.count(" ", 0, self._match.start())]

    @property
    def stop(self) -> int:
        return self.sentence.tokens[self.sentence.spelled.count(" ", 0, self._match.end())]

    @property
    def start(self) -> int:
        """The character of the text where the match starts."""
        return self.sentence.text.start(self.first)

    @property
    def words(self) -> list[str]:
        """The tokens of the text that it covers."""
        return self.sentence.text.words[self.first : self.stop]

    def is_followed_by(self, wording: Wording) -> bool:
        return bool(wording.pattern.match(self.sentence.spelled, self._match.end()))

    def is_preceded_by(self, wording: Wording) -> bool:
        """The wording should end in $, which here is where this match starts."""
        return bool(wording.pattern.search(self.sentence.spelled, 0, self._match.start()))


class Wording:
    """Any of several wordings, compiled when first used."""

    def __init__(self, *sources: str) -> None:
        self.source = " | ".join(sources)

    @lazy
    def pattern(self) -> re.Pattern[str]:
        atoms = "".join(_translated(atom) for atom in _ATOM.finditer(self.source))
        return re.compile(f"(?<![^ ])(?:{atoms})")

    def find_all(self, sentence: Sentence) -> Iterator[Found]:
        return (Found(sentence, match) for match in self.pattern.finditer(sentence.spelled))

    def search(self, sentence: Sentence) -> Found | None:
        match = self.pattern.search(sentence.spelled)
        return match and Found(sentence, match)

    def fullmatch(self, sentence: Sentence) -> Found | None:
        match = self.pattern.fullmatch(sentence.spelled)
        return match and Found(sentence, match)


def one_of(tokens: Iterable[str]) -> str:
    """A word list, as a part of a wording."""
    return f"({' | '.join(sorted(repr(token) if len(token) == 1 else token for token in tokens))})"


def _translated(atom: re.Match[str]) -> str:
    if atom["type"]:
        group = f"?P<{atom['name']}_{atom.start()}>" if atom["name"] else "?:"
        if atom["type"] == "word":
            return f"(?:({group}{_ANY_WORD}) )"
        return rf"(?:[{_TYPES[atom['type']]}]({group}\d+) )"
    if atom["syntax"]:
        return "(?:" if atom["syntax"] == "(" else atom["syntax"]
    if atom["repeat"]:
        return f"{atom['repeat']}?"
    if atom["anything"]:
        return "(?:[^ ]++ )*?"
    if atom["token"] == "_":
        return f"(?:{_ANY_WORD} )"
    ending = f"(?:{atom['ending']})?" if atom["ending"] else ""
    return f"(?:{re.escape(atom['quoted'] or atom['token'])}{ending} )"
