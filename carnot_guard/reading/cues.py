"""Remarks anywhere in a text that bear on every claim in it."""

import re
from collections import deque

from carnot_guard.reading.lexer import Text

_RETRACTION = re.compile(
    r"""\b(?:wait[,.!…:—]|wait\ (?:no|a\ (?:minute|second|moment))|oops|whoops|hold\ on|hmm|scratch\ that|sorry|apolog|i\ mean\b|my\ (?:mistake|bad|error)
      | correction\b|actually[,:]|no,\ |(?:i|we)(?:'ve|\ have)?\ (?:made|mis)[a-z\ -]{0,14}(?:mistake|error|calculated|added)
      | (?:let\ me|let's|let\ us|need\ to)\ (?:re-?(?:check|calc|do|comput|eval|exam|visit|consider|try|think)|correct|fix|try\ (?:that\ )?again)
      | (?:that|this|which)(?:'s|\ is|\ was|\ seems|\ looks)\ (?:clearly\ )?(?:wrong|incorrect|false|absurd|a\ (?:mistake|contradiction)|not\ (?:right|correct|true))
      | (?:is|was|be)\ an?\ (?:error|mistake)|can't\ be\ right|doesn't\ (?:seem|look)\ right)""",
    re.VERBOSE,
)
_MODULUS = re.compile(
    r"(?:mod(?:ulo|ulus)?|gf|divided by|z\}?_)[ ({$]{0,4}(?:is |of )?(\d{1,12})|(\d{1,3})[ -](?:(bit)|hour)"
)


def last_retraction(text: Text) -> int:
    """The token of the last "wait" or "oops", which takes back the false claims before it; -1 if there is none."""
    last = deque(_RETRACTION.finditer(text.lower), maxlen=1)
    return text.token_at(last[0].start()) if last else -1


def moduli_in(lower: str) -> set[int]:
    moduli = {12, 24} if "clock" in lower else set()
    for match in _MODULUS.finditer(lower):
        moduli.add(2 ** int(match[2]) if match[3] else int(match[1] or match[2]))
        if len(moduli) > 20:
            break
    return moduli - {0, 1}
