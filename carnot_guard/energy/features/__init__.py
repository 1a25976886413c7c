"""The 200 named features: each group's module declares its signs and measures them."""

from zlib import crc32

from carnot_guard.energy.features import consistency, domain, doubts, numeric, structural
from carnot_guard.energy.features.signs import Feature, Group, Sign

_REVISION = 1
"""Raise it when a feature changes its meaning and keeps its name, so that weights fitted on the old one are refused."""

_SIGNS: dict[Group, tuple[Sign, ...]] = {
    "numeric": numeric.SIGNS,
    "structural": structural.SIGNS,
    "domain": domain.SIGNS,
    "consistency": doubts.SIGNS + consistency.SIGNS,
}
FEATURES = tuple(
    Feature(sign.name if sign.levels == (1,) else f"{sign.name}>={level:g}", group, sign.from_checks, sign)
    for group, signs in _SIGNS.items()
    for sign in signs
    for level in sign.levels
)
FINGERPRINT = f"flow-{_REVISION}-{crc32(' '.join(feature.name for feature in FEATURES).encode()):08x}"
