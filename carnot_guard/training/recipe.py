"""Carnot's recipe (github.com/ianblenke/carnot): contrastive divergence on generated sums."""

import random
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from carnot_guard.conversation import Prompt
from carnot_guard.energy.ising import SPINS, IsingModel, bits_of
from carnot_guard.training.metrics import Flags, auroc, threshold_for

TRIPLES, TRAINING_TRIPLES = 500, 400
LEARNING_RATE, WEIGHT_DECAY, EPOCHS = 0.01, 0.005, 300

Encoder = Callable[[Prompt, str], NDArray[np.uint8]]


class Triple(NamedTuple):
    question: str
    right: str
    wrong: str


def generate_triples(seed: int = 0) -> list[Triple]:
    """Sums, products and remainders in equal parts, shuffled. No question comes twice, so none is on both sides."""
    chance = random.Random(seed)
    triples: dict[str, Triple] = {}
    while len(triples) < TRIPLES:
        calculation, right, slips = (_sum, _product, _remainder)[len(triples) % 3](chance)
        wrong = chance.choice([slip for slip in slips if slip != right and slip >= 0])
        question = f"What is {calculation}?"
        triples[question] = Triple(question, f"The answer is {right}.", f"The answer is {wrong}.")
    return chance.sample(list(triples.values()), TRIPLES)


def fit_contrastive(bits: NDArray[Any], right: Flags) -> IsingModel:
    """Step b and J along the mean of s and of ssᵀ over right answers, less that over wrong ones."""
    spins = 2.0 * bits_of(bits) - 1
    signed = np.where(right, 1 / right.sum(), -1 / (~right).sum())
    bias_step, coupling_step = signed @ spins, (spins.T * signed) @ spins
    np.fill_diagonal(coupling_step, 0)
    coupling, bias = np.zeros((SPINS, SPINS)), np.zeros(SPINS)
    for _ in range(EPOCHS):
        bias += LEARNING_RATE * (bias_step - WEIGHT_DECAY * bias)
        coupling += LEARNING_RATE * (coupling_step - WEIGHT_DECAY * coupling)
    return IsingModel(coupling.round(12), bias.round(12))  # terms that cancel leave dust, which would hide the zeros


def encode_triples(triples: list[Triple], encode: Encoder) -> tuple[NDArray[np.uint8], Flags]:
    """The bits and labels of all the right answers, then of all the wrong ones."""
    rows = [encode(t.question, t.right) for t in triples] + [encode(t.question, t.wrong) for t in triples]
    return np.array(rows), np.arange(len(rows)) < len(triples)


def figures_on_test_triples(model: IsingModel, encode: Encoder, seed: int = 0) -> dict[str, float]:
    """Carnot's two figures, from the model's energy alone: the exact checks do not overrule it here."""
    bits, right = encode_triples(generate_triples(seed)[TRAINING_TRIPLES:], encode)
    energies = model.energy(bits)
    return {"auroc": auroc(energies, right), "pairwise_accuracy": float(np.mean(energies[right] < energies[~right]))}


def run_recipe(encode: Encoder, fingerprint: str, *, false_alarm_rate: float = 0.01, seed: int = 0) -> IsingModel:
    """The fitted model, with its test figures under `config["figures"]`."""
    bits, right = encode_triples(generate_triples(seed)[:TRAINING_TRIPLES], encode)
    model = fit_contrastive(bits, right)
    training = {
        "method": "contrastive divergence",
        "triples": TRAINING_TRIPLES,
        "learning_rate": LEARNING_RATE,
        "weight_decay": WEIGHT_DECAY,
        "epochs": EPOCHS,
        "false_alarm_rate": false_alarm_rate,
        "seed": seed,
    }
    return model.replace(
        threshold=threshold_for(model.energy(bits[right]), false_alarm_rate),
        fingerprint=fingerprint,
        config={"training": training, "figures": figures_on_test_triples(model, encode, seed)},
    )


def _sum(chance: random.Random) -> tuple[str, int, list[int]]:
    a, b = chance.randrange(1, 500), chance.randrange(1, 500)
    no_carries = sum((a // place + b // place) % 10 * place for place in (1, 10, 100))
    return f"{a} + {b}", a + b, [a + b + 1, a + b - 1, a + b + 10, a + b - 10, no_carries, no_carries]


def _product(chance: random.Random) -> tuple[str, int, list[int]]:
    a, b = chance.randint(2, 49), chance.randint(2, 49)
    return f"{a} * {b}", a * b, [a * (b + 1), a * (b - 1), (a + 1) * b, (a - 1) * b]


def _remainder(chance: random.Random) -> tuple[str, int, list[int]]:
    a, b = chance.randrange(1, 1000), chance.randrange(2, 50)
    return f"{a} mod {b}", a % b, [a % b + slip for slip in (-2, -1, 1, 2)]
