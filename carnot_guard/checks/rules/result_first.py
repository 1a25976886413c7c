"""Claims that give the result before the working."""

import re
from collections.abc import Iterator

from carnot_guard.arithmetic.evaluate import value_of
from carnot_guard.arithmetic.tree import Fold, Node, Number
from carnot_guard.checks.case import Case, Finding
from carnot_guard.checks.claim import Claim, finding_for
from carnot_guard.checks.readings import holds_somehow
from carnot_guard.reading.parser import Parser
from carnot_guard.reading.quantities import numbers_of
from carnot_guard.reading.vocabulary import words

_AMOUNT_THEN_WORKING = re.compile(r"cn[wa/]{0,3}\((?=c?n[wv/%]{0,4}[-+*/v]c?n)")
_ADJUSTS = words("after before less discount discounted off tax vat including plus save saving savings")
_SMALL_PRIMES = frozenset(n for n in range(2, 200) if all(n % d for d in range(2, n)))


def bracketed_working(case: Case) -> Iterator[Finding]:
    """Seats: $180 (12 × $15)."""
    text, kinds = case.text, case.text.kinds
    for match in _AMOUNT_THEN_WORKING.finditer(kinds):
        at = match.start() + 1
        working = Parser(text, case.budget).read(match.end())
        stated = next(iter(numbers_of(text, at, at + 1)), None)
        if (
            not (working and stated)
            or working.has_names
            or not text.gaps[match.end() - 1]
            or kinds[working.stop] != ")"
        ):
            continue
        claim = Claim(case, working.node, stated)
        true = claim.value(working.node)
        if true is None or not isinstance(working.node, Fold) or not any(number.currency for number in claim.operands):
            continue
        holds = holds_somehow(claim)
        # The bracket may be a price range, or only the basis of the amount.
        clear = (
            {"+", "*"}.issuperset(claim.operators) and kinds[at - 2] in ":ewT-" and kinds[working.stop + 1] in ".L|,"
        )
        if holds or (clear and not working.ambiguous and _ADJUSTS.isdisjoint(text.words[text.sentence(at)[0] : at])):
            yield finding_for(case, holds, text.quote(working.first, working.stop), true, stated, stated.first)


def factorisations(case: Case) -> Iterator[Finding]:
    """84 = 2² × 3 × 7."""
    kinds = case.text.kinds
    for chain in case.chains:
        head, number = chain.head, chain.head.node
        if type(number) is not Number or len(chain.links) != 1 or chain.label or head.stop != head.first + 1:
            continue
        product = chain.links[0].side
        set_apart = kinds[head.first - 1] in "L:" or (kinds[head.first - 1] == "-" and kinds[head.first - 2] == "L")
        if (
            set_apart
            and number.face > 10
            and number.places == 0
            and kinds[product.stop] in ".L"
            and _are_primes(product.node)
        ):
            true = value_of(product.node, case.budget)
            if true is not None and not product.ambiguous:
                yield finding_for(
                    case, true == number.value, case.text.quote(product.first, product.stop), true, head, head.first
                )


def _are_primes(node: Node) -> bool:
    if not isinstance(node, Fold):
        return False
    factors = [node.head, *(part for sign, part in node.steps if sign != "^")]
    bases = [part.head if isinstance(part, Fold) and part.steps[0][0] == "^" else part for part in factors]
    signs = {sign for sign, _ in node.steps}
    return (
        "*" in signs
        and signs <= {"*", "^"}
        and len(bases) + ("^" in signs) > 2
        and all(isinstance(base, Number) and base.value in _SMALL_PRIMES and not base.unit for base in bases)
    )
