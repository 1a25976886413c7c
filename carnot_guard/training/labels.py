"""The rows of a file, each judged, with the label that it gives itself."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from random import Random
from typing import NamedTuple

from carnot_guard.case import Case
from carnot_guard.energy.encoder import encode
from carnot_guard.examiner import Examiner
from carnot_guard.files import BadRow, Row
from carnot_guard.limits import OutOfWork
from carnot_guard.pipeline import Judge
from carnot_guard.results import Verification
from carnot_guard.training.slips import Slip, plant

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
    case: Case | None
    """None if the answer was skipped unread, or is past a limit."""
    slip: Slip | None = None
    """The slip that was planted in it, if one was."""

    def encode(self) -> bytes | None:
        """Its bits, if it is an answer that the energy applies to."""
        if self.case and self.verification.domain == "arithmetic" and self.verification.energy is not None:
            with suppress(OutOfWork):
                return encode(self.case)
        return None

    @property
    def is_proved(self) -> bool:
        return self.verification.verdict in ("verified", "refuted")

    def again(self, judge: Judge, row: Row) -> "Judged":
        """Another answer to the same question, with the same label."""
        return _judged(row, judge, self.label, self.question)


class _KeepingExaminer(Examiner):
    """Keeps the case behind its verdict, so that an answer is read once to be judged and encoded."""

    case: Case | None = None

    def examine(self, response: str) -> Case:
        self.case = super().examine(response)
        return self.case


def _judged(row: Row, judge: Judge, label: bool | None, question: int) -> Judged:
    examiner = _KeepingExaminer(judge.with_sources(row.sources), row.prompt)
    return Judged(row, examiner.verify(row.response), label, question, examiner.case)


def with_slips(answer: Judged, judge: Judge, chance: Random, count: int) -> Iterator[Judged]:
    """Up to `count` copies of an answer, each with one slip planted in it."""
    slips = [plant(answer.case, chance) for _ in range(count)] if answer.case else []
    for slip in dict.fromkeys(filter(None, slips)):
        yield answer.again(judge, answer.row._replace(response=slip.response))._replace(label=False, slip=slip)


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
        yield _judged(row, judge, label, question)
    if not read:
        raise ValueError("no row could be read")
    if label_column and not labelled:
        raise ValueError(f"no row has a label in the column {label_column!r}")
