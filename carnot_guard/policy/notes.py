"""What a retry tells the model. Each note is numbered, so that no cache can replay a request."""

import re
from collections.abc import Sequence

from carnot_guard.lexicon.numbers import SCALE_LETTERS, SCALES
from carnot_guard.results import Fix, Span, Verification

MAX_CORRECTIONS = 8
_QUOTED_WORDS, _QUOTED_CHARACTERS = 8, 120
_CURRENCY = "[$€£¥₹₩₽]"
_SCALE = "|".join(sorted(SCALES, key=len, reverse=True))
_BEFORE = re.compile(rf"{_CURRENCY}$")
_AFTER = re.compile(rf"(?:\s?(?:{_SCALE})|{'|'.join(SCALE_LETTERS)})(?![a-z])|\s?(?:%|(?!\$){_CURRENCY})", re.I)


def retry_note(failure: Verification, text: str, fixes: Sequence[Fix], number: int, sent: str = "") -> str:
    """The note for retry `number`. `text` is the failed answer, and `sent` the part of it that has gone out."""
    again = f'Go on from "{_last_words(sent)}", without repeating what came before' if sent else "Answer again in full"
    request = f"{again}, and do not mention this message"
    if failure.verdict != "refuted":
        # Nothing is proved, so the note must not push the model off an answer that may be right.
        return f"Second look {number}. {request}. {_what_to_check(failure, text)}"
    facts = dict.fromkeys(f"{fix.claim} = {_in_its_units(fix.corrected, fix.span, text)}" for fix in fixes if fix.claim)
    if not facts:
        claims = dict.fromkeys(check.claim for check in failure.checks if not check.ok)
        return (
            f"Correction {number}. Your answer has a mistake. {request}. Work this out again:\n{_lines(list(claims))}"
        )
    # The values come last: small models repeat the end of a note, and an instruction there fixes next to nothing.
    return f"Correction {number}. Your answer has a mistake. {request}. Use the correct result:\n{_lines(list(facts))}"


def _what_to_check(failure: Verification, text: str) -> str:
    if not failure.doubted:
        return "Solve the problem step by step, and state the final answer."
    figure = failure.doubted[0]
    return f"Check the figure {_in_its_units(figure.stated, figure.span, text)}, and show how you got it."


def _in_its_units(digits: str, span: Span, text: str) -> str:
    """The digits, with the currency sign, percent sign or scale word that stands beside the span."""
    start, end = span
    before, after = _BEFORE.search(text[max(start - 1, 0) : start]), _AFTER.match(text, end)
    return f"{before[0] if before else ''}{digits}{after[0] if after else ''}"


def _last_words(sent: str) -> str:
    return " ".join(sent[-_QUOTED_CHARACTERS:].splitlines()[-1].split()[-_QUOTED_WORDS:])


def _lines(lines: list[str]) -> str:
    return "\n".join(lines[:MAX_CORRECTIONS])
