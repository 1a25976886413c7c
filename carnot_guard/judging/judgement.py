"""What becomes of a claim."""

from dataclasses import dataclass
from enum import Enum
from typing import NamedTuple

from carnot_guard.arithmetic.tree import Node
from carnot_guard.arithmetic.values import Value
from carnot_guard.claims.claim import Claim, Finding


class Status(Enum):
    HOLDS = "holds"
    FALSE = "false"
    MISSED = "missed"
    """The stated value is not the one that we expect, which is evidence and no proof."""
    LEFT_ALONE = "left alone"


class Version(NamedTuple):
    """A claim under one reading. The figures of the reply keep their places in it."""

    expression: Node
    stated: Node
    other_convention: bool = False


@dataclass(slots=True, eq=False)
class Judgement:
    claim: Claim | Finding
    status: Status
    expected: Value | None = None
    """The value of the version's expression. None for a finding."""
    because: str = ""
    """The name of the reading that it holds under, or of the reason why it was left alone."""
    version: Version | None = None
    """The reading that holds, or else the likeliest. Its leaves are the figures that the stated one came from."""

    @property
    def is_settled(self) -> bool:
        return self.status is Status.HOLDS or self.status is Status.FALSE
