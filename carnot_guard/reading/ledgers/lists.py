"""Lists and plain-text receipts: a label and an amount on each line."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from carnot_guard.arithmetic.values import magnitude
from carnot_guard.limits import Budget
from carnot_guard.reading.ledgers.labels import BALANCES, RESULTS, TOTALS, Role
from carnot_guard.reading.ledgers.rows import AMOUNT, Cell, Entry, Ledger, amount_start, read_amount
from carnot_guard.reading.lexer import Text
from carnot_guard.reading.vocabulary import words

_MARKER = re.compile(r"[-*+#]+|n[.)](?=.)")
_CLOSING = re.compile(
    rf"{AMOUNT}[s%c]*\)?(?P<unit>(?:[wvc/sPS]|a(?=w)){{0,3}})(?P<note>\([^()]*\)|[-,][^n]*)?[*#.!,]*$"
)
_OPENING = re.compile(rf"{AMOUNT}[s%c]*(?P<unit>[wv]?)(?P<note>[^n=]*(?:\([^()]*\))?[.,]?)$")
_IN_PROSE = re.compile(rf"{AMOUNT}[s%c]*(?P<unit>[wv]?)")
_RULE = re.compile(r"[-=#*<+]*")
SUMS_UP = TOTALS | words("totaling totalling totaled totalled combined")
_OPEN_ENDED = words("from under over least below above within save max min than")
_LABEL_AND_FIGURE = re.compile(r".{1,5}:.*n")
_TITLE = re.compile(r"[^e]{0,5}[wP]")
_NAMES_A_TOTAL = SUMS_UP | BALANCES | RESULTS
_UNWORKED = re.compile(r"[^n]*+n(?:[^=+*/]|[+*/](?![c(]?n)){0,40}+")
# A list item that opens or closes with an amount, or a label and an amount.
_ENTRY = re.compile(
    r"(?:[-*#]|n[.)])(?:[r~]?c?n[^L=]*+|[^L]*(?:[:=#-][r~(]?-?w?c?|c)n[swvcaPS/%)*]{0,5}+(?:[(,-][^L]*+)?[.!#]?)"
    r"|(?:[^L=:]{1,12}+[:=]|[^L=e]{1,16}?)[r~(]?-?c?-?n[swvc/%)*]{0,4}+(?:\([^L]*+)?"
)
_ENTRIES_BELOW = re.compile(rf"L++(?:[^Ln]{{1,8}}+L++)?(?:(?:{_ENTRY.pattern})L++){{2}}")
_ONE_AMOUNT = re.compile(r"[^nv]*+(?:n[^nv]*+)??(?:(?<=c)n|n[wcv])[^n]*+(?:n[^n]*+)?")
_SHORT_LINE = 24
_BULLETS = words("• ・ ◦ ▪ ‣ ● — ...")
_HEADING_ABOVE = re.compile(r"L[^Ln]{1,4}$")
_RULED = "L-=#<"
_TOTALS_TRIED = 200
_LONGEST_LINE = 60


class _Line(NamedTuple):
    first: int
    stop: int
    entry: Entry | None
    listed: bool
    """It has a bullet or a number."""
    is_heading: bool


def has_total(text: Text) -> bool:
    """A quick test for a total that has no working of its own, with two lines beside it that look like entries."""
    kinds = text.kinds
    for word in _NAMES_A_TOTAL.intersection(text.words) if kinds.count("L", 0, text.count) > 1 else ():
        at = -1
        for _ in range(min(text.words.count(word), _TOTALS_TRIED)):
            at = text.words.index(word, at + 1)
            start, end = kinds.rfind("L", 0, at) + 1, kinds.find("L", at)
            if not _UNWORKED.fullmatch(kinds, start, end):
                continue
            # A sentence can give a total but not a balance, and a list item does not head a list.
            is_line = end - start < _SHORT_LINE and _ENTRY.fullmatch(kinds, start, end)
            if not (is_line or (word in SUMS_UP and _ONE_AMOUNT.fullmatch(kinds, *text.sentence(at)))):
                continue
            if _are_entries(kinds[max(start - 2 * _LONGEST_LINE, 0) : start]) or (
                kinds[start] != "-" and _ENTRIES_BELOW.match(kinds, end)
            ):
                return True
    return False


def _are_entries(kinds: str) -> bool:
    before, _, last = kinds.rstrip(_RULED).rpartition("L")
    before = _HEADING_ABOVE.sub("", before.rstrip(_RULED)).rstrip(_RULED)
    return bool(_ENTRY.fullmatch(last) and _ENTRY.fullmatch(before.rpartition("L")[2]))


def lists(text: Text, budget: Budget, first: int, stop: int) -> Iterator[Ledger]:
    """Each run of entries between two tokens. Blank lines, rules and headings do not end a run; prose does."""
    run: list[_Line] = []
    above = None
    budget.spend(3 * (stop - first))
    for line in _lines(text, first, stop):
        if line.entry:
            line.entry.opens = bool(run) and run[-1].entry is None
        if line.entry or (run and line.is_heading and not _is_closed(run, line)):
            run.append(line)
            continue
        if run:
            yield _ledger(text, run, above, line)
        # A short lead-in, "Here is the breakdown:", leaves the line before it as the one that may give the total.
        above = above if above and not run and line.is_heading else line
        run = []
    if run:
        yield _ledger(text, run, above, None)


def _lines(text: Text, at: int, stop: int) -> Iterator[_Line]:
    """The lines that hold words or figures, less the sub-items of an item that has an amount of its own."""
    depth = None
    for kinds in text.kinds[at:stop].split("L"):
        first, at = at, at + len(kinds) + 1
        if _RULE.fullmatch(kinds):
            continue
        marker = _MARKER.match(kinds)
        is_title = (text.words[first] == "#" and "n" not in kinds[-2:]) or (
            kinds[0] == "#" and text.words[first] not in _BULLETS and "n" not in kinds and len(kinds) <= 8
        )  # an emoji, and then a few words
        skipped = (
            marker.end() if marker and not is_title and (text.gaps[first + marker.end()] or kinds[0] != "-") else 0
        )
        indent = len(text.gaps[first]) - 2 * text.raw.endswith("**", 0, text.start(first))
        if skipped and depth is not None and indent > depth + 1:
            continue
        is_heading = is_title or (
            len(kinds) <= 8
            and "n" not in kinds[1:]
            and (kinds[-1] == ":" or (not skipped and _TITLE.fullmatch(kinds) is not None))
        )
        entry = (
            None if is_heading or len(kinds) > _LONGEST_LINE else _entry(text, first + skipped, at - 1, bool(skipped))
        )
        depth = indent if entry and skipped else None
        yield _Line(first, at - 1, entry, bool(skipped), is_heading)


def _is_closed(run: list[_Line], heading: _Line) -> bool:
    """A lead-in after a total starts something new, though a title may only start the next section."""
    last = run[-1].entry
    return last is not None and last.role is Role.TOTAL and heading.stop - heading.first > 4


def _entry(text: Text, first: int, stop: int, listed: bool) -> Entry | None:
    kinds = text.kinds
    match = _CLOSING.search(kinds, first, stop)
    if match and (cell := _closing_cell(text, match, first, listed)):
        label = text.lower[text.start(first) : text.start(cell.first)] + _note(text, match)
        return Entry(" ".join(label.split()).strip(":=-–—. "), cell, first)
    if listed and (match := _OPENING.match(kinds, first, stop)):
        cell = Cell("", first, read_amount(text, match), bool(match["hedge"]))
        return Entry(text.lower[text.start(match.start("unit")) : text.start(stop)].strip(), cell, first)
    if listed or (stop - first < 16 and _LABEL_AND_FIGURE.match(kinds, first, stop)):
        return Entry(text.lower[text.start(first) : text.start(stop)], Cell("?", first), first)
    return None


def _note(text: Text, match: re.Match[str]) -> str:
    return f" {text.quote(*match.span('note')).lower()}" if match["note"] else ""


def _closing_cell(text: Text, match: re.Match[str], first: int, listed: bool) -> Cell | None:
    """The amount that ends a line, if something sets it apart from its label."""
    kinds, at, sign = text.kinds, amount_start(text, match), match["sign"]
    number = read_amount(text, match)
    if number is None or at == first or text.words[at - 1] in _OPEN_ENDED:
        return None
    before = kinds[at - 1]
    if before not in ":=" and sign[:1] in ("-", "("):
        if before in "n%+*" or (sign[0] == "-" and before == "c") or kinds[at - 2 : at] == "nv":
            return None  # a range or a subtraction
        if sign[0] == "(" or text.gaps[at + 1] or not text.gaps[at]:  # a separator, not a sign
            number = replace(number, face=magnitude(number.face) * (-1 if sign.count("-") > 1 else 1))
            number.first = number.first if number.face < 0 else match.start("digits")
            before = ":"
    aligned = len(text.gaps[at]) > 1 and "*" not in text.raw[text.start(at) - 2 : text.start(at)]
    priced = (number.currency or number.places == 2) and before in "w)vP" and (listed or at - first <= 4)
    if before in ":=#-" or text.gaps[at] == "\t" or (aligned and before not in "+*/T") or priced:
        return Cell("", at, number, bool(match["hedge"]))
    return None


def _ledger(text: Text, run: list[_Line], above: _Line | None, below: _Line | None) -> Ledger:
    """A total that heads the list, or that is given in a sentence beside it, goes at the list's end."""
    entries = [line.entry for line in run if line.entry]
    ledger = Ledger(entries, run[0].first, next(line.stop for line in reversed(run) if line.entry))
    if any(entry.role is Role.TOTAL for entry in entries[1:]):
        return ledger
    if entries[0].role is Role.TOTAL and not entries[0].label.startswith("sub"):
        # As an item among the others, it is one more statistic: "- Total: 120", "- Open: 14".
        ledger.additive = not run[0].listed
        entries.append(entries.pop(0))
    elif sum(line.listed for line in run) > 1:
        totals = (total_in_prose(text, line.first, line.stop, entries) for line in (below, above) if line)
        if total := next(filter(None, totals), None):
            entries.append(total)
            ledger.first, ledger.stop = min(ledger.first, total.start), max(ledger.stop, total.cell.first + 2)
    return ledger


def total_in_prose(text: Text, start: int, end: int, entries: list[Entry]) -> Entry | None:
    """ "The shipment weighs 1,283 kg in total:", if that is the sentence's only figure in the entries' unit."""
    like = entries[0].cell.number if entries else None
    if like is None or end - start > _LONGEST_LINE:
        return None
    word = next((at for at in range(start, end) if text.words[at] in SUMS_UP), None)
    is_bold = (like.currency or like.unit) and "**" in text.raw[text.start(start) : text.start(end)]
    if word is None and not is_bold:
        return None
    first, stop = text.sentence(start if word is None else word)
    found = [
        Cell("", match.start(), number, bool(match["hedge"]))
        for match in _IN_PROSE.finditer(text.kinds, first, stop)
        if (number := read_amount(text, match))
        and text.words[amount_start(text, match) - 1] not in _OPEN_ENDED
        and (number.currency == like.currency if like.currency else not like.unit or number.unit == like.unit[:1])
    ]
    if len(found) != 1 or "(" in text.kinds[found[0].first] or not found[0].number:
        return None
    found[0].number.unit = like.unit
    total = Entry(text.quote(first, stop).lower(), found[0], first, in_prose=True)
    total.role = Role.TOTAL
    return total
