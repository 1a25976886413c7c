"""How a feature is declared."""

from typing import Literal, NamedTuple

Group = Literal["numeric", "structural", "domain", "consistency"]
Amounts = dict[str, float]
"""How much of each sign an answer shows. A sign that is left out is absent."""


class Sign(NamedTuple):
    """Something that is measured. It takes one bit for each level, set where the amount reaches that level."""

    name: str
    levels: tuple[float, ...] = (1,)
    reason: str = ""
    """What to tell a person where it raises the energy."""
    from_checks: bool = False


class Feature(NamedTuple):
    name: str
    group: Group
    from_checks: bool
    """It restates what the exact checks found."""
