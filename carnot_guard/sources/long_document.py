"""A text too long to read for one answer. It is searched: for a figure's first digits, or for its labels."""

import math
import re
from collections.abc import Iterable, Iterator
from itertools import chain, filterfalse, islice
from operator import itemgetter

from carnot_guard.arithmetic.values import HUGE
from carnot_guard.lazy import lazy
from carnot_guard.sources.document import Document, Mention

_END, _PASSAGE = 1_500, 300
_RARE, _MOST_LEADS, _MOST_WITH_A_LEAD = 12, 20, 2_000
_NARROW = 1.001
_DIGITS_AND_MARKS = "0123456789.,"


class LongDocument(Document):
    is_long = True

    def __init__(self, name: str, role: str, text: str, decimal_mark: str | None) -> None:
        super().__init__(name, role, text, decimal_mark)
        self._by_label: dict[str, list[Mention]] = {}
        self._by_lead: dict[str, list[Mention]] = {}

    @lazy
    def mentions(self) -> list[Mention]:
        """Only those at its two ends."""
        size = len(self.text)
        return sorted([*self._passage(0, _END), *self._passage(size - _END, size)], key=itemgetter(0))

    @lazy
    def scales(self) -> frozenset[int]:
        return frozenset({10**3, 10**6, 10**9})

    def amounts_beside(self, labels: Iterable[str]) -> list[Mention]:
        for label in set(labels) - self._by_label.keys():
            places = list(islice(self._places_of(label), _RARE + 1))
            passages = (self._passage(at - _PASSAGE, at + _PASSAGE) for at in places if len(places) <= _RARE)
            self._by_label[label] = list(filterfalse(self._is_no_amount, chain.from_iterable(passages)))
        return list(dict.fromkeys(mention for label in sorted(labels) for mention in self._by_label[label]))

    def _places_of(self, label: str) -> Iterator[int]:
        at = -1
        while (at := self.lower.find(label, at + 1)) >= 0:
            yield at

    def _passage(self, start: int, end: int) -> Iterator[Mention]:
        """The numbers between two offsets, less any that they cut through."""
        text = self.text[max(start, 0) : end]
        start = end - len(text.lstrip(_DIGITS_AND_MARKS)) if 0 < start < end <= len(self.text) else max(start, 0)
        cut = len(text) - len(text.rstrip(_DIGITS_AND_MARKS)) if end < len(self.text) else 0
        return self.mentions_in(start, end - cut)

    def _holding(self, low: float, high: float) -> list[Mention]:
        leads = set(islice(_leads(low, high), _MOST_LEADS))
        for lead in leads - self._by_lead.keys():
            rest = "".join(f"[.,' ]?{digit}" for digit in lead.rstrip("0")[1:]) + "(?![1-9])" * lead.endswith("0")
            found = islice(re.finditer(f"{lead[0]}(?<![1-9].){rest}", self.text), _MOST_WITH_A_LEAD)
            self._by_lead[lead] = [mention for match in found for mention in self._led_from(match.start())]
        return sorted({mention for lead in leads for mention in self._by_lead[lead]}, key=itemgetter(0, 1))

    def _led_from(self, at: int) -> list[Mention]:
        """The number whose first digit other than 0 is at an offset."""
        before = self.text[max(at - 20, 0) : at]
        zeros = before[len(before.rstrip(_DIGITS_AND_MARKS)) :].lstrip(".,")
        return [] if zeros.strip("0.,") else self._read_at(at - len(zeros))


def _leads(low: float, high: float) -> Iterator[str]:
    """The first two digits of the numbers in a range, or the first three if the range is narrow."""
    count = 3 if high < low * _NARROW else 2
    while 1 / HUGE < low <= high < HUGE:
        step = 10.0 ** (math.floor(math.log10(low)) + 1 - count)
        lead = math.floor(low / step + 1e-9)
        yield str(lead)[:count]
        low = (lead + 1) * step
