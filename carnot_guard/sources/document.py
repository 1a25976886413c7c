"""One text that the model was given. A figure is looked up by its digits before anything is parsed."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from itertools import chain, filterfalse
from operator import itemgetter
from typing import NamedTuple

from carnot_guard.arithmetic.values import size_of
from carnot_guard.lazy import lazy
from carnot_guard.lexicon.calendar import MONTH_NAMES
from carnot_guard.lexicon.numbers import CARDINALS, PARTS, SCALE_LETTERS, SCALES
from carnot_guard.reading.figure import Figure
from carnot_guard.reading.figures import read_figures, with_unit
from carnot_guard.reading.layouts.cells import Table
from carnot_guard.reading.layouts.records import Record, records_in, tables_of
from carnot_guard.reading.layouts.tables import tables_in
from carnot_guard.reading.lexer import Text
from carnot_guard.reading.marks import decimal_mark_of
from carnot_guard.reading.markup import same_width
from carnot_guard.reading.numerals import read_digits
from carnot_guard.reading.roles import IDENTIFIED, looks_like_a_year
from carnot_guard.sources.entries import Entry, entries_in, may_be_an_entry
from carnot_guard.tuples import from_fields

_NUMERAL = re.compile(
    r"([0-9]++(?:(?:[.,]|\{,\}|(?<![0-9]{4})(?:[ \u202f']|, )(?=[0-9]{3}(?![0-9])))[0-9]++)*+(?:e[-+]?[0-9]{1,2}+)?)"
    r"(?:[ \u202f-]?(%|per cent|[^\W\d_]{1,12}+))?"
)
_SUFFIXES = {word: (scale, False) for word, scale in (SCALE_LETTERS | SCALES).items()}
_SUFFIXES |= dict.fromkeys(("%", "percent", "per cent", "pct"), (1, True))
_STARTS_A_NUMBER = re.compile(r"(?<![0-9])(?<![0-9][.,])")
_NOT_PADDING = tuple("123456789")
_PARTS = re.compile(r"[0-9]+(?:\.[0-9]+)?")
_ONES = "|".join(word for word in CARDINALS if "-" not in word)
_AFTER_A = "|".join([*PARTS, "dozen", "hundred", "thousand", "million", "billion"])
_SPELLED = re.compile(rf"\W({_ONES}|half|a (?={_AFTER_A}))\b")
_GOES_ON = re.compile(rf"[ ,-]++(?:and|point|per|{_ONES}|{_AFTER_A}|{'|'.join(SCALES)}|[\d%])|-")
_DECLARED_SCALE = re.compile(
    r"(?:\bin|\$) ?(?:\$ ?|usd |us\$ ?)?(thousand|million|billion)s\b|('?000)'?s?\)|[$€£]([mkb])n?\b(?! ?\d)"
)
_BEFORE_AN_ID = tuple(word for word in IDENTIFIED if len(word) > 3)
_JOINED = re.compile(r"[0-9][:/-][0-9]")
_LISTED_OBJECTS = re.compile(r"\[(?:\(|\w++\(\w++=)")
_SEPARATED_ROW = re.compile(r"[,;](?:(?<![0-9],)[0-9]|(?<=,)[0-9.]+\r?\n)")
_FACE = itemgetter(0)
_DECLARATION_REACH = 1_000
_LONGEST_NUMERAL, _LONGEST_TABLE = 30, 250_000
_MOST_MATCHES = 24
SHORT, LONG = 400, 100_000
"""In characters. A short text is read at once, and a long one is never read whole."""


class Mention(NamedTuple):
    """A number in a document, read only as far as a look-up needs."""

    face: float
    """Its magnitude as written."""
    start: int
    end: int
    document: "Document"
    scale: int = 1
    percent: bool = False

    @property
    def figure(self) -> Figure:
        return self.document.figure_at(self)

    @property
    def entry(self) -> Entry | None:
        """Its place in a table or a record, if it has one."""
        document = self.document
        return document.entries.get(self.start) if may_be_an_entry(document.text, self.start) else None


class Document:
    is_long = False

    def __init__(self, name: str, role: str, text: str, decimal_mark: str | None) -> None:
        self.name, self.role, self.text = name, role, same_width(text)
        self._given_mark = decimal_mark

    @lazy
    def decimal_mark(self) -> str:
        is_data = self.text.lstrip()[:1] in "[{"
        return "." if is_data else self._given_mark or decimal_mark_of(self.text[:LONG]).sign

    @lazy
    def lower(self) -> str:
        return self.text.lower()

    @lazy
    def records(self) -> Record:
        return records_in(self.text)

    @lazy
    def drawn_tables(self) -> list[Table]:
        return tables_in(self.text) if "\n" in self.text or "</t" in self.text else []

    @lazy
    def tables(self) -> list[Table]:
        """Those drawn in the text, and the arrays in its records."""
        return [*self.drawn_tables, *tables_of(self.records)]

    @lazy
    def is_structured(self) -> bool:
        """A quick test for whether it may hold a table or a record."""
        sample = self.text[:LONG]
        has_a_sign = any(map(sample.__contains__, ("|", "{", "\t", "</t")))
        return has_a_sign or bool(_LISTED_OBJECTS.search(sample) or _SEPARATED_ROW.search(sample))

    @lazy
    def entries(self) -> dict[int, Entry]:
        """The numbers that stand in a table or a record, by their offsets."""
        return entries_in(self) if len(self.text) < _LONGEST_TABLE and self.is_structured else {}

    @lazy
    def _declarations(self) -> list[tuple[int, int]]:
        found = ((match.start(), match[match.lastindex or 0]) for match in _DECLARED_SCALE.finditer(self.lower))
        return [(start, SCALES.get(word) or SCALE_LETTERS.get(word, 1000)) for start, word in found]

    def declared_scale(self, mention: Mention) -> int | None:
        """What a heading just above a bare figure, such as "in thousands", says that it is counted in."""
        at = bisect_left(self._declarations, (mention.start, 0))
        start, scale = self._declarations[at - 1] if at else (-_DECLARATION_REACH, 1)
        return scale if mention.start - start < _DECLARATION_REACH and at else None

    @lazy
    def mentions(self) -> list[Mention]:
        """Every number in digits, by size."""
        return sorted(self.mentions_in(0, len(self.text)), key=_FACE)

    @lazy
    def amounts(self) -> list[Mention]:
        """The mentions that are worth calculating with: not years, dates, times or ids, nor 0 and 1."""
        return list(filterfalse(self._is_no_amount, self.mentions))

    def amounts_beside(self, labels: Iterable[str]) -> list[Mention]:
        """Those near some labels that `amounts` leaves out, as only a long document's does."""
        return []

    def _is_no_amount(self, mention: Mention) -> bool:
        if mention.face in (0, 1):
            return not (mention.face and mention.percent)
        text, start, end = self.text, mention.start, mention.end
        digits, before = text[start:end], text[start - 1 : start]
        if not digits.isdigit():
            return False
        is_joined = before.isalpha() or before in ("_", "#") or _JOINED.search(text, max(start - 2, 0), end + 2)
        lead = text[max(start - 12, 0) : start].lower().rstrip()
        is_identified = lead.endswith(_BEFORE_AN_ID if len(digits) > 3 else MONTH_NAMES if len(digits) < 3 else ())
        return bool(is_joined) or is_identified or len(digits) > 8 or digits[0] == "0" or looks_like_a_year(digits)

    @lazy
    def scales(self) -> frozenset[int]:
        return frozenset(map(itemgetter(4), self.mentions))

    @lazy
    def spelled(self) -> list[Mention]:
        """Every number in words."""
        found, at, lower = [], 0, f" {self.text[: LONG // 20 if self.is_long else LONG].lower()}"
        while word := _SPELLED.search(lower, at):
            start, at = word.start(), word.end() - 1
            if word[1] in CARDINALS and not _GOES_ON.match(lower, word.end()):
                found.append(Mention(float(CARDINALS[word[1]]), start, at, self))
                continue
            text = Text(self.text[start : at + 60].replace("a ", "1 ", word[1] == "a "), offset=start)
            for figure in read_figures(text, 0, 1):
                start, at = figure.span
                found.append(Mention(float(figure.face), start, at, self, figure.scale, figure.percent))
        return found

    def between(self, low: float, high: float) -> list[Mention]:
        mentions = self._holding(low, high)
        first = bisect_left(mentions, low, key=_FACE)
        return mentions[first : bisect_right(mentions, high, first, key=_FACE)][:_MOST_MATCHES]

    def _holding(self, low: float, high: float) -> list[Mention]:
        """Some mentions, by size, among which are all those in a range."""
        return self.mentions

    def exactly(self, digits: str, face: float) -> Iterable[Mention]:
        """The numbers of this size. A long text is only searched for their digits, and not read."""
        if len(self.text) < SHORT:
            return self._by_face.get(face, ())
        bare = digits.replace(",", "")
        short = bare.rstrip("0").rstrip(".") if "." in bare else bare
        found = self._written_as(digits, face) if digits in self.text else ()
        return chain(found, self._written_as(short, face)) if short and short != digits else found

    @lazy
    def _by_face(self) -> dict[float, list[Mention]]:
        found: dict[float, list[Mention]] = {}
        for mention in self.mentions:
            found.setdefault(mention.face, []).append(mention)
        return found

    def _written_as(self, digits: str, face: float) -> Iterator[Mention]:
        """The numbers of a size that start with these very characters."""
        text, at = self.text, -1
        for _ in range(8 * _MOST_MATCHES):
            if (at := text.find(digits, at + 1)) < 0:
                return
            if _STARTS_A_NUMBER.match(text, at) and not text.startswith(_NOT_PADDING, at + len(digits)):
                yield from (mention for mention in self._read_at(at) if mention.face == face)

    def mentions_in(self, start: int, end: int) -> Iterator[Mention]:
        return chain.from_iterable(map(self._read, _NUMERAL.finditer(self.text, start, end)))

    def _read_at(self, start: int) -> list[Mention]:
        return self._read(_NUMERAL.match(self.text, start))

    def _read(self, numeral: re.Match[str] | None) -> list[Mention]:
        """Each way of reading a run of digits: 120,340 is one number in prose, and may be two in a list."""
        if numeral is None or len(digits := numeral[1]) > 8 * _LONGEST_NUMERAL:
            return []
        (start, end), suffix = numeral.span(1), numeral[2]
        scale, percent = _SUFFIXES.get(suffix and suffix.lower(), (1, False))
        if digits.isdigit() or (digits[-4:-3] != "." and digits.replace(".", "", 1).isdigit()):
            if start and self.text[start - 1] == "." and not self.text[start - 2 : start - 1].isalnum():
                digits = f".{digits.replace('.', '')}"
            return [from_fields(Mention, (float(digits), start, end, self, scale, percent))]
        mark = self.decimal_mark if digits[-4:-3] in ".," else "."
        whole = read_digits(digits.replace(", ", ","), mark) if len(digits) < _LONGEST_NUMERAL else None
        found = [Mention(float(whole[0]), start, end, self, scale, percent)] if whole else []
        if not whole or " " in digits or ("," in digits and self._is_in_a_list(start, end)):
            found += [
                Mention(float(p[0]), *p.span(), self, scale, percent) for p in _PARTS.finditer(self.text, start, end)
            ]
        return found

    def _is_in_a_list(self, start: int, end: int) -> bool:
        before, after = self.text[start - 1 : start], self.text[end : end + 2]
        return before in (",", "[", "(", "\n") or (after[:1] == "," and after[1:] not in " \n")

    def figure_at(self, mention: Mention) -> Figure:
        """The mention, read in full."""
        start = mention.start - (self.text[mention.start - 1 : mention.start] in ("$", "€", "£", "¥", "₹"))
        end = mention.end + 24 * (self.text[mention.end : mention.end + 1] not in ",.")
        text = Text(self.text[start:end].partition("\n")[0], self.decimal_mark, self.name, start)
        for figure in read_figures(text, 0, 2)[:1]:
            if abs(size_of(figure.face) - mention.face) < 1e-9:
                return with_unit(text, figure)[0]
        face, places = read_digits(f"{mention.face:.12g}", ".") or (0, 0)
        return Figure(face, places, scale=mention.scale, percent=mention.percent)
