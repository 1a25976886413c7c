"""How a feature is declared."""

import math
from typing import Literal, NamedTuple

Group = Literal["numeric", "structural", "domain", "consistency"]
Amounts = dict[str, float]
"""How much of each sign an answer shows. A sign that is left out is absent."""


class Sign(NamedTuple):
    """Something that is measured. It takes one bit for each level, set where its amount reaches that level."""

    name: str
    reason: str = ""
    """What to tell a person. A sign with a reason is a warning: in the bundled model it can only raise the energy."""
    levels: tuple[float, ...] = (1,)
    most: float = math.inf
    """The most that each bit may add to the bundled model's energy. Textbook problems come out whole and use every
    number, so a fit on them alone would take much that is normal in real work for a sure mistake. A sign that
    needs such a limit counts for nothing outside an exercise."""
    least: float = 0
    """The least that it adds. It is set where a sign is plainly a mistake and the rows hold too few cases."""
    anywhere: bool = False
    """It means the same outside textbook exercises. In the bundled model, the other signs count for less there."""
    reassures: bool = False
    """In the bundled model it can only lower the energy."""
    from_checks: bool = False


class Feature(NamedTuple):
    name: str
    group: Group
    from_checks: bool
    """It restates what the exact checks found."""
    sign: Sign
