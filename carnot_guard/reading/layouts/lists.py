"""Lists and plain-text receipts: a label and an amount on each line."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from carnot_guard.arithmetic.values import magnitude
from carnot_guard.lexicon.cues import BOUNDS, MEAN
from carnot_guard.lexicon.ledger import BALANCES, IDENTIFIERS, RESULTS, SUMS_UP, LineKind
from carnot_guard.lexicon.lists import words
from carnot_guard.reading import kinds as k
from carnot_guard.reading.figure import Figure
from carnot_guard.reading.figures import quantities_in, with_unit
from carnot_guard.reading.layouts.cells import AMOUNT, amount_of
from carnot_guard.reading.layouts.lines import Ledger, Line, figures_between
from carnot_guard.reading.lexer import Text

_MARKER = k.pattern("[MINUS TIMES PLUS SYMBOL]+ | NUMBER [STOP CLOSE] (?=.)")
_RULE = k.pattern("[MINUS EQUALS SYMBOL TIMES RELATION PLUS]*")
_TITLE = k.pattern("[^NUMBER]{0,7} COLON | [^NUMBER VERB]{0,5} [WORD PHRASE]")
_CLOSES_WITH_AMOUNT = k.pattern(
    f"""{AMOUNT} CLOSE? (?P<unit>(?:[WORD LETTER CURRENCY SLASH SCALE PHRASE SUPERSCRIPT] | ARTICLE (?=WORD)){{0,3}})
        (?P<note>OPEN [^OPEN CLOSE]* CLOSE | [MINUS COMMA] [^NUMBER]*)? [TIMES SYMBOL STOP BANG COMMA]* $"""
)
_OPENS_WITH_AMOUNT = k.pattern(
    f"{AMOUNT} (?P<unit>[WORD LETTER]?) [^NUMBER EQUALS]* (?:OPEN [^OPEN CLOSE]* CLOSE)? [STOP COMMA]? $"
)
_LABEL_AND_FIGURE = k.pattern(".{1,5} COLON .{0,8} NUMBER .{0,4} $")
_OPEN_ENDED = BOUNDS | words("from save max min")
NAMES_A_TOTAL = SUMS_UP | BALANCES | RESULTS | MEAN
_LOOKS_LIKE_A_LINE = k.pattern(
    """(?:[MINUS TIMES SYMBOL] | NUMBER [STOP CLOSE]) (?:[HEDGE TILDE]? CURRENCY? NUMBER [^EQUALS]*$ | .* CURRENCY)
     | .* [COLON EQUALS SYMBOL MINUS] [HEDGE TILDE OPEN MINUS CURRENCY]* NUMBER [^NUMBER]{0,6}
       (?:[OPEN MINUS COMMA].*)? $
     | [^VERB]{1,12} NUMBER [^NUMBER STOP]{0,3} (?:OPEN .*)? $"""
)
_WORKING = k.pattern("[NUMBER LETTER] [^EQUALS]* EQUALS")
_LONGEST_LINE, _REACH, _TOTALS_TRIED = 60, 180, 400


class Row(NamedTuple):
    """One line of the text, in tokens."""

    first: int
    body: int
    """The token after its bullet or number."""
    stop: int
    is_heading: bool

    @property
    def is_listed(self) -> bool:
        return self.body > self.first


def has_total(text: Text) -> bool:
    """A quick test for a total with no working of its own, next to two lines that look like labelled amounts."""
    kinds = text.kinds
    for at in text.places_of(NAMES_A_TOTAL)[:_TOTALS_TRIED] if kinds.count(k.LINE, 0, text.count) > 1 else ():
        first, stop = kinds.rfind(k.LINE, 0, at) + 1, kinds.find(k.LINE, at)
        line = kinds[first:stop]
        if len(line) > _LONGEST_LINE or k.NUMBER not in line[1:] or _WORKING.search(line):
            continue
        if text.words[at] in SUMS_UP or _LOOKS_LIKE_A_LINE.match(line):
            above, below = kinds[max(first - _REACH, 0) : first], kinds[stop : stop + _REACH]
            if _opens_with_lines(above.split(k.LINE)[::-1]) or _opens_with_lines(below.split(k.LINE)):
                return True
    return False


def _opens_with_lines(lines: list[str]) -> bool:
    nearest = [line for line in lines if k.NUMBER in line][:2]
    return len(nearest) == 2 and all(map(_LOOKS_LIKE_A_LINE.match, nearest))


def rows_in(text: Text, first: int, stop: int) -> Iterator[Row]:
    """The lines between two tokens that hold words or figures."""
    at = first
    for kinds in text.kinds[first:stop].split(k.LINE):
        first, at = at, at + len(kinds) + 1
        if _RULE.fullmatch(kinds):
            continue
        marker = _MARKER.match(kinds)
        body = (
            first + marker.end()
            if marker and (kinds[0] not in k.MINUS + k.TIMES or text.gaps[first + marker.end()])
            else first
        )
        is_title = text.words[first] == "#" and k.NUMBER not in kinds[-2:]
        is_bulleted = body > first and kinds[-1] != k.COLON and (kinds[0] != k.SYMBOL or text.words[first] in "•・◦▪‣●")
        is_heading = is_title or (not is_bulleted and bool(_TITLE.fullmatch(text.kinds, body, at - 1)))
        yield Row(first, first if is_title else body, at - 1, is_heading)


def indent_of(text: Text, row: Row) -> int:
    """Bold type is blanked in place, and is no indent."""
    return len(text.gaps[row.first]) - 2 * text.raw.endswith("**", 0, text.start(row.first))


def lists_in(text: Text, first: int, stop: int) -> Iterator[Ledger]:
    """Each run of labelled amounts between two tokens. Blank lines, rules and headings do not end a run; prose does."""
    run: list[tuple[Row, Line]] = []
    above, opens = None, False
    for row in rows_in(text, first, stop):
        last_row, last = run[-1] if run else (row, None)
        is_inner = row.is_listed and last_row.is_listed and indent_of(text, row) > indent_of(text, last_row) + 1
        if is_inner and last and last.figure and not opens:
            continue  # it breaks down the item above it
        line = None if row.is_heading or row.stop - row.first > _LONGEST_LINE else _line(text, row)
        if line and not _is_a_reference(line, is_first=not run):
            line.opens, opens = opens, False
            run.append((row, line))
        elif last and row.is_heading and (last.kind is not LineKind.TOTAL or row.stop - row.first <= 4):
            opens = True
        else:
            if run:
                yield _ledger(text, run, above, row)
            # A short lead-in, "Here is the breakdown:", leaves the line before it as the one that may give the total.
            above = above if above and not run and row.is_heading else row
            run, opens = [], False
    if run:
        yield _ledger(text, run, above, None)


def _is_a_reference(line: Line, *, is_first: bool) -> bool:
    """A date or an order number at the head of a bill. Further down, "Phone: 93" is a count like those above it."""
    if not is_first and line.figure and len(line.figure.digits) < 4:
        return False
    is_money = line.figure and (line.figure.currency or line.figure.places)
    return bool(line.words & IDENTIFIERS) and not is_money and len(line.words) < 4 and not line.words & {"of", *SUMS_UP}


def _line(text: Text, row: Row) -> Line | None:
    kinds, start, end = text.kinds, text.start(row.body), text.ends[row.stop - 1]
    closing = _CLOSES_WITH_AMOUNT.search(kinds, row.body, row.stop)
    if closing and (figure := _set_apart(text, closing, row)):
        before, note = text.start(closing.start()), text.start(closing.start("note")) if closing["note"] else end
        label = f"{text.lower[start:before]} {text.lower[note:end]}"
        terms = figures_between(text, start, before) + figures_between(text, note, end)
        return Line(" ".join(label.split()).strip(":=-–—. "), figure, start, terms)
    if row.is_listed and (opening := _OPENS_WITH_AMOUNT.match(kinds, row.body, row.stop)):
        return Line(text.lower[text.start(opening.start("unit")) : end], amount_of(text, opening), start)
    if row.is_listed or _LABEL_AND_FIGURE.match(kinds, row.body, row.stop):
        return Line(text.lower[start:end], None, start)
    return None


def _set_apart(text: Text, amount: re.Match[str], row: Row) -> Figure | None:
    """The amount that ends a line, if a mark, a gap or its being a price sets it apart from its label."""
    at, sign = amount.start(), amount["sign"]
    before = text.kinds[at - 1]
    figure = None if at == row.body or text.words[at - 1] in _OPEN_ENDED else amount_of(text, amount)
    if figure is None or before in k.COLON + k.EQUALS:
        return figure
    if sign.startswith((k.MINUS, k.OPEN)):
        if before in k.NUMBER + k.PERCENT + k.PLUS + k.TIMES + k.CURRENCY + k.SCALE:
            return None  # a range or a subtraction
        if sign.count(k.MINUS) < 2 and (sign[0] == k.OPEN or text.gaps[at + 1] or not text.gaps[at]):
            return figure._replace(face=magnitude(figure.face), first=amount.start("digits"))  # a dash, and no sign
    gap = text.gaps[at]
    is_aligned = gap == "\t" or (len(gap) > 1 and "*" not in text.raw[text.start(at) - 2 : text.start(at)])
    is_price = bool(figure.currency or figure.places == 2) and before in k.WORD + k.CLOSE + k.LETTER + k.PHRASE
    is_apart = before in k.SYMBOL + k.MINUS or (is_aligned and before not in k.OPERATOR + k.TO)
    return figure if is_apart or (is_price and (row.is_listed or at - row.body <= 4)) else None


def _ledger(text: Text, run: list[tuple[Row, Line]], above: Row | None, below: Row | None) -> Ledger:
    """A total that heads the list, or that is given in a sentence beside it, goes at the list's end."""
    lines = [line for _, line in run]
    ledger = Ledger(lines, text.start(run[0][0].first), text.ends[run[-1][0].stop - 1])
    if any(line.kind is LineKind.TOTAL for line in lines[1:]):
        return ledger
    if lines[0].kind is LineKind.TOTAL and not lines[0].label.startswith("sub"):
        # As an item among the others, it is one more statistic: "- Total: 120", "- Open: 14".
        ledger.is_additive = not run[0][0].is_listed
        lines.append(lines.pop(0))
    elif sum(row.is_listed for row, _ in run) > 1:
        add_total_in_prose(text, ledger, below, above)
    return ledger


def add_total_in_prose(text: Text, ledger: Ledger, *beside: Row | None) -> None:
    """Adds the figure of a sentence such as "It weighs 1,283 kg in total", if it is its only one in the lines' unit."""
    like = ledger.lines[0].figure if ledger.lines else None
    for row in beside:
        if not row or not like or row.stop - row.first > _LONGEST_LINE:
            continue
        word = next((at for at in range(row.first, row.stop) if text.words[at] in SUMS_UP), None)
        if word is None:
            continue
        first, stop = text.sentence(word)
        figures = [with_unit(text, f)[0] for f in quantities_in(text, first, stop) if text.kinds[f.end - 1] == k.NUMBER]
        found = [f for f in figures if not f.percent and f.currency == like.currency]
        found = found if like.currency or not like.unit else [f for f in found if f.unit[:1] == like.unit[:1]]
        is_new = len(found) == 1 and all(line.figure and line.figure.value != found[0].value for line in ledger.lines)
        if is_new and _OPEN_ENDED.isdisjoint(text.words[max(found[0].first - 2, 0) : found[0].first]):
            start, end = text.span(first, stop)
            terms = [figure for figure in figures if figure.percent]
            ledger.lines.append(
                Line(text.lower[start:end], found[0]._replace(unit=like.unit), start, terms, in_prose=True)
            )
            ledger.start, ledger.end = min(ledger.start, start), max(ledger.end, found[0].span[1])
            return
