"""A claim where it stands in the response."""

from collections.abc import Callable

from carnot_guard.arithmetic.tree import Number
from carnot_guard.checks.claim import Claim
from carnot_guard.reading.chains import Chain, Link
from carnot_guard.reading.parser import Expression


class Setting:
    def __init__(self, claim: Claim, left: Expression, link: Link, chain: Chain) -> None:
        self.claim, self.left, self.link, self.chain = claim, left, link, chain
        self.text, self.right = claim.case.text, link.side
        self.operands, self.results, self.operators = claim.operands, claim.results, claim.operators
        self.result = self.right.node if isinstance(self.right.node, Number) else None
        """The right side, if it is a single number."""
        self.opens_chain = left is chain.head and not chain.label
        """Nothing stands before the left side but prose, so it may be a label."""

    @property
    def is_additive(self) -> bool:
        return {"+", "-"}.issuperset(self.operators)


Doubt = Callable[[Setting], bool]
