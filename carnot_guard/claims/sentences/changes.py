"""A change and its size: "rose from $64,000 to $73,600, an increase of 15%"."""

from collections.abc import Iterator

from carnot_guard.arithmetic.tree import Node
from carnot_guard.arithmetic.values import magnitude, ratio
from carnot_guard.claims import formulas
from carnot_guard.claims.claim import Certainty, Claim
from carnot_guard.claims.sentences.sentences import (
    BREAK,
    HEDGE,
    IN_POINTS,
    doubt_about,
    noun_of,
    per_whole,
    read_sentence,
    sentences_of,
)
from carnot_guard.exchange import Exchange
from carnot_guard.lexicon import cues
from carnot_guard.lexicon.calendar import MONTHS, PERIODS
from carnot_guard.lexicon.lists import words
from carnot_guard.lexicon.numbers import POINTS_PER_WHOLE
from carnot_guard.lexicon.units import UNITS
from carnot_guard.reading.figure import Figure
from carnot_guard.reading.wordings import Found, Wording, one_of

COMPARED = words("from compared versus vs")
_DATING = words(
    "in on at a the last this previous prior ago earlier q fy today now year-over-year month-over-month yoy"
)
WHEN = f"(<:label> | {one_of(_DATING | PERIODS | MONTHS.keys())})*"
UNIT = f"((?! and | to | from | with | while | as | after | on | by | per) _){{0,2}} {WHEN}"
FROM_TO = f"from {HEDGE} <old:figure> {UNIT} to {HEDGE} <new:figure> {UNIT}"

_CHANGES = cues.CHANGE - words("more less fewer higher lower gap yoy mom qoq")
_CHANGE, _NEW = one_of(_CHANGES), f"<new:figure> {UNIT}"
_SIZE = f"{HEDGE} '+'? <size:figure> {IN_POINTS}?"
_LINK = f"({BREAK} | .)? (which is | which was | that's | that is | this is | representing | marking | for | or | is)?"
_THEN_SIZE = f"""{_LINK} ( (a | an) (relative | net | total)? {_CHANGE} of {_SIZE} | (up | down) by? {_SIZE}
    | {HEDGE} (a | an)? {_SIZE} relative? {_CHANGE} | (saving you | a saving of) {_SIZE} )"""
# Each is searched for by itself, since one sentence may give a change both as an amount and as a percentage.
_WORDINGS = (
    Wording(f"{FROM_TO} {_THEN_SIZE}", f"{FROM_TO} '(' '+'? <size:percent> ')'"),
    Wording(f"{FROM_TO} {_LINK} (a | an) {_CHANGE} of <:amount> _? ('(' | ,? or) {HEDGE} <size:percent>"),
    Wording(
        f"{_CHANGE} (by | of)? {_SIZE} {WHEN} {BREAK}? (going | rising | falling)? {FROM_TO}",
        f"(a | an) {_SIZE} {_CHANGE} {BREAK}? {FROM_TO}",
        f"{_CHANGE} by? {_SIZE} {WHEN} to {_NEW} {BREAK}? (up | down)? from <old:figure>",
    ),
    Wording(
        f"{_NEW} ,? (compared (with | to) | versus | vs .?) <old:figure> {UNIT} {_THEN_SIZE}",
        f"{_NEW} {BREAK}? (up | down) {_SIZE} from (last _ | _)? <old:figure>",
        f"{_NEW} {BREAK} (up | down) from <old:figure> {UNIT} {_THEN_SIZE}",
    ),
)
# The size is of something else, or of one period among several.
_OF_ANOTHER = Wording(
    "relative to | on the new | on average | in (?! <:label> | q | total | relative) | over (?! the | last)",
    "of | for | per | a | an | each | every | annually | yearly | monthly | - | – | to <:figure>",
)
_SPEEDS_UP = words("improvement gain improved")


def changes(exchange: Exchange) -> Iterator[Claim]:
    for first, stop, said in sentences_of(exchange):
        if said & COMPARED and (said & _CHANGES or not said.isdisjoint(("%", "saving"))):
            sentence = read_sentence(exchange, first, stop)
            matches = (found for wording in _WORDINGS for found in wording.find_all(sentence))
            yield from filter(None, map(_change, matches))


def ends_of(found: Found) -> tuple[Figure, Figure] | None:
    """The old and the new figure in the same terms, as in "from 3 to 4 million". None if they are unlike things."""
    old, new = found["old"], found["new"]
    if old.scale == 1 and old.face < 1000 and old.face <= 10 * new.face:
        old = old._replace(scale=new.scale)
    if new.percent and not old.currency:
        old = old._replace(percent=True)
    is_time_ago = noun_of(old) in PERIODS and noun_of(new) != noun_of(old)  # up 8% from 12 months ago
    units = {UNITS[noun] for noun in map(noun_of, (old, new)) if noun in UNITS}
    if old.percent != new.percent or new.currency not in ("", old.currency) or len(units) > 1 or is_time_ago:
        return None
    return old, new


def _change(found: Found) -> Claim | None:
    if (ends := ends_of(found)) is None:
        return None
    (old, new), size = ends, found["size"]
    meanings = _meanings(old, new, size)
    if not meanings:
        return None
    # In "profit was $2M on sales of $10M, up 25% from $1.6M", the nearest figure is not the one that rose.
    has_another_subject = new.first < min(old.first, size.first) and new is not found.sentence.figures[0]
    is_of_another = found.is_followed_by(_OF_ANOTHER) and (size.first > new.first or not new.currency)
    # Half the time is also called twice the speed.
    is_speedup = size.percent and new.value < old.value and not _SPEEDS_UP.isdisjoint(found.words)
    is_qualified = has_another_subject or is_of_another or is_speedup or (size.percent and min(old.face, new.face) < 0)
    doubt = doubt_about(found, old, new, size, is_qualified=is_qualified, units_agree=_units_agree(old, new, size))
    text = found.sentence.text
    wording = f"the change from {text.quote(old.first, old.stop)} to {text.quote(new.first, new.stop)}"
    return Claim(
        size,
        meanings[0],
        Certainty.WRITTEN if new.percent else Certainty.IMPLIED,
        wording,
        meanings[1:],
        doubt,
        unsigned=True,
        is_whole=True,
        start=found.start,
    )


def _meanings(old: Figure, new: Figure, size: Figure) -> tuple[Node, ...]:
    """What the size may be the value of, the likeliest first."""
    gap, growth = formulas.DIFFERENCE(new, old), formulas.GROWTH(old, new)
    if not new.percent:
        return (growth,) if size.percent else (gap,) if per_whole(size) < 10_000 else ()
    if not size.percent:
        return (formulas.PRODUCT(gap, Figure(per_whole(size))),) if per_whole(size) else ()
    if noun_of(size) in POINTS_PER_WHOLE or not old.value:
        return (gap,)
    # "%" is often said for points.
    points, stated = magnitude(new.value - old.value), magnitude(size.value)
    is_in_points = magnitude(stated - points) < magnitude(stated - ratio(points, magnitude(old.value)))
    return (gap, growth) if is_in_points else (growth, gap)


def _units_agree(old: Figure, new: Figure, size: Figure) -> bool:
    if (old.scale > 1) != (new.scale > 1) and max(old.face, new.face) < 1000:
        return False  # from 800 to 1.2 million
    if size.percent or new.percent:
        return True
    is_scale_unsaid = new.scale > 1 and size.scale == 1 and size.face < 1000
    is_other_unit = noun_of(size) in UNITS and UNITS[noun_of(size)] != UNITS.get(noun_of(new))
    return size.currency == new.currency and not is_scale_unsaid and not is_other_unit
