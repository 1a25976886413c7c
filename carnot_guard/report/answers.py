"""One failed answer, arranged for a reviewer: its conversation, and its response cut around the figures at fault."""

import hashlib
import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from decimal import ROUND_HALF_UP, Decimal, localcontext
from typing import Any, Literal, NamedTuple

from carnot_guard.report.charts import format_minute
from carnot_guard.report.summary import minute_of
from carnot_guard.results import Check, Span
from carnot_guard.sinks import Record

_PLAIN_FIGURE = re.compile(r"[-−]?(?:\d{1,3}(?P<grouped>,\d{3})+|\d+)(?:\.(?P<decimals>\d+))?")
_FIGURE_ALONE = re.compile(r"[-−]?\d[\d.,/eE+-]*…?")
_SIGN_BEFORE, _SIGN_AFTER = re.compile(r"[$€£¥₹]$"), re.compile(r" ?\\?%|[€£¥₹]")
_EXCERPT = 3_000


class Piece(NamedTuple):
    text: str
    fault: Literal["false", "doubted"] | None = None
    true: str = ""


class Slip(NamedTuple):
    """A false claim. Both figures carry the currency or percent sign that the response gives the stated one."""

    check: Check
    span: Span
    stated: str
    true: str

    @classmethod
    def of(cls, check: Check, response: str) -> "Slip":
        start, end = check.span
        signs = _SIGN_BEFORE.search(response[start - 1 : start]), _SIGN_AFTER.match(response, end)
        before, after = (sign[0] if sign else "" for sign in signs)
        span = (start - len(before), end + len(after))
        true = true_value(check)
        is_in_words = check.corrected is None and not _FIGURE_ALONE.fullmatch(true)  # such as "at most 20%"
        return cls(check, span, before + check.stated + after, true if is_in_words else before + true + after)


class Answer(NamedTuple):
    record: Record
    key: str
    """Names the answer among the marks that a browser keeps, without quoting it."""
    is_cut: bool = False

    @classmethod
    def of(cls, record: Record) -> "Answer":
        return cls(record, hashlib.blake2b(record.to_line(), digest_size=8).hexdigest())

    @property
    def time(self) -> str:
        return format_minute(minute_of(self.record.time), "%Y-%m-%d %H:%M") if self.record.time else ""

    @property
    def rules(self) -> list[str]:
        return [rule for rule in self.record.false_by_rule or () if rule]

    @property
    def slips(self) -> list[Slip]:
        return [Slip.of(check, self.record.response or "") for check in self.record.checks or () if not check.ok]

    @property
    def messages(self) -> list[tuple[dict[str, Any], str, bool]]:
        """Each message's other fields, its text, and whether it is the question."""
        messages = self.record.conversation or ({"role": "user", "content": self.record.prompt or ""},)
        asked = max((n for n, message in enumerate(messages) if message.get("role") == "user"), default=None)
        return [(_envelope(each), str(each.get("content") or ""), n == asked) for n, each in enumerate(messages)]

    @property
    def pieces(self) -> list[Piece]:
        """The whole response, split so that each figure at fault is a piece of its own."""
        faults = {figure.span: Piece("", "doubted") for figure in self.record.doubted or ()}
        faults |= {slip.span: Piece("", "false", slip.true) for slip in self.slips}
        response, at, pieces = self.record.response or "", 0, []
        for (start, end), fault in sorted(faults.items()):
            if at <= start < end <= len(response):
                pieces += [Piece(response[at:start]), fault._replace(text=response[start:end])]
                at = end
        return [*pieces, Piece(response[at:])]

    def cut(self) -> "Answer":
        """What can be shown of an answer that would crowd the others off the page."""
        record = self.record
        texts = {name: shorten(getattr(record, name) or "", _EXCERPT) for name in ("prompt", "response", "reason")}
        left_out = dict.fromkeys(("checks", "figures", "doubted", "changes", "conversation", "sources"))
        changed: dict[str, Any] = {**texts, **left_out, "id": record.id and shorten(record.id, 60)}
        return self._replace(record=replace(record, **changed), is_cut=True)


def true_value(check: Check) -> str:
    """The true value in the style of the stated one. Logs of format 1 hold only its digits, which are styled here."""
    if check.corrected is not None:
        return check.corrected
    if stated := _PLAIN_FIGURE.fullmatch(check.stated):
        with suppress(ArithmeticError), localcontext(rounding=ROUND_HALF_UP):
            value = Decimal(check.expected.removesuffix("…"))
            if value.is_finite() and abs(value.adjusted()) < 100:
                return _styled(value, stated)
    return check.expected


def _styled(value: Decimal, stated: re.Match[str]) -> str:
    decimals = len(stated["decimals"] or "")
    # A value far smaller than the stated one keeps three digits, where rounding would leave none.
    needed = min(2 - value.adjusted(), -int(value.normalize().as_tuple().exponent))
    text = f"{value:{',' if stated['grouped'] else ''}.{max(decimals, needed)}f}"
    return str(value) if text == stated[0] else text


def _envelope(message: Mapping[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in message.items() if name != "content"}


def shorten(text: str, keep: int) -> str:
    """Both ends of a long text."""
    return text if len(text) <= 3 * keep else f"{text[:keep]} […] {text[-keep:]}"
