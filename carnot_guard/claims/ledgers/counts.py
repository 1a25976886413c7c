"""A count of things, against the list that follows it or the rows that a tool returned."""

import re
from collections.abc import Iterator

from carnot_guard.claims.claim import Certainty, Claim
from carnot_guard.exchange import Exchange
from carnot_guard.lexicon.ledger import SUMS_UP, words_in
from carnot_guard.lexicon.lists import any_of, words
from carnot_guard.lexicon.units import UNITS
from carnot_guard.reading import kinds as k
from carnot_guard.reading.figure import Figure
from carnot_guard.reading.figures import quantities_in
from carnot_guard.reading.labels import labels_in
from carnot_guard.reading.layouts.cells import Cell
from carnot_guard.reading.layouts.lists import Row, indent_of, rows_in
from carnot_guard.reading.layouts.records import key_words, nested
from carnot_guard.reading.lexer import Text

_COUNT_THEN_COLON = k.pattern("[NUMBER SPELLED] (?P<things>WORD{1,3}) (?P<tail>[WORD OF TO ARTICLE GLUE]{0,6}) COLON")
_BULLET_BELOW = k.pattern("LINE+ [^NUMBER LINE]")
_PRESENTS = re.compile(
    r"(?:\b(?:t?here (?:are|were)|found|identified|(?:you|we) have) (?:the |these |your )?(?:top )?"
    r"|\bfollowing |^\W*(?:the |your )?top ) *$"
)
_OPEN_LIST = any_of(
    r"includ|such as|e\.g|example|etc\b|more\b|other|rest\b|remaining|bonus|also\b|plus\b|each\b|\.\.\.|…"
)
_NOT_COUNTED = words(
    "times ways years months weeks days dollars cents points percent servings passengers guests adults"
)
_GROUP = re.compile(r"^\W*(?:\d+|two|three|four|both) [a-z]|[x×] ?\d|\(\d+\)")
_REMARK = re.compile(r"^(?:or|and|so|if|let|note|then|this|that)\b|\b(?:them|these|they|both)\b")
_NAME = re.compile(r"[^\W\d][\w.@/-]{2,}")
_ITEM_SEPARATOR = re.compile(r",? and |, ")
_HOW_MANY = any_of(r"how many|number of|wie viele|combien|cuánt[oa]s|quant[oaie]s?\b|сколько|多少|いくつ")
_ASKS_FOR_ALL = labels_in("many number did do does get got receive received total all me my altogether")
_NAMES_THE_COUNT = words("total count results hits")
_LONGEST_LIST, _REACH = 50, 3_000


def listed_counts(exchange: Exchange) -> Iterator[Claim]:
    """A count that introduces its own list, as in "There are 3 open risks:"."""
    reply = exchange.reply
    for lead in _COUNT_THEN_COLON.finditer(reply.kinds):
        at, things = lead.start(), reply.words[slice(*lead.span("things"))]
        noun = next((word for word in things if word.endswith("s")), "")
        if not noun or noun in UNITS or noun in _NOT_COUNTED:
            continue
        opening = reply.sentence(at)[0]
        before = reply.lower[reply.start(opening) : reply.start(at)]
        # As a title, a count is as often that of what the bullets below describe.
        is_title = not any(map(str.isalnum, before)) and not _BULLET_BELOW.match(reply.kinds, lead.end())
        if not is_title and not _PRESENTS.search(before):
            continue
        exchange.budget.spend(400)
        items, end = (
            _items_below(reply, lead.end()) if reply.kinds[lead.end()] == k.LINE else _items_inline(reply, lead.end())
        )
        for stated in quantities_in(reply, at, at + 1):
            if len(items) > 1 and stated.places == 0 and 1 < stated.value <= _LONGEST_LIST and not stated.currency:
                is_open = _OPEN_LIST.search(reply.lower, reply.start(opening), reply.start(lead.end()))
                is_open = is_open or _OPEN_LIST.search(reply.lower, end - len(items[-1]), end + 60)
                doubt = "partial_list" if is_open else _doubt_about(exchange, stated, items)
                is_plain = not lead["tail"] and abs(stated.value - len(items)) == 1
                certainty = Certainty.WRITTEN if is_plain else Certainty.INFERRED
                yield Claim(stated, Figure(len(items)), certainty, f"The number of {noun} listed", doubt=doubt)


def _doubt_about(exchange: Exchange, stated: Figure, items: list[str]) -> str:
    size = stated.size
    if len(items) < size and (next(exchange.sources.between(size, size), None) or exchange.sources.results):
        return "partial_list"  # the count may be the true one
    are_groups = any(map(_GROUP.search, items))
    is_joined = len(items) < size and any(re.search(r" and | & |, ", item[:40]) for item in items)
    is_closed = len(items) > size and (_REMARK.search(items[-1][:40]) or SUMS_UP & words_in(items[-1]))
    return "items_are_not_the_things" if are_groups or is_joined or is_closed else ""


def _items_below(reply: Text, first: int) -> tuple[list[str], int]:
    """The outermost items of the list that starts on the next line, and the character where the last one ends."""
    rows = rows_in(reply, first, min(first + _REACH, reply.count))
    head = next(rows, None)
    if head is None or not head.is_listed:
        return [], 0
    items, is_numbered, is_broken = [head], reply.kinds[head.first] == k.NUMBER, False
    for row in rows:
        depth = indent_of(reply, row) - indent_of(reply, head)
        if depth < -1 and row.is_listed:
            break  # the list was an item of another
        is_level = depth <= 1
        if row.is_listed and is_level and reply.kinds[row.first] == reply.kinds[head.first]:
            if is_numbered and reply.words[row.first] != str(len(items) + 1):
                break
            if is_broken and not is_numbered:
                return [], 0  # it may be the same list or another
            items.append(row)
        elif is_level:
            is_broken = True
    return [_text_of(reply, row) for row in items], reply.ends[items[-1].stop - 1]


def _text_of(reply: Text, row: Row) -> str:
    return reply.lower[reply.start(row.body) : reply.ends[row.stop - 1]]


def _items_inline(reply: Text, first: int) -> tuple[list[str], int]:
    """Names of one word each on the rest of the line. In longer ones a comma may not part two items."""
    start, end = reply.span(first, reply.kinds.find(k.LINE, first))
    items = [item.strip() for item in _ITEM_SEPARATOR.split(reply.lower[start:end].partition(". ")[0])]
    return (items, end) if all(map(_NAME.fullmatch, items)) else ([], 0)


def row_counts(exchange: Exchange) -> Iterator[Claim]:
    """The answer to "how many", where a tool returned the things and the question picks none of them out."""
    question = exchange.question
    if not question.conversation.after or not _HOW_MANY.search(question.wording):
        return
    results = exchange.sources.results
    if len(results) != 1 or len(results[0].tables) != 1 or len(exchange.figures) != 1:
        return
    table, stated = results[0].tables[0], exchange.figures[0]
    if stated.places != 0 or stated.currency or stated.percent or len(table.rows) < 2:
        return
    totals = [
        figure
        for _, record in nested(results[0].records)
        for key, cell in record.items()
        if isinstance(cell, Cell) and not table.start <= cell.start <= table.end
        if _NAMES_THE_COUNT.issuperset(key_words(key).split()) and (figure := cell.figure(".", results[0].name))
    ]
    count = totals[0] if len(totals) == 1 and totals[0].places == 0 else Figure(len(table.rows))
    common = frozenset.intersection(*(labels_in(" ".join(cell.text for cell in row)) for row in table.rows))
    calls = labels_in(" ".join(turn.call for turn in question.conversation.after))
    things = labels_in(f"{table.title} {exchange.reply.words[stated.stop]}") - labels_in(" ".join(table.headings))
    is_of_all = labels_in(question.wording) <= _ASKS_FOR_ALL | common | calls | things
    has_own_counts = any(cell.text.isdigit() for at, cell in enumerate(table.rows[0]) if "id" not in table.headings[at])
    if (is_of_all and not has_own_counts and not re.search(r"\d", question.wording)) or (
        count.text and stated.value == len(table.rows) and not common & labels_in(question.wording)
    ):
        yield Claim(stated, count, Certainty.INFERRED, "The number of rows that the tool found", start=0)
