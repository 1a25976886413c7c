"""The ways in which a wrong figure is like the one that it was meant to be."""

from operator import ne
from typing import Literal

Likeness = Literal["swap", "digit", "scale", "near"]
"""Two digits swapped, one digit changed, the point moved, or merely close. The rarer by chance comes first."""

_CLOSE = 0.15


def likeness(stated: float, places: int, true: float) -> Likeness | None:
    """`stated` shows `places` decimals. Both are sizes, in the same terms."""
    if not 0 < stated < 1e18 or not 0 < true < 1e18 or not -9 < places < 12:
        return None
    unit = 10.0**places
    ours, theirs = f"{true * unit:.0f}", f"{stated * unit:.0f}"
    if len(ours) == len(theirs):
        # From the first digit that differs to the last.
        differing = bytes(map(ne, ours, theirs)).strip(b"\0")
        if len(differing) == 1 < len(ours):
            return "digit"
        if len(differing) == 2 and sorted(ours) == sorted(theirs):
            return "swap"
    for factor in (10, 0.1, 100, 0.01, 1000, 0.001):
        if abs(true * factor - stated) * unit < 0.501 and (factor > 1 or len(theirs) > 1):
            return "scale"
    return "near" if abs(stated - true) <= _CLOSE * true else None
