"""The bundled router. Skipping a question turns every check off, so a likely sum is never skipped."""

import math
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from safetensors.numpy import load_file

from carnot_guard.results import Domain
from carnot_guard.routing.features import features_of

DOMAINS: tuple[Domain, ...] = ("arithmetic", "factual", "scheduling", "other")
WEIGHTS = Path(__file__).parent / "router.safetensors"

LEAST_TO_SCORE = 0.5
LEAST_TO_SKIP = 0.5
MOST_ARITHMETIC_TO_SKIP = 0.3


def classify(question: str) -> Domain:
    """The domain of a question, from its wording alone."""
    buckets, amounts = features_of(question)
    return decide(amounts.dot(_weights().take(buckets, 0)).tolist())


def decide(logits: list[float]) -> Domain:
    """In doubt the answer is `other`, which gets the exact checks and no energy."""
    top = max(logits)
    arithmetic, factual, scheduling, other = [math.exp(logit - top) for logit in logits]
    total = arithmetic + factual + scheduling + other
    if arithmetic >= LEAST_TO_SCORE * total:
        return "arithmetic"
    if factual + scheduling >= LEAST_TO_SKIP * total and arithmetic <= MOST_ARITHMETIC_TO_SKIP * total:
        return "factual" if factual > scheduling else "scheduling"
    return "other"


@cache
def _weights() -> NDArray[np.float32]:
    return load_file(WEIGHTS)["weights"].astype(np.float32)
