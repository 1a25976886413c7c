"""Claims that give the result before the working."""

from collections.abc import Iterator

from carnot_guard.arithmetic.tree import Fold, Node, parts_of
from carnot_guard.claims.claim import Certainty, Claim
from carnot_guard.exchange import Exchange
from carnot_guard.lexicon.lists import words
from carnot_guard.reading import kinds as k
from carnot_guard.reading.figure import Figure
from carnot_guard.reading.figures import read_figures
from carnot_guard.reading.parser import Parser

_RESULT_THEN_WORKING = k.pattern(
    """(?P<result>NUMBER) [WORD ARTICLE SLASH SCALE PERCENT LETTER]{0,3} OPEN
       (?= CURRENCY? NUMBER [WORD LETTER SLASH PERCENT SCALE]{0,4} [PLUS MINUS TIMES SLASH LETTER] CURRENCY? NUMBER)"""
)
_ADJUSTS = words("after before less discount discounted off tax vat including plus save saving savings")
_SMALL_PRIMES = frozenset(n for n in range(2, 200) if all(n % d for d in range(2, n)))


def bracketed_working(exchange: Exchange) -> Iterator[Claim]:
    """An amount with its working in brackets, as in "Seats: $180 (12 × $15)"."""
    reply, kinds = exchange.reply, exchange.reply.kinds
    for match in _RESULT_THEN_WORKING.finditer(kinds):
        at = match.start()
        working = Parser(reply, exchange.budget).read(match.end()) if reply.gaps[match.end() - 1] else None
        if not working or working.has_names or kinds[working.stop] != k.CLOSE or not isinstance(working.node, Fold):
            continue
        operands, operators = parts_of(working.node)
        for stated in read_figures(reply, at, at + 1):
            lead = stated.first - 1 - (kinds[stated.first - 1] == k.CURRENCY)
            is_share = stated.percent and operators == ["/"] and operands[1].face != 100
            is_priced = bool(stated.currency) and any(figure.currency for figure in operands)
            if not (is_share or is_priced) or kinds[lead] in k.PLUS + k.TIMES + k.SLASH:
                continue
            # The bracket may be a price range, or only the basis of the amount.
            is_plain = (is_share or {"+", "*"}.issuperset(operators)) and not working.ambiguous
            is_set_apart = kinds[working.stop + 1] in k.END + k.BAR + k.COMMA + k.OPEN
            is_clear = (
                is_plain
                and is_set_apart
                and _ADJUSTS.isdisjoint(reply.words[reply.sentence(at)[0] : at] if is_priced else ())
            )
            wording, doubt = reply.quote(working.first, working.stop), "" if is_clear else "only_a_basis"
            yield Claim(stated, working.node, Certainty.WRITTEN, wording, doubt=doubt, unsigned=True, is_whole=True)


def factorisations(exchange: Exchange) -> Iterator[Claim]:
    """A number set equal to a product of primes, as in 84 = 2² × 3 × 7."""
    reply, kinds = exchange.reply, exchange.reply.kinds
    for chain in exchange.chains:
        head, number = chain.head, chain.head.node
        if type(number) is not Figure or len(chain.links) != 1 or chain.label or head.stop != head.first + 1:
            continue
        product = chain.links[0].side
        opens = kinds[head.first - 1] in k.LINE + k.COLON or kinds.endswith(k.LINE + k.MINUS, 0, head.first)
        is_set_apart = opens and kinds[product.stop] in k.END and not product.ambiguous
        if is_set_apart and number.face > 10 and number.places == 0 and _are_primes(product.node):
            yield Claim(number, product.node, Certainty.ASKED, reply.quote(product.first, product.stop), is_whole=True)


def _are_primes(node: Node) -> bool:
    if not isinstance(node, Fold):
        return False
    factors = [node.head, *(part for sign, part in node.steps if sign != "^")]
    bases = [part.head if isinstance(part, Fold) and part.steps[0][0] == "^" else part for part in factors]
    signs = {sign for sign, _ in node.steps}
    is_product = "*" in signs and signs <= {"*", "^"} and len(bases) + ("^" in signs) > 2
    return is_product and all(
        isinstance(base, Figure) and base.value in _SMALL_PRIMES and not base.unit for base in bases
    )
