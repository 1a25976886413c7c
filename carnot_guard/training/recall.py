"""How many planted slips a guard finds in a user's own answers. It needs no labels."""

from collections.abc import Iterable, Iterator
from random import Random
from typing import Any

import numpy as np

from carnot_guard.pipeline import Judge
from carnot_guard.results import Span, Verification
from carnot_guard.training import metrics
from carnot_guard.training.labels import Judged, with_slips
from carnot_guard.training.metrics import Estimate
from carnot_guard.training.slips import KINDS

ALL = "all"


class Recall:
    def __init__(self, judge: Judge, slips_each: int, seed: int = 0) -> None:
        self._judge, self._slips_each, self._chance = judge, slips_each, Random(seed)
        self._outcomes: list[tuple[str, bool, int]] = []
        self.answers = self.alarmed = self.planted_in = 0

    def watch(self, judged: Iterable[Judged]) -> Iterator[Judged]:
        """Passes the answers on, and tries slips in each that passes and is not labelled wrong."""
        for answer in judged:
            self.answers += 1
            self.alarmed += answer.verification.failed
            if not answer.verification.failed and answer.label is not False:
                copies = list(with_slips(answer, self._judge, self._chance, self._slips_each))
                self.planted_in += bool(copies)
                self._outcomes += [
                    (copy.slip.kind, _points_at(copy.verification, copy.slip.span), copy.question)
                    for copy in copies
                    if copy.slip
                ]
            yield answer

    def found(self) -> dict[str, tuple[int, Estimate]]:
        """For each kind of slip, and for them all: how many were planted, and the share that was found."""
        figures = {}
        for kind in (*KINDS, ALL):
            if rows := [(is_found, question) for each, is_found, question in self._outcomes if kind in (each, ALL)]:
                hits, questions = np.array(rows, np.intp).T
                figures[kind] = len(rows), metrics.rate(hits > 0, questions)
        return figures

    def as_json(self) -> dict[str, Any]:
        found = {kind: {"planted": count, **share._asdict()} for kind, (count, share) in self.found().items()}
        return {"answers": self.answers, "alarmed": self.alarmed, "planted_in": self.planted_in, "found": found}


def _points_at(verification: Verification, slip: Span) -> bool:
    """An alarm counts only if the wrong figure is false or untraced. An alarm for something else is luck."""
    spans = [check.span for check in verification.checks if not check.ok]
    spans += [figure.span for figure in verification.figures if figure.status in ("false", "untraced")]
    return verification.failed and any(start < slip[1] and slip[0] < end for start, end in spans)
