"""The 200 named features."""

from zlib import crc32

from carnot_guard.energy.features.measures import SIGNS
from carnot_guard.energy.features.signs import Feature

FEATURES = tuple(
    Feature(sign.name if sign.levels == (1,) else f"{sign.name}>={level:g}", group, sign.from_checks)
    for group, signs in SIGNS.items()
    for sign in signs
    for level in sign.levels
)
FINGERPRINT = f"{crc32(repr(FEATURES).encode()):08x}"
