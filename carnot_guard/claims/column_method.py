"""A sum set out in columns, as at school: the operands above a rule, and the result below it."""

from collections.abc import Iterator

from carnot_guard.arithmetic.tree import Fold
from carnot_guard.claims.claim import Certainty, Claim
from carnot_guard.exchange import Exchange
from carnot_guard.reading import kinds as k
from carnot_guard.reading.figures import read_figures

_RULE = "[MINUS SYMBOL RELATION EQUALS]{3,80} LINE"
# Nothing but prose may stand right above, as a third number would be a carry or another term.
_LAYOUT = k.pattern(
    f"""LINE (?<![NUMBER SYMBOL MINUS] LINE) (?P<top>NUMBER) LINE (?P<sign>[MINUS PLUS TIMES LETTER])
        (?P<bottom>NUMBER) LINE {_RULE}
        (?P<partials>(?:PLUS? NUMBER (?:[OPEN RELATION] [^LINE]{{0,30}})? LINE){{1,20}} {_RULE})?
        (?P<result>NUMBER) LINE (?![MINUS PLUS SYMBOL]? NUMBER | [MINUS SYMBOL RELATION EQUALS]{{3}})"""
)


def column_method(exchange: Exchange) -> Iterator[Claim]:
    reply = exchange.reply
    for layout in _LAYOUT.finditer(k.LINE + reply.kinds):
        top, sign, bottom, result = (layout.start(part) - 1 for part in ("top", "sign", "bottom", "result"))
        figures = [figure for at in (top, bottom, result) for figure in read_figures(reply, at, at + 1)]
        operator = "*" if reply.words[sign] == "x" else reply.kinds[sign]
        if len(figures) != 3 or operator == k.LETTER:
            continue
        a, b, stated = figures
        operator = "+" if b.first == sign else operator  # the minus sign is part of the number already
        # Under a long multiplier, a single line may be only the first partial product.
        doubt = "partial_product" if operator == "*" and len(b.digits) > 1 and not layout["partials"] else ""
        wording = reply.quote(top, bottom + 1)
        yield Claim(
            stated,
            Fold(a, [(operator, b)]),
            Certainty.ASKED,
            wording,
            doubt=doubt,
            is_whole=True,
            start=reply.start(top),
        )
