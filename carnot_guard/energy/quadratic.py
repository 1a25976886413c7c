"""The energy written over bits, E = ground + xᵀQx, in which a feature that is absent adds nothing."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]


class Quadratic(NamedTuple):
    ground: float
    terms: Floats
    """Q, symmetric. Its diagonal is what each bit adds alone."""

    @classmethod
    def of(cls, coupling: NDArray[np.floating], bias: NDArray[np.floating]) -> "Quadratic":
        coupling, bias = coupling.astype(np.float64), bias.astype(np.float64)
        pull = coupling.sum(axis=1)
        return cls(float(bias.sum() - pull.sum()), np.diag(4 * pull - 2 * bias) - 4 * coupling)

    def weights(self, anchor: int) -> dict[str, Floats]:
        """The coupling and the bias. Spins have no constant term, so `anchor`, a bit that is always set, takes it."""
        coupling = (np.diag(self.terms.diagonal()) - self.terms) / 4
        pull = coupling.sum(axis=1)
        bias = 2 * pull - self.terms.diagonal() / 2
        bias[anchor] += bias.sum() - pull.sum() - self.ground
        return {"coupling": coupling, "bias": bias}
