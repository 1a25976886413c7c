"""A sentence whose measures, dates and times are slots too, as in "<start:moment> to <end:moment> is <n:measure>"."""

from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise, starmap

from carnot_guard.reading import kinds as k
from carnot_guard.reading.lexer import Text
from carnot_guard.reading.measures import Measure, whole_units_in
from carnot_guard.reading.moments import Moment
from carnot_guard.reading.wordings import MEASURE, MOMENT, Found, Sentence, Wording

_NEAR = 4


class Passage(Sentence):
    __slots__ = ("measures", "moments")

    def __init__(
        self,
        text: Text,
        measures: Sequence[Measure],
        moments: Sequence[Moment],
        first: int = 0,
        stop: int | None = None,
    ) -> None:
        taken = {at for moment in moments for at in range(moment.first, moment.stop)}
        self.measures, self.moments = [measure for measure in measures if measure.first not in taken], moments
        self.measures += whole_units_in(text, first, text.count if stop is None else stop)
        super().__init__(text, first, stop)

    def _slots(self) -> Iterator[tuple[int, str, int]]:
        yield from super()._slots()
        yield from ((each.first, f"{MEASURE}{at}", each.stop) for at, each in enumerate(self.measures))
        yield from ((each.first, f"{MOMENT}{at}", each.stop) for at, each in enumerate(self.moments))


def measure(found: Found, name: str) -> Measure:
    assert isinstance(found.sentence, Passage)
    return found.sentence.measures[int(found.word(name))]


def moment(found: Found, name: str) -> Moment:
    assert isinstance(found.sentence, Passage)
    return found.sentence.moments[int(found.word(name))]


def find_all(wording: Wording, passages: Sequence[Passage]) -> Iterator[Found]:
    """Matches may overlap, as those of 1 day = 24 hours = 1,440 minutes do."""
    for passage in passages:
        at = 0
        while match := wording.pattern.search(passage.spelled, at):
            yield Found(passage, match)
            at = match.start() + 1


def passages_of(text: Text, measures: Sequence[Measure], moments: Sequence[Moment]) -> list[Passage]:
    """The lines that have something to relate: a moment, or two different units side by side."""
    if not moments and not may_be_related(text, measures):
        return []
    things: list[Measure | Moment] = sorted([*measures, *moments], key=lambda thing: thing.first)
    passages, stop = [], -1

    def line_end(thing: Measure | Moment) -> int:
        nonlocal stop
        stop = stop if thing.first < stop else text.kinds.index(k.LINE, thing.first)
        return stop

    for end, group in groupby(things, line_end):
        line = list(group)
        own = [thing for thing in line if isinstance(thing, Measure)]
        if len(own) < len(line) or may_be_related(text, own):
            first = text.kinds.rfind(k.LINE, 0, line[0].first) + 1
            passages.append(Passage(text, own, [thing for thing in line if isinstance(thing, Moment)], first, end))
    return passages


def may_be_related(text: Text, measures: Sequence[Measure]) -> bool:
    return any(starmap(_stand_side_by_side, pairwise(measures))) or _is_in_one(text, measures)


def _stand_side_by_side(one: Measure, other: Measure) -> bool:
    return other.first - one.stop <= _NEAR and (one.unit != other.unit or one.is_compound or other.is_compound)


def _is_in_one(text: Text, measures: Sequence[Measure]) -> bool:
    """As in "12 inches in a foot", where the second measure has no number."""
    return any(text.words[each.stop] == "in" and text.words[each.stop + 1] in ("a", "an") for each in measures)
