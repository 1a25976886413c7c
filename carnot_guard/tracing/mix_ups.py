"""A value from another row or year is not accounted for by being somewhere in the source."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from carnot_guard.arithmetic.values import size_of
from carnot_guard.lazy import lazy
from carnot_guard.lexicon.ledger import TOTALS
from carnot_guard.lexicon.lists import words
from carnot_guard.reading.labels import is_an_id, labels_in
from carnot_guard.reading.roles import looks_like_a_year
from carnot_guard.sources.document import Mention
from carnot_guard.sources.entries import Entry
from carnot_guard.sources.sources import Sources
from carnot_guard.tracing.labels import Labels, labels_of
from carnot_guard.tracing.traced import Traced

_STATES = words("true false null none available")
_WORKED_OUT = words("difference additional extra margin combined")
"""A figure that is called one of these equals some record's value only by accident."""
_MOST_PEERS, _MOST_COPIES, _LEAST_DIGITS = 400, 12, 3
_ID_WEIGHT = 4
_CLEAR_LEAD = 0.75
_TIMES_APART = 12


class MixUp(NamedTuple):
    entry: Entry
    """The one that the reply's words name."""
    labels: frozenset[str]
    """The words that name it."""


class _Field:
    """One field of every record that has it. A label counts for more the fewer records bear it."""

    def __init__(self, entries: list[Entry], *, is_years: bool = False) -> None:
        self.entries, self.is_years = entries, is_years
        # The same record is often returned by several tools.
        records = {entry.mention.face: entry.labels for entry in entries}
        counts = Counter(label for labels in records.values() for label in labels - _STATES)
        self.weights = {
            label: (_ID_WEIGHT if is_an_id(label) else 1) * (1 - (count - 1) / len(records))
            for label, count in counts.items()
            if count < len(records)
        }

    def fit(self, said: frozenset[str], entry: Entry) -> float:
        return sum([self.weights.get(label, 0) for label in said & entry.labels])

    def is_named_in_full(self, said: frozenset[str], entry: Entry) -> bool:
        names = {label for label in entry.labels & self.weights.keys() if not is_an_id(label)}
        return bool(names) and names <= said


class MixUps:
    def __init__(self, sources: Sources, labels: Labels, reply: list[Traced]) -> None:
        self.sources, self.labels, self.reply = sources, labels, reply
        self._fields: dict[str | int, _Field] = {}

    @lazy
    def stated(self) -> set[float]:
        """Where the reply gives the named entry too, another figure is not meant for it."""
        return {size_of(traced.figure.face) for traced in self.reply}

    def of(self, traced: Traced, copies: list[Mention]) -> MixUp | None:
        """The entry that a figure should have been. The first of its ever wider contexts to name an entry decides."""
        figure = traced.figure
        if not 0 < len(copies) <= _MOST_COPIES or len(figure.significant) < _LEAST_DIGITS:
            return None
        entries = [entry for mention in copies if (entry := mention.entry)]
        if not entries or any(not TOTALS.isdisjoint(entry.record.lower().split()) for entry in entries):
            return None
        face, fields = copies[0].face, list(dict.fromkeys(self._fields_of(entries)))
        for said in self.labels.contexts(figure):
            if not _WORKED_OUT.isdisjoint(said):
                return None
            named = {field: found for field in fields if (found := self._named(said, field, face))}
            if found := _wrong_one(named, face):
                return None if _is_borne(found, said, copies) else found
            if named:
                return None
        return None

    def _named(self, said: frozenset[str], field: _Field, face: float) -> MixUp | None:
        """The entry that fits the words best. The figure's own wins unless another has a clear lead."""
        alike = (entry for entry in field.entries if face < _TIMES_APART * entry.mention.face < _TIMES_APART**2 * face)
        fits = {entry: field.fit(said, entry) for entry in alike}
        own = max((entry for entry in fits if entry.mention.face == face), key=fits.__getitem__, default=None)
        most = max(fits.values(), default=0)
        if own is None or most < _CLEAR_LEAD / 2:
            return None
        best = [entry for entry, fit in fits.items() if fit == most]
        is_own = most - fits[own] < max(_CLEAR_LEAD, most / 4) or field.is_named_in_full(said, own)
        if is_own or any(entry.mention.face in self.stated for entry in best):
            return MixUp(own, frozenset())
        is_whole_name = field.is_named_in_full(said, best[0])
        if most < 2 * _CLEAR_LEAD and field.fit(self.labels.everywhere, own) > _CLEAR_LEAD / 2 and not is_whole_name:
            return None  # one word is no ground, if the reply names the figure's own record elsewhere
        if best[0].mention.document.role != "tool" and not field.is_years and not is_whole_name:
            return None  # a document's rows are named in free words, which overlap by chance
        return MixUp(best[0], frozenset(said & best[0].labels & field.weights.keys()))

    def _fields_of(self, entries: list[Entry]) -> Iterator[_Field]:
        for entry in entries:
            years = [other for other in entry.row if any(map(looks_like_a_year, labels_in(other.field)))]
            if entry in years and len(years) > 1:
                yield _Field(years, is_years=True)
            # Records from several tools share a field by its last key. A table's column stands alone.
            name = entry.field.rpartition(" ")[2] if entry.mention.document.role == "tool" else ""
            key = name or id(entry.column)
            if key not in self._fields:
                self._fields[key] = _Field((self._entries_called(name) if name else entry.column)[:_MOST_PEERS])
            yield self._fields[key]

    def _entries_called(self, name: str) -> list[Entry]:
        results = (document for document in self.sources.documents if document.role == "tool")
        return [entry for result in results for entry in result.entries.values() if entry.field.endswith(name)]


def _wrong_one(named: dict[_Field, MixUp], face: float) -> MixUp | None:
    """A figure must be of the right year and of the right record, but any one of its copies will do for each."""
    for is_years in (True, False):
        found = [each for field, each in named.items() if field.is_years is is_years]
        if found and all(each.entry.mention.face != face for each in found):
            return found[0]
    return None


def _is_borne(found: MixUp, said: frozenset[str], copies: list[Mention]) -> bool:
    """Whether some sentence of the conversation gives the figure in the reply's own words."""
    for mention in copies:
        if mention.entry is None:
            shared = said & labels_of(mention)
            if found.labels <= shared or len(shared) > (3 if mention.document.role == "assistant" else 1):
                return True
    return False
