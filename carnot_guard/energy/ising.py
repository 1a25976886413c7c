"""The Ising model: E(x) = -(bᵀs + sᵀJs) with s = 2x - 1. The lower the energy, the likelier the answer is right."""

import math
import os
from collections.abc import Mapping, Sequence
from numbers import Real
from pathlib import Path
from typing import Any, Self, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from carnot_guard.energy import folder
from carnot_guard.energy.features import FINGERPRINT, NAMES
from carnot_guard.energy.quadratic import Quadratic

SPINS = 200

Floats = NDArray[np.float64]
Vector = bytes | bytearray | Sequence[int]
"""200 zeros and ones. Bytes are the quickest to score."""


class IsingModel:
    """Weights over 200 binary features, with the energy above which an answer is suspect. Immutable.

    `fingerprint` names the encoder whose bits the weights were fitted on. `config` holds whatever else is worth
    storing beside them, such as how they were trained.
    """

    def __init__(
        self,
        coupling: ArrayLike,
        bias: ArrayLike,
        *,
        threshold: float = 0.0,
        fingerprint: str | None = None,
        config: Mapping[str, Any] | None = None,
    ) -> None:
        self._coupling: Floats = _weights("coupling", coupling, (SPINS, SPINS))
        self._bias: Floats = _weights("bias", bias, (SPINS,))
        if not np.allclose(self._coupling, self._coupling.T, atol=1e-6):
            raise ValueError("coupling must be symmetric")
        if self._coupling.diagonal().any():
            raise ValueError("coupling must have a zero diagonal")
        if isinstance(threshold, bool) or not isinstance(threshold, Real) or not math.isfinite(threshold):
            raise ValueError(f"threshold must be a finite number, not {threshold!r}")
        self._threshold: float = float(threshold)
        self._fingerprint: str | None = fingerprint
        self._config: dict[str, Any] = dict(config or {})
        # Few bits are set, and over bits only their rows need reading.
        over_bits = Quadratic.of(self._coupling, self._bias)
        self._ground: float = over_bits.ground
        self._quadratic: Floats = over_bits.terms

    @classmethod
    def from_pretrained(cls, source: str | os.PathLike[str] | None = None, *, revision: str | None = None) -> Self:
        """Load a model folder, a hub id (at `revision`), or with no argument the bundled model.

        One that was fitted on an earlier encoder of ours is migrated to today's. Its files are not changed.
        """
        path = folder.BUNDLED if source is None else folder.locate(source, revision)
        coupling, bias, config = folder.read(path)
        threshold, fingerprint = config.pop("threshold", 0.0), config.pop("encoder_fingerprint", None)
        names = config.pop("features", None)
        try:
            model = cls(coupling, bias, threshold=threshold, fingerprint=fingerprint, config=config)
        except ValueError as error:
            raise ValueError(f"{path} is not a usable model: {error}") from None
        if source is None or fingerprint == FINGERPRINT:
            return model
        from carnot_guard.energy.migration import migrated

        return migrated(model, names)

    def save_pretrained(self, path: str | os.PathLike[str], *, overwrite: bool = False) -> None:
        """Write the model to a folder. A model that is already there is replaced only with `overwrite=True`."""
        target = Path(path).expanduser()
        if folder.is_taken(target) and not overwrite:
            raise FileExistsError(f"{target} already holds a model: pass overwrite=True to replace it")
        config = {**self._config, "threshold": self._threshold, "encoder_fingerprint": self._fingerprint}
        if self._fingerprint == FINGERPRINT:
            config["features"] = NAMES
        folder.write(target, self.coupling, self.bias, config)

    def replace(self, **changes: Any) -> Self:
        """A copy with some of the constructor's arguments changed, such as `threshold`."""
        return type(self)(**{**self.__getstate__(), **changes})

    def require_encoder(self, fingerprint: str) -> None:
        """Raise unless the weights were fitted on this encoder's bits: on any other's they would score garbage."""
        if self._fingerprint != fingerprint:
            fitted = f"was fitted on encoder {self._fingerprint}" if self._fingerprint else "names no encoder"
            raise ValueError(
                f"this model {fitted}, so it cannot score the features of encoder {fingerprint}: "
                "fit one that can with `carnot-guard train`"
            )

    @property
    def coupling(self) -> NDArray[np.float32]:
        return self._coupling.astype(np.float32)

    @property
    def bias(self) -> NDArray[np.float32]:
        return self._bias.astype(np.float32)

    @property
    def threshold(self) -> float:
        return self._threshold

    @property
    def fingerprint(self) -> str | None:
        return self._fingerprint

    @property
    def config(self) -> Mapping[str, Any]:
        return self._config

    @overload
    def energy(self, x: Vector) -> float: ...
    @overload
    def energy(self, x: NDArray[Any] | Sequence[Vector | NDArray[Any]]) -> Any: ...
    def energy(self, x: Any) -> Any:
        """A float for one vector of 200 bits, an array for a batch of shape (n, 200)."""
        bits = bits_of(x)
        values = bits.astype(np.float64)
        if bits.ndim == 1:
            return sum(self._quadratic.take(bits.nonzero()[0], 0).dot(values).tolist(), self._ground)
        return self._ground + np.vecdot(values @ self._quadratic, values)

    @overload
    def score(self, x: Vector) -> float: ...
    @overload
    def score(self, x: NDArray[Any] | Sequence[Vector | NDArray[Any]]) -> Any: ...
    def score(self, x: Any) -> Any:
        """σ(-E), from 0 to 1. For weights fitted by likelihood, it is the chance that the answer is right."""
        energy = self.energy(x)
        return score_of(energy) if isinstance(energy, float) else scores_of(energy)

    def contributions(self, x: Vector | NDArray[Any]) -> Floats:
        """For each feature, how much higher the energy is than it would be with that one bit flipped."""
        spins = 2.0 * bits_of(x) - 1
        rises: Floats = -2 * spins * (self._bias + 2 * spins.dot(self._coupling))
        return rises

    def __getstate__(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in ("coupling", "bias", "threshold", "fingerprint", "config")}

    def __setstate__(self, state: dict[str, Any]) -> None:
        IsingModel.__init__(self, **state)

    def __repr__(self) -> str:
        return f"IsingModel(threshold={self._threshold:.4g}, fingerprint={self._fingerprint!r})"


def score_of(energy: float) -> float:
    """σ(-E), with no overflow at either end."""
    odds = math.exp(-abs(energy))
    return (odds if energy > 0 else 1.0) / (1.0 + odds)


def scores_of(energies: Floats) -> Floats:
    scores: Floats = np.exp(-np.logaddexp(0.0, energies))
    return scores


def bits_of(x: Any) -> NDArray[np.bool_]:
    """One vector or a batch, checked for its shape and its values."""
    if isinstance(x, np.ndarray) and x.shape == (SPINS,) and x.dtype == np.uint8:
        x = x.tobytes()
    if isinstance(x, (bytes, bytearray)) and len(x) == SPINS and not x.translate(None, b"\0\1"):
        return np.frombuffer(x, np.bool_)
    if isinstance(x, list | tuple):
        x = [memoryview(row) if isinstance(row, bytes) else row for row in x] or np.empty((0, SPINS))
    values = np.asarray(memoryview(x) if isinstance(x, bytes) else x)
    if values.ndim not in (1, 2) or values.shape[-1] != SPINS:
        raise ValueError(f"features must have shape ({SPINS},) or (n, {SPINS}), not {values.shape}")
    bits: NDArray[np.bool_] = values == 1
    if not (bits | (values == 0)).all():
        raise ValueError("features must be zeros and ones")
    return bits


def _weights(name: str, values: ArrayLike, shape: tuple[int, ...]) -> Floats:
    """Rounded to float32 as they will be stored, so that saving changes no energy; summed in float64."""
    with np.errstate(over="ignore"):
        weights = np.asarray(values, np.float32)
    if weights.shape != shape:
        raise ValueError(f"{name} must have shape {shape}, not {weights.shape}")
    if not np.isfinite(weights).all():
        raise ValueError(f"{name} must be finite, and it holds NaN or infinity")
    return np.ascontiguousarray(weights, np.float64)
