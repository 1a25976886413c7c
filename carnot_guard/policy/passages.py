"""Cuts a stream into passages: the sentences, lines and table rows that can be traced and released on their own."""

import re
from bisect import bisect_right
from typing import NamedTuple

from carnot_guard.lexicon.ledger import TOTALS
from carnot_guard.lexicon.numbers import CARDINALS, FRACTIONS

_UNSPACED = "\u0e00-\u0eff\u2e80-\u9fff\uff01-\uff0b\uff1a-\uff1f"  # scripts in which each character is a word
_RUN = re.compile(rf"(\s+)|([{_UNSPACED}])|([^\s{_UNSPACED}]+)")
_LETTERS = re.compile(r"[^\W\d_]+")
_ITEM_MARK = re.compile(r"[-*+•–]|\d{1,3}[.)]")
_SENTENCE_END = re.compile(r"[.!?。！？][*_\"'”)\]]{0,4}$")
_RECORD_START = re.compile(r"\{|\[(?:$|[{\[\"])")
_NUMBER_WORDS = CARDINALS.keys() | FRACTIONS.keys()
_JOINING_SIGNS = ("=", "≈", "+", "×", "÷", "&", "\\times", "\\approx")
_OPERATORS = frozenset({"-", "−", "*", "/", "x", "is", "equals", "\\[", "$$", "\\\\"})
_FAR = 7
"""A number is not taken for a total when this many words stand between it and the word or the colon that says so."""


class Passage(NamedTuple):
    end: int
    has_figure: bool


class Passages:
    """Reads each word once, so the cuts are the same however the text is split into chunks."""

    def __init__(self, *, by_word: bool) -> None:
        """`by_word` also cuts after each word of a sentence, up to its first figure."""
        self._by_word = by_word
        self._letters: list[str] = []
        self._read = 0
        self._newline = True
        self._last_word, self._last_end, self._cut = "", 0, 0
        self._has_figure = self._awaits_lines = self._in_item = self._in_row = False
        self._since_number = self._since_total = _FAR  # in words
        self._open_brackets = 0
        self._blocks = [0]

    def add(self, text: str) -> list[Passage]:
        """The passages that this text completes."""
        passages: list[Passage] = []
        for gap, whole_word, letters in _RUN.findall(text):
            if self._letters and not letters:
                self._end_word(passages)
            if gap:
                self._read += len(gap)
                self._newline |= "\n" in gap
                continue
            self._read += len(letters or whole_word)
            self._letters.append(letters or whole_word)
            if whole_word:
                self._end_word(passages)
        return passages

    def block_start(self, position: int) -> int:
        """Where the line at `position` starts; in a list or a table, where the line that introduces it starts."""
        return self._blocks[bisect_right(self._blocks, max(position, 0)) - 1]

    def _end_word(self, passages: list[Passage]) -> None:
        word, self._letters = "".join(self._letters), []
        is_mark = self._newline and bool(_ITEM_MARK.fullmatch(word))
        if self._newline:
            self._begin_line(word, is_mark)
        if self._last_end > self._cut and self._ends_before(word):
            passages.append(self._cut_here())
        self._last_word, self._last_end = "" if is_mark else word, self._read
        if not is_mark:
            self._take_in(word)
        self._newline = False
        if self._by_word and not (is_mark or self._has_figure or self._in_row or self._is_open()):
            passages.append(self._cut_here())

    def _begin_line(self, word: str, is_mark: bool) -> None:
        self._in_row = word.startswith("|")
        self._in_item = is_mark or self._in_row
        introduces = self._last_word.rstrip("*_").endswith((":", "："))
        # A total may come before the lines that it adds up, and only they can show it to be false.
        self._awaits_lines |= introduces and self._has_figure and self._since_number < _FAR
        self._awaits_lines &= self._in_item or introduces
        self._since_number = self._since_total = _FAR
        if not (self._in_item or self._open_brackets):
            self._blocks.append(self._read - len(word))

    def _ends_before(self, word: str) -> bool:
        if not (self._newline or self._ends_sentence_before(word)):
            return False
        return not (self._awaits_lines or self._is_open() or word.startswith(_JOINING_SIGNS))

    def _ends_sentence_before(self, word: str) -> bool:
        if self._last_word[-1:].isalnum():
            return False
        end = _SENTENCE_END.search(self._last_word[-6:])
        if not end or self._in_row or word[0].islower():
            return False
        is_abbreviation = word[0].isdigit() and self._last_word[:-1].isalpha() and end[0] == "."  # "approx. 12"
        return not is_abbreviation

    def _is_open(self) -> bool:
        """Whether a record or an equation is half written."""
        last = self._last_word
        is_unfinished = last.endswith(_JOINING_SIGNS) or (self._has_figure and last in _OPERATORS)
        return bool(self._open_brackets) or is_unfinished or last.startswith("```")

    def _take_in(self, word: str) -> None:
        if self._open_brackets or (self._newline and _RECORD_START.match(word)):
            opened = word.count("{") + word.count("[") - word.count("}") - word.count("]")
            self._open_brackets = max(self._open_brackets + opened, 0)
            self._has_figure = True
        if word.isascii() and word.isalpha():
            names, is_number = [word.lower()], False
        else:
            names, is_number = _LETTERS.findall(word.lower()), any(map(str.isnumeric, word))
        self._has_figure |= is_number or not _NUMBER_WORDS.isdisjoint(names)
        self._since_number = 0 if is_number else self._since_number + 1
        self._since_total = self._since_total + 1 if TOTALS.isdisjoint(names) else 0
        self._awaits_lines |= self._has_figure and self._since_number < _FAR and self._since_total < _FAR

    def _cut_here(self) -> Passage:
        passage = Passage(self._last_end, self._has_figure)
        self._cut, self._has_figure = self._last_end, False
        return passage
