"""Judged rows as a matrix of bits to fit on. No text is kept."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from carnot_guard.energy.ising import SPINS
from carnot_guard.training.labels import Judged, label_from_checks
from carnot_guard.training.metrics import Flags, Questions
from carnot_guard.training.recipe import Encoder

OWN_LABEL, CHECKS_LABEL = "with their own label", "labelled by the exact checks"
NO_LABEL, NO_ENERGY = "left out, with no label and nothing checked", "left out, as the energy does not apply"


class Examples(NamedTuple):
    bits: NDArray[np.uint8]
    right: Flags
    questions: Questions
    proved: Flags
    """Verified or refuted: in use, the energy has no say in such a row's verdict."""
    presumed: Flags
    """Called right only because its steps hold."""

    def where(self, rows: Flags) -> "Examples":
        return Examples(self.bits[rows], self.right[rows], self.questions[rows], self.proved[rows], self.presumed[rows])


def collect(judged: Iterable[Judged], encode: Encoder) -> tuple[Examples, Counter[str]]:
    """The examples, and how many rows went which way."""
    bits, facts, census = bytearray(), [], Counter[str]()
    for row, verification, label, question, *_ in judged:
        right = label_from_checks(verification) if label is None else label
        if verification.domain != "arithmetic" or verification.energy is None:
            census[NO_ENERGY] += 1
        elif right is None:
            census[NO_LABEL] += 1
        else:
            census[CHECKS_LABEL if label is None else OWN_LABEL] += 1
            bits += encode(row.prompt, row.response).tobytes()
            is_proved = verification.verdict in ("verified", "refuted")
            facts.append((right, question, is_proved, label is None and not is_proved))
    rights, questions, proved, presumed = np.array(facts, np.intp).reshape(-1, 4).T
    matrix = np.frombuffer(bits, np.uint8).reshape(-1, SPINS)
    return Examples(matrix, rights > 0, questions, proved > 0, presumed > 0), census


def blinded(examples: Examples, from_checks: Flags, seed: int = 0) -> Examples:
    """Proved rows as they would look had nothing been proved, which is the only time the energy decides.

    Their bits that restate a check would explain the label alone and leave nothing to learn. Each takes those bits
    from a random unproved row instead, since clearing them would be just as telling.
    """
    bits, unproved = examples.bits.copy(), examples.bits[~examples.proved][:, from_checks]
    stand_ins = np.random.default_rng(seed).choice(unproved, examples.proved.sum()) if len(unproved) else 0
    bits[np.ix_(examples.proved, from_checks)] = stand_ins
    return examples._replace(bits=bits)
