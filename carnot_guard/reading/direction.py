"""Whether a figure is said to be a rise or a fall."""

from collections.abc import Iterable

from carnot_guard.lexicon.cues import FALL, RISE
from carnot_guard.reading.figure import Figure

_REACH = 4
_MAKES_UP = frozenset({"make", "makes", "made", "making", "add", "adds", "added", "take", "takes", "took"})
_QUALIFIES = frozenset({"than", "to", "from", "at"})
"""After one of these a figure is a level or a bound, and not the size of a change."""


def direction_of(figure: Figure) -> int:
    """1 for a rise, -1 for a fall, and 0 where neither its sign nor the words beside it say."""
    text = figure.text
    if text is None or figure.face < 0:
        return -(figure.face < 0)
    start = figure.first - bool(figure.currency)
    if text.words[start - 1] == "+" and not text.gaps[start]:
        return 1
    first, stop = text.sentence(figure.first, _REACH + 1)
    if text.words[start - 1] == "up" and text.words[start - 2] in _MAKES_UP:
        return 0
    return _first_direction(reversed(text.words[first:start])) or _first_direction(text.words[figure.stop : stop][:2])


def _first_direction(words: Iterable[str]) -> int:
    for word in words:
        if word in _QUALIFIES or word[0].isdigit() or word == ",":
            break
        if word in RISE or word in FALL:
            return 1 if word in RISE else -1
    return 0
