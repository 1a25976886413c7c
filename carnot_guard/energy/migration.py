"""Carries a model that was fitted on an earlier encoder of ours over to today's, weight by weight and by name."""

import json
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any, TypeVar

import numpy as np

from carnot_guard.energy.features import FINGERPRINT, NAMES, OF_THE_TRACE, REVISION
from carnot_guard.energy.ising import SPINS, IsingModel
from carnot_guard.energy.quadratic import Floats, Quadratic

EARLIER = Path(__file__).parent / "earlier"
"""For each released encoder: its features in order, with the share of followed answers that show each."""

_Model = TypeVar("_Model", bound=IsingModel)
_OURS = re.compile(r"flow-(\d{1,6})-[0-9a-f]{8}")
_ALWAYS, _FOLLOWED = NAMES.index("always"), NAMES.index("followed")
_OF_THE_TRACE = np.array(OF_THE_TRACE)


def migrated(model: _Model, names: Any) -> _Model:
    """`names` is what its folder gives as its features. A model of anyone else's, or of a later release, is left be."""
    ours = _OURS.fullmatch(str(model.fingerprint))
    if not ours or int(ours[1]) > REVISION or not (shares := _features_of(ours[0], names)):
        return model
    ground, terms = Quadratic.of(model.coupling, model.bias)
    terms = _by_name(terms, shares)
    if not any(NAMES[at] in shares for at in np.flatnonzero(_OF_THE_TRACE)):
        terms += _bundled_trace(headroom=model.threshold - ground - terms[_ALWAYS, _ALWAYS])
    config = {**model.config, "migrated_from": model.fingerprint}
    return model.replace(**Quadratic(ground, terms).weights(_ALWAYS), fingerprint=FINGERPRINT, config=config)


def _features_of(fingerprint: str, names: Any) -> Mapping[str, float]:
    if (known := EARLIER / f"{fingerprint}.json").is_file():
        shares: dict[str, float] = json.loads(known.read_bytes())
        return shares
    is_named = isinstance(names, list) and all(isinstance(name, str) for name in names) and len(set(names)) == SPINS
    return dict.fromkeys(names, 0.0) if is_named and len(names) == SPINS else {}


def _by_name(terms: Floats, shares: Mapping[str, float]) -> Floats:
    """A feature that is gone counts at its usual rate, so that energies keep their level against the threshold."""
    places = {name.removesuffix(">=1"): at for at, name in enumerate(NAMES)}
    carry = np.zeros((SPINS, SPINS))
    for old, (name, share) in enumerate(shares.items()):
        new = places.get(name.removesuffix(">=1"))
        carry[old, _FOLLOWED if new is None else new] = share if new is None else 1
    alone = terms.diagonal()
    carried: Floats = carry.T @ (terms - np.diag(alone)) @ carry + np.diag(alone @ carry)
    return carried


def _bundled_trace(headroom: float) -> Floats:
    """The bundled weights of the trace, without which a miscopied figure would pass unseen.

    `headroom` is how far an answer with no sign is under the model's threshold. They are scaled to it, so that a
    figure alone raises an alarm just when it does in the bundled model.
    """
    bundled = IsingModel.from_pretrained()
    ground, terms = Quadratic.of(bundled.coupling, bundled.bias)
    scale = headroom / (bundled.threshold - ground - terms[_ALWAYS, _ALWAYS]) if headroom > 0 else 1
    trace: Floats = scale * terms * np.outer(_OF_THE_TRACE, _OF_THE_TRACE)
    return trace
