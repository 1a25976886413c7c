"""A response cut into plain text and false claims, at a length that a page can hold."""

from typing import NamedTuple

from carnot_guard.report.logs import Claim

MAX_MARKS = 20
_CONTEXT = 240


class Piece(NamedTuple):
    text: str
    false: Claim | None = None


def pieces(response: str, checks: list[Claim] | None) -> list[Piece]:
    result: list[Piece] = []
    at = len(response) - len(response.lstrip())
    for check in sorted((check for check in checks or () if not check["ok"]), key=lambda check: check["span"]):
        start, end = check["span"]
        if at <= start < end <= len(response) and len(result) < 2 * MAX_MARKS:
            result += [Piece(shorten(response[at:start])), Piece(shorten(response[start:end], 40), check)]
            at = end
    return [*result, Piece(shorten(response[at:].rstrip()))]


def shorten(text: str, keep: int = _CONTEXT) -> str:
    """Both ends of a long text: a claim needs what leads up to it, and a question often comes last."""
    return text if len(text) <= 3 * keep else f"{text[:keep]} […] {text[-keep:]}"
