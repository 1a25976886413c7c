"""The unit of a source's number: the words after it, or else what its key, its column or its record says."""

import re

from carnot_guard.reading.layouts.records import key_words
from carnot_guard.reading.lexer import Text
from carnot_guard.reading.measures import Measure, MeasureUnit, Part, measures_in, read_unit
from carnot_guard.sources.document import Mention

_REACH = 32
_KEY = re.compile(r"""\b([A-Za-z]\w*)["']? ?[:=] ?["']?$""")
_USUAL_UNITS = {
    "temp": MeasureUnit("kelvin"),
    "temperature": MeasureUnit("kelvin"),
    "feels": MeasureUnit("kelvin"),
    "speed": MeasureUnit("meter", 1, "second"),
    "gust": MeasureUnit("meter", 1, "second"),
    "distance": MeasureUnit("meter"),
    "visibility": MeasureUnit("meter"),
    "duration": MeasureUnit("second"),
    "size": MeasureUnit("byte"),
}
"""What programs count a field in when they do not say."""


def measure_at(mention: Mention, *, guess: bool = False) -> Measure | None:
    """With `guess`, a field that names no unit is taken to be in the usual one."""
    document = mention.document
    start = mention.start - document.text.endswith("-", 0, mention.start)
    line = document.text[start : mention.end + _REACH].partition("\n")[0]
    text = Text(line, document.decimal_mark, document.name, start)
    for measure in measures_in(text)[:1]:
        if measure.first == 0:
            return measure
    field = _field_of(mention, start)
    unit = _named_by(field) if field else None
    if unit is None and guess:
        unit = next((_USUAL_UNITS[word] for word in field.split() if word in _USUAL_UNITS), None)
    figure = mention.figure if start == mention.start else mention.figure._replace(face=-mention.figure.face)
    return unit and Measure((Part(figure, unit),), text, 0, 1)


def _field_of(mention: Mention, start: int) -> str:
    document = mention.document
    if key := _KEY.search(document.text, max(start - 2 * _REACH, 0), start):
        return key_words(key[1])
    return entry.field if (entry := mention.entry) else ""


def _named_by(field: str) -> MeasureUnit | None:
    """The unit that ends a name such as "weight kg", "Speed (km/h)" or "temp c"."""
    name = field.upper().replace(" M S", " M/S").replace(" KM H", " KM/H")
    text = Text(name.rstrip(") ]"))
    for at in range(1, text.count):
        read = read_unit(text, at)
        is_whole = read and read[1] == text.count and text.words[at - 1] not in ("per", "/")
        if read and is_whole and text.words[at] not in ("min", "in", "m", "second", "day", "month", "year", "hour"):
            return read[0]
    return None
