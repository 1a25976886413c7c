"""A total, average, difference or share of figures in the conversation, where it is clear which figures are meant."""

import re
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from itertools import accumulate, combinations, pairwise
from typing import NamedTuple

from carnot_guard.arithmetic.evaluate import value_of
from carnot_guard.arithmetic.tree import Call, Fold, Node, Number
from carnot_guard.arithmetic.values import Exact, magnitude, ratio, show
from carnot_guard.asking.question import Ask, Question
from carnot_guard.asking.sources import Source, find_source
from carnot_guard.asking.topics import CHANGE, CONDITIONS, DIFFERENCE, MEAN, NEUTRAL, SHARE, TOTAL
from carnot_guard.asking.wording import PRECISION
from carnot_guard.limits import Budget
from carnot_guard.reading.ledgers import labels
from carnot_guard.reading.ledgers.labels import Role, role_of, words_in
from carnot_guard.reading.ledgers.rows import Cell, Grid
from carnot_guard.reading.lexer import Text
from carnot_guard.reading.shapes import MONTHS, figures_of
from carnot_guard.reading.vocabulary import words

_PERCENT = r"(?:percent(?:age)?|%)"
_LISTED = r"(?:^|(?<=the\ )|(?<=and\ )|(?<=,\ ))"
_STATISTICS = re.compile(
    rf"""\b(?:(?P<change>{_PERCENT}\ (?:change|increase|decrease|growth|drop)|growth\ rate
            | what\ {_PERCENT}\ (?:did|has|have)\b[a-z ]{{1,30}}\ (?:grown?|increase|rise|change|fall|drop|decrease)d?)
      | (?P<share>what\ (?:{_PERCENT}|share|proportion)(?:\ of\ (?:the\ |our\ |my\ )?total)?|share\ of(?:\ the)?\ total)
      | (?P<rate>(?:conversion|click|open|bounce|signup|error|return)\ rate)
      | (?P<difference>difference|how\ (?:many|much)\ (?:more|fewer|less|higher|lower))
      | (?P<mean>average|avg|{_LISTED}mean) | (?P<median>median) | (?P<range>{_LISTED}range)
      | (?P<total>total|sum|altogether|combined|in\ all|add\ (?:\w+\ ){{0,3}}(?:up|together)|come\ to|do\ i\ owe
            | (?:did|have)\ (?:i|we)\ spen[dt]))(?!\w)""",
    re.VERBOSE,
)
_CUES = words(
    "total sum altogether combined all add come owe spend spent average mean avg median range difference more fewer "
    "less higher "
    "lower percent percentage % share proportion growth rate"
)
_TOPICS = {"total": TOTAL, "mean": MEAN, "median": words("median"), "range": words("range")}
_TOPICS |= {"difference": DIFFERENCE, "change": CHANGE, "share": SHARE, "rate": SHARE}
_KINDS_OF_ROW = words(
    "status state currency type kind direction paid refunded unit units active cancelled void deleted"
)
_INCOMINGS = words("income salary budget earnings profit average")
_COUNTED = re.compile(r"(?:how many|number of|count of) (?:more |fewer |total )?([a-z]+)")
_SENTENCE = re.compile(r"[^.?!:\n]+\??")
_ASKS = re.compile(
    r"^\W*(?:total|sum|average|mean|median|add)\b|^\W*(?:what|how)\b"
    r"|\b(?:give|tell|find|calculate|compute|work out|please|i need)\b"
)
_OWN_FIGURES = re.compile(r"\bof (?:my|our) (\w+(?: \w+)?):? ?\n")
_FROM_TO = re.compile(r"\bfrom (.+) to (.+)")
_TIMES = MONTHS | words("year month week day today yesterday period date")
_DEALINGS = words("transaction invoice payment purchase expense")
_DESCRIBING = words("each every per last by daily weekly monthly yearly annual over")
_BASES = words("visitors visits sessions impressions sent delivered requests orders total")
_MOST_UNKNOWN = 2
_SEARCHED = 8


class Series(NamedTuple):
    name: str
    numbers: list[Number]
    labels: list[str]


def statistics(question: Question, budget: Budget) -> Iterator[Ask]:
    text, conversation = question.text, question.conversation
    if _CUES.isdisjoint(text.words):
        return
    is_one_line = "\n" not in text.raw and '"' not in text.raw
    if is_one_line and not (conversation.before or conversation.after) and not _may_list_figures(text):
        return
    source = find_source(question, budget) if _STATISTICS.search(text.lower) else None
    if source is None or len(source.grid.rows) < 2 or source.wording.count > 120:
        return
    budget.spend(30 * len(source.grid.rows))
    wording = PRECISION.sub("", source.wording.lower)
    request = _request(wording)
    names = list(dict.fromkeys(str(match.lastgroup) for match in _STATISTICS.finditer(request)))
    if not names or (len(names) > 1 and not _are_asked_together(names, request)):
        return
    source = source._replace(grid=_narrowed(source.grid, request))
    series = _series(source.grid, _stems(_STATISTICS.sub("", request)), request, names)
    named = _named_rows(series, _stems(_STATISTICS.sub("", wording)), wording) if series else None
    unknown = _unknown_words(source, series, named, request, wording) if series and named is not None else None
    if series is None or named is None or unknown is None:
        return
    asks = [_ask(name, series, named, wording, budget) for name in names]
    for name, ask in zip(names, asks, strict=True):
        if ask is not None and None not in asks:
            rivals = (*ask.rivals, *_other_choices(source, series, name)) if source.request is not None else ask.rivals
            yield replace(ask, partial=bool(unknown) or wording.count("?") > 1, rivals=rivals)


def _request(wording: str) -> str:
    """The sentences that ask or tell, as opposed to those that say what the figures are."""
    return " ".join(sentence for sentence in _SENTENCE.findall(wording) if "?" in sentence or _ASKS.search(sentence))


def _may_list_figures(text: Text) -> bool:
    return bool(_LISTS.search(text.kinds)) and CONDITIONS.isdisjoint(text.words)


_LISTS = re.compile(r"n[s%]?[wvco]{0,4}[,&]{1,2}[wvP]{0,3}[:=-]?c?n|nc?nc?n")


def _stems(text: str) -> frozenset[str]:
    return frozenset(word.removesuffix("s") or word for word in words_in(text))


_NEUTRAL = _stems(" ".join(NEUTRAL))
_CONDITIONS = _stems(" ".join(CONDITIONS)) - _NEUTRAL


def _are_asked_together(names: list[str], wording: str) -> bool:
    """ "The sum, the mean and the range", unlike "the average of the totals"."""
    found = list(_STATISTICS.finditer(wording))
    links = (wording[a.end() : b.start()] for a, b in pairwise(found))
    return {"total", "mean", "median", "range"}.issuperset(names) and all(
        re.search(r"(?:,|\band|\?)(?: what(?:'s| is))?(?: the| their)? $", link) for link in links
    )


def _narrowed(grid: Grid, request: str) -> Grid:
    """The rows of the one category that the question names: "the open invoices", "spent on travel"."""
    named = [
        (at, value)
        for at in range(len(grid.headings))
        if at not in grid.figures
        for value in {row[at].text for row in grid.rows}
        if len(value) > 2 and value in request and re.search(rf"(?<![\w-]){re.escape(value)}(?![\w-])", request)
    ]
    if len(named) != 1:
        return grid
    at, value = named[0]
    rows = [[*row[:at], Cell("", 0), *row[at + 1 :]] for row in grid.rows if row[at].text == value]
    headings = [*grid.headings[:at], value, *grid.headings[at + 1 :]]
    return replace(grid, headings=headings, rows=rows) if len(rows) > 1 else grid


def _series(grid: Grid, said: frozenset[str], wording: str, names: list[str]) -> Series | None:
    """The column that the question names, or the only one that it can mean."""
    named = [at for at in grid.figures if (_stems(grid.headings[at]) - {"total", "of", "in", "per"}) & said]
    counted = _COUNTED.search(wording)
    if not named and counted and any(grid.headings[at] for at in grid.figures):
        return None  # "how many orders" counts the rows
    columns = named or (grid.figures if len(grid.figures) == 1 else [] if grid.amount is None else [grid.amount])
    if (
        len(columns) != 1
        or (columns == [0] and len(grid.figures) > 1)
        or any("frequency" in name for name in grid.names)
    ):
        return None
    at = columns[0]
    name, others = grid.names[at], [other for other in grid.figures if other != at]
    numbers = [number for row in grid.rows if (number := row[at].number) and not row[at].hedged]
    if len(numbers) < len(grid.rows) or len({(n.currency, n.percent, n.unit, n.scale > 1) for n in numbers}) > 1:
        return None
    if "mean" in names and (
        any(grid.names[other] & labels.RATIOS for other in others) or _is_attribute(grid.headings[at], wording)
    ):
        return None
    if {"total", "mean", "share"}.intersection(names):
        weighted = others and (name & (labels.RATIOS | labels.PRICES) or "mean" in names)
        if weighted and (grid.quantity not in (None, at) or name & labels.RATIOS or not named):
            return None
        if name & (labels.RATIOS | {"balance"}) or (
            grid.quantity not in (None, at) and not named and not name & labels.TOTALS
        ):
            return None
        if any(
            role_of(row) in (Role.TOTAL, Role.CREDIT) or row & _INCOMINGS for row in map(words_in, grid.labels)
        ) or _has_kinds_of_row(grid):
            return None
    if name & {"cents", "pence", "minor"}:
        numbers = [replace(number, face=ratio(number.face, 100), places=2, currency="$") for number in numbers]
    return Series(grid.headings[at], numbers, grid.labels)


def _is_attribute(heading: str, wording: str) -> bool:
    """The "order" of "average order value" does not name a column of orders."""
    return bool(
        re.search(rf"\b{re.escape(heading.removesuffix('s'))} (?:value|size|price|cost|amount)", wording)
    ) and heading.endswith("s")


def _has_kinds_of_row(grid: Grid) -> bool:
    """Paid and unpaid invoices, or dollars and euros, are not simply added up."""
    return any(
        name & _KINDS_OF_ROW and at not in grid.figures and len({row[at].text for row in grid.rows}) > 1
        for at, name in enumerate(grid.names)
    )


def _named_rows(series: Series, said: frozenset[str], wording: str) -> list[int] | None:
    """The rows that the question names, in the order named. None, if it names them only in part."""
    places = {
        at: found.start()
        for at, label in enumerate(series.labels)
        if len(label) > 1 and label in wording and (found := re.search(rf"\b{re.escape(label)}(?:e?s)?\b", wording))
    }
    covered = _stems(" ".join(series.labels[at] for at in places))
    stems = [_stems(label) for label in series.labels]
    telling = frozenset().union(*stems) - frozenset.intersection(*stems)
    if telling & said - covered - _NEUTRAL or len(set(places.values())) < len(places):
        return None
    return sorted(places, key=places.__getitem__)


def _unknown_words(source: Source, series: Series, named: list[int], asking: str, wording: str) -> set[str] | None:
    """Words of the question that may narrow it. None, if they are too many or plainly set a condition."""
    grid, text = source.grid, source.wording
    known = _stems(" ".join([*grid.headings, *(series.labels[at] for at in named)]))
    rows = _stems(" ".join(heading for at, heading in enumerate(grid.headings) if at not in grid.figures))
    per = re.findall(r"\b(?:per|each) (\w+)", wording)
    allowed = {"per", "each"} if per and _stems(" ".join(per)) <= rows and "average" in wording else set()
    digits = f"{source.request} {' '.join(series.labels[at] for at in named)}"
    stray = [n for n in figures_of(text) if n.value != len(grid.rows) or n.currency or n.percent]
    if any(grid.headings[:1]):  # "She noted her sales each day" only says what a table holds
        allowed |= _DESCRIBING - _stems(asking)
    if _stems(_STATISTICS.sub("", wording)) & _CONDITIONS - allowed - known or any(
        not _is_precision(text, number) for number in stray
    ):
        return None
    unknown = set(_stems(_STATISTICS.sub("", asking)) - _NEUTRAL - known - allowed)
    unknown |= {
        number for number in re.findall(r"\d+", asking) if number not in digits and number != str(len(grid.rows))
    }
    if source.request is None:
        described = _stems(" ".join(part for part in _SENTENCE.findall(wording) if part not in asking))
        described |= _stems(" ".join(re.findall(r"\b(?:these|those|following) (\w+)", asking)))
        described |= _stems(" ".join(_OWN_FIGURES.findall(wording)))
        return None if unknown - described else set()
    unknown -= _stems(source.request)
    # An unknown noun may be what is asked for, unless the question names its column and only wants it added up.
    is_plain = bool(_stems(series.name) & _stems(asking)) and "average" not in wording and "mean" not in wording
    if series.name in ("amount", "total"):
        unknown -= _DEALINGS
    nouns = {word for word in unknown - _TIMES if not word.isdigit()}
    return unknown if len(nouns) <= _MOST_UNKNOWN * is_plain else None


def _is_precision(text: Text, number: Number) -> bool:
    return bool(PRECISION.match(text.lower, text.start(number.first)))


def _ask(name: str, series: Series, named: list[int], wording: str, budget: Budget) -> Ask | None:
    numbers = [series.numbers[at] for at in named] or series.numbers
    node = _node(name, numbers, series, named, wording)
    value = None if node is None else value_of(node, budget)
    if node is None or value is None:
        return None
    shown = ", ".join(show(number.value) for number in numbers[:6]) + (
        f", … ({len(numbers)} figures)" * (len(numbers) > 6)
    )
    claim = f"the {_WORDING.get(name, name)} of {shown}"
    percent = name in ("change", "share", "rate") or numbers[0].percent
    return Ask(claim, node, value, percent, topic=_TOPICS[name], unsigned=name in ("change", "difference"))


_WORDING = {"change": "percent change", "share": "share in the total"}


def _node(name: str, numbers: list[Number], series: Series, named: list[int], wording: str) -> Node | None:
    if name == "share":
        return Fold(numbers[0], [("/", _sum(series.numbers))]) if len(named) == 1 and not numbers[0].percent else None
    if name == "rate":
        counted = [label for label in series.labels if f"{label.removesuffix('s')} rate" in wording]
        base = _BASES.intersection(series.labels)
        if len(series.labels) != 2 or len(counted) != 1 or len(base) != 1:
            return None
        part, whole = (series.numbers[series.labels.index(label)] for label in (*counted, *base))
        return Fold(part, [("/", whole)]) if part.value <= whole.value and not part.places else None
    if len(numbers) < 2 or (name in ("difference", "change") and (len(numbers) > 2 or numbers[0].percent)):
        return None
    if name == "change":
        old, new = numbers
        return Fold(new, [("-", old), ("/", old)]) if named and _FROM_TO.search(wording) else None
    if name in ("difference", "range"):
        return Fold(Call("max", [*numbers]), [("-", Call("min", [*numbers]))])
    if name == "total" and numbers[0].percent:
        return None
    if name == "median":
        return Call("median", [*numbers])
    total = _sum(numbers)
    return total if name == "total" else Fold(total, [("/", Number(len(numbers), None, 0, 0))])


def _sum(numbers: list[Number]) -> Node:
    return Fold(numbers[0], [("+", number) for number in numbers[1:]])


def _other_choices(source: Source, series: Series, name: str) -> Iterator[Exact]:
    """A tool may return more than was asked for, or cents: what a reply gets if it picks among the rows."""
    values, grid = [number.value for number in series.numbers], source.grid
    if name not in ("total", "mean"):
        return
    groups: dict[tuple[int, str], list[Exact]] = {}
    for row, value in zip(grid.rows, values, strict=True):
        for at, cell in enumerate(row):
            groups.setdefault((at, "-" * (value < 0) if at in grid.figures else cell.text[:7]), []).append(value)
    whole, count, running = sum(values), len(values), list(enumerate(accumulate(values), 1))
    choices = {*running, *((len(group), sum(group)) for group in groups.values()), (count, sum(map(magnitude, values)))}
    choices |= {(count - size, whole - part) for size, part in choices}
    choices |= {(count, sum(n.value for row in grid.rows if (n := row[at].number))) for at in grid.figures}
    if count <= _SEARCHED:
        choices |= {(size, sum(some)) for size in range(1, count) for some in combinations(values, size)}
    choices |= {(count, Fraction(whole, 100)), (count, whole * 100)}
    yield from (part if name == "total" else ratio(part, size) for size, part in choices if size)
