"""The bundled router. Skipping a question turns every check off, so a likely sum is never skipped."""

import math
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from safetensors.numpy import load_file

from carnot_guard.results import Domain
from carnot_guard.routing.features import features_of, gist_of

WEIGHTS = Path(__file__).parent / "router.safetensors"

LEAST_TO_SCORE = 0.5
LEAST_TO_SCORE_BY_GIST = 0.9
LEAST_TO_SKIP = 0.5
MOST_ARITHMETIC_TO_SKIP = 0.3


def classify(question: str) -> Domain:
    """The domain of a question, from its wording alone."""
    domain = decide(_chances(question))
    # Long instructions can outvote the problem inside them, so it gets a second look on its own.
    if domain != "arithmetic" and (gist := gist_of(question)) and _chances(gist)[0] >= LEAST_TO_SCORE_BY_GIST:
        return "arithmetic"
    return domain


def decide(chances: Sequence[float]) -> Domain:
    """In doubt the answer is `other`, which gets the exact checks and no energy."""
    arithmetic, factual, scheduling, _ = chances
    if arithmetic >= LEAST_TO_SCORE:
        return "arithmetic"
    if factual + scheduling >= LEAST_TO_SKIP and arithmetic <= MOST_ARITHMETIC_TO_SKIP:
        return "factual" if factual > scheduling else "scheduling"
    return "other"


def _chances(question: str) -> list[float]:
    buckets, amounts = features_of(question)
    logits = amounts.dot(_weights().take(buckets, 0)).tolist()
    top = max(logits)
    odds = [math.exp(logit - top) for logit in logits]
    total = sum(odds)
    return [share / total for share in odds]


@cache
def _weights() -> NDArray[np.float32]:
    return load_file(WEIGHTS)["weights"].astype(np.float32)
