"""Signs that we did not read a claim whole, or that it is no arithmetic at all. A doubtful claim is never refuted."""

from carnot_guard.checks.doubts import fragments, other_senses, stand_ins
from carnot_guard.checks.doubts.setting import Setting

__all__ = ["DOUBTS", "Setting", "is_doubtful"]

DOUBTS = (*fragments.DOUBTS, *stand_ins.DOUBTS, *other_senses.DOUBTS)


def is_doubtful(setting: Setting) -> bool:
    return any(doubt(setting) for doubt in DOUBTS)
