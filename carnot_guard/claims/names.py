"""Values that are given a letter and used later: A = 3 + 4 = 7, then A × 2 = 14."""

from collections.abc import Iterator
from dataclasses import replace

from carnot_guard.arithmetic.evaluate import value_of
from carnot_guard.arithmetic.tree import Name, Node, figures_in
from carnot_guard.arithmetic.values import Value
from carnot_guard.claims.claim import Certainty, Claim
from carnot_guard.claims.equations import claim_of, links_in
from carnot_guard.exchange import Exchange
from carnot_guard.reading import kinds as k
from carnot_guard.reading.chains import Chain
from carnot_guard.reading.figure import Figure
from carnot_guard.reading.lexer import Text
from carnot_guard.reading.parser import Expression, Parser

REWRITES = frozenset({"written", "rewritten", "rewrite", "expressed"})
_BETWEEN_CLAUSES = k.END + k.COMMA + k.AND + k.GLUE


def named_values(exchange: Exchange) -> Iterator[Claim]:
    reply, is_asked = exchange.reply, bool(exchange.question.asks)
    if not any(isinstance(chain.head.node, Name) for chain in exchange.chains):
        return
    names: dict[str, Value] = {}
    reused: set[str] = set()
    for chain in exchange.chains:
        for equation in links_in(chain) if names else ():
            left = equation.left
            if left.has_names and not equation.link.side.has_names and not isinstance(left.node, Name):
                yield replace(claim_of(reply, equation), names=dict(names))
        if (letter := _letter(reply, chain)) is None:
            continue
        value, side = value_of(chain.last.node, exchange.budget, names=names), chain.links[0].side
        if letter in names and is_asked and not side.has_names:
            # While one calculation is being worked out, a letter keeps its value.
            if isinstance(names[letter], int) and not isinstance(side.node, Figure):
                yield _restating(reply, side, Name(letter), letter, dict(names), chain.head.first)
        elif letter in names and value != names[letter]:
            reused.add(letter)  # another case of an algebra problem, or another thing altogether
        if value is None or letter in reused or not (is_asked or _is_worked_out(chain)):
            names.pop(letter, None)
        else:
            names[letter] = value


def rewritings(exchange: Exchange) -> Iterator[Claim]:
    """ "This can be written as A - B, where A = ..." must keep the value of the calculation that was asked."""
    reply, asks = exchange.reply, exchange.question.asks
    at = reply.words.index("as") if "as" in reply.words[:40] else 0
    if len(asks) != 1 or REWRITES.isdisjoint(reply.words[max(at - 4, 0) : at]):
        return
    side = Parser(reply, exchange.budget).read(at + 1 + (reply.kinds[at + 1] in k.QUOTE + k.COLON))
    if side is None or reply.kinds[side.stop] not in k.END + k.QUOTE + k.COMMA + k.EQUALS:
        return
    parts: dict[str, Node] = {}
    for chain in exchange.chains:
        if letter := _letter(reply, chain):
            parts.setdefault(letter, chain.links[0].side.node)
    letters = [
        reply.plain[reply.start(t)] for t in range(side.first, side.stop) if reply.kinds[t] in k.LETTER + k.ARTICLE
    ]
    names = {letter: value for letter, node in parts.items() if (value := value_of(node, exchange.budget)) is not None}
    # With other operands than the prompt's, it may be a rewriting of only a part.
    operands = [figure for node in (side.node, *map(parts.get, letters)) if node for figure in figures_in(node)]
    is_whole = len(operands) == len(figures_in(asks[0].expression)) or len(letters) > 1
    if is_whole and isinstance(value_of(asks[0].expression, exchange.budget), int):
        yield _restating(reply, side, asks[0].expression, asks[0].wording, names, at)


def _restating(
    reply: Text, side: Expression, expression: Node, wording: str, names: dict[str, Value], first: int
) -> Claim:
    doubt, where = "ambiguous" * side.ambiguous, reply.span(side.first, side.stop)
    return Claim(
        side.node,
        expression,
        Certainty.WRITTEN,
        wording,
        doubt=doubt,
        names=names,
        where=where,
        start=reply.start(first),
    )


def _letter(reply: Text, chain: Chain) -> str | None:
    """The capital that a chain defines. Small letters are algebra's unknowns, and change from line to line."""
    node, first = chain.head.node, chain.head.first
    if not isinstance(node, Name) or not node.letter.isupper() or not chain.links or chain.links[0].verbal:
        return None
    opens = reply.kinds[first - 1] in _BETWEEN_CLAUSES + k.COLON + k.WORD + k.VERB or reply.kinds.endswith(
        k.LINE + k.MINUS, 0, first
    )
    return node.letter if opens and reply.kinds[chain.last.stop] in _BETWEEN_CLAUSES else None


def _is_worked_out(chain: Chain) -> bool:
    return len(chain.links) > 1 and isinstance(chain.last.node, Figure) and not chain.last.node.unit
