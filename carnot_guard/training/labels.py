"""Whether an answer is right: as its row says, or else as far as the exact checks can tell."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from carnot_guard.files import BadRow, Row
from carnot_guard.pipeline import Judge
from carnot_guard.results import Verification

LABEL_COLUMNS = ("correct", "is_correct", "label")
_LABELS = {
    **dict.fromkeys(("true", "1", "1.0", "yes", "y", "t", "right", "correct", "pass"), True),
    **dict.fromkeys(("false", "0", "0.0", "no", "n", "f", "wrong", "incorrect", "fail"), False),
}


class Judged(NamedTuple):
    row: Row
    verification: Verification
    label: bool | None
    """What the row itself says: whether the answer is right."""
    question: int
    """Rows that share a `question_id` or a question's text share this number."""


def judge_rows(
    rows: Iterable[Row | BadRow], judge: Judge, label_column: str | None, on_bad_row: Callable[[BadRow], object]
) -> Iterator[Judged]:
    by_id: dict[str, int] = {}
    by_text: dict[int, int] = {}
    columns, read, labelled = (label_column,) if label_column else LABEL_COLUMNS, 0, 0
    for row in rows:
        if isinstance(row, BadRow):
            on_bad_row(row)
            continue
        cell = row.cell(*columns)
        if cell is not None and cell.lower() not in _LABELS:
            on_bad_row(BadRow(row.where, f"the label {cell[:40]!r} is neither true nor false"))
            continue
        text, name = hash(" ".join(row.prompt.question.lower().split())), row.cell("question_id")
        question = by_text.setdefault(text, by_id.get(name or "", len(by_text)))
        if name:
            by_id.setdefault(name, question)
        read, labelled = read + 1, labelled + (cell is not None)
        label = None if cell is None else _LABELS[cell.lower()]
        yield Judged(row, judge.verify(row.prompt, row.response), label, question)
    if not read:
        raise ValueError("no row could be read")
    if label_column and not labelled:
        raise ValueError(f"no row has a label in the column {label_column!r}")


def label_from_checks(verification: Verification) -> bool | None:
    """Wrong if refuted; right if verified, or if it has checked steps and all hold; otherwise unknown.

    Sound steps do not prove an answer. But with verified answers alone as the right ones, all of them bare sums,
    the fit would learn that every worked solution is wrong.
    """
    if verification.verdict in ("verified", "refuted"):
        return verification.verdict == "verified"
    return True if verification.checks and all(check.ok for check in verification.checks) else None
