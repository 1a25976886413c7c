"""The 200 named features: each group's module declares its signs and measures them."""

from zlib import crc32

from carnot_guard.energy.features import consistency, domain, doubts, numeric, structural, untraced
from carnot_guard.energy.features.signs import Feature, Group, Sign

REVISION = 2
"""Raise it when a feature changes its meaning and keeps its name, and refit the bundled model."""

_SIGNS: dict[Group, tuple[Sign, ...]] = {
    "numeric": numeric.SIGNS,
    "structural": structural.SIGNS + untraced.REPLY,
    "domain": domain.SIGNS + consistency.KINDS_UNUSED + untraced.SETTING,
    "consistency": doubts.SIGNS + consistency.SIGNS + untraced.MISFIT,
}
FEATURES = tuple(
    Feature(sign.name if sign.levels == (1,) else f"{sign.name}>={level:g}", group, sign.from_checks, sign)
    for group, signs in _SIGNS.items()
    for sign in signs
    for level in sign.levels
)
NAMES = tuple(feature.name for feature in FEATURES)
OF_THE_TRACE = tuple(feature.sign in untraced.SIGNS for feature in FEATURES)
FINGERPRINT = f"flow-{REVISION}-{crc32(' '.join(NAMES).encode()):08x}"
