"""Remarks anywhere in a text that bear on every claim in it."""

import re
from collections import deque

from carnot_guard.lexicon.lists import any_of
from carnot_guard.reading.lexer import Text

_CORRECTS = any_of(
    r"(?<!the )wait[,.!…:—]|wait (?:no|a minute|a second|a moment)|hold on(?! to)|hmm|scratch that",
    r"my (?:mistake|bad|error)",
    r"(?:sorry|apolog|i mean\b|correction\b|actually[,:]|no, )"
    r"(?!\w* for (?:the|any) (?:incon|delay|wait))(?=\D{0,160}\d)",
    r"(?:i|we)(?:'ve| have)? (?:made|mis)[a-z -]{0,14}(?:mistake|error|calculated|added)",
    r"(?:let me|let's|let us|need to) (?:correct|fix|try (?:that )?again)",
    r"(?:let me|let's|let us|need to) re-?(?:check|calc|do|comput|eval|exam|visit|consider|try|think)",
    r"(?:is|was|be) an? (?:error|mistake)",
    then=r"(?=\D{0,600}\d)",
)
"""These are also plain courtesy, so they count only before a new figure."""
_DISOWNS = any_of(
    r"(?<!if )(?:that|this|which)(?:'s| is| was| seems| looks) (?:clearly )?"
    r"(?:wrong|incorrect|false|absurd|a mistake|a contradiction|not right|not correct|not true)",
    r"oops|whoops|can't be right|(?<!if that )(?<!if this )(?<!if anything )doesn't (?:seem|look) right",
)
_RETRACTION = re.compile(f"{_CORRECTS.pattern}|{_DISOWNS.pattern}")
_MODULUS = re.compile(r"(?:mod(?:ulo|ulus)?|gf|divided by|z\}?_)[ ({$]{0,4}(?:is |of )?(\d{1,12})")
_WRAPS_AT = re.compile(r"\b(\d{1,3})[ -](?:(bit)|hour)")
_MOST_MODULI = 20


def last_retraction(text: Text) -> int:
    """The token of the last "wait" or "oops", which takes back the false claims before it; -1 if there is none."""
    last = deque(_RETRACTION.finditer(text.lower, text.start(0)), maxlen=1)
    return text.token_at(last[0].start()) if last else -1


def moduli_in(lower: str) -> set[int]:
    moduli = [12, 24] if "clock" in lower else []
    moduli += map(int, _MODULUS.findall(lower))
    moduli += [2 ** int(size) if bits else int(size) for size, bits in _WRAPS_AT.findall(lower)]
    return set(list(dict.fromkeys(moduli))[:_MOST_MODULI]) - {0, 1}
