"""Fit the router: `python -m carnot_guard.routing.fit --help`. Needs the `train` extra."""

import argparse
import gzip
import json
import random
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from safetensors.numpy import save_file
from scipy import optimize, sparse, special
from threadpoolctl import threadpool_limits

from carnot_guard.results import DOMAINS, Domain
from carnot_guard.routing.features import BUCKETS, MARK, features_of
from carnot_guard.routing.router import WEIGHTS

EXAMPLES = Path(__file__).parent / "examples"
PENALTY = 0.15
FOLDS = 4
WRITTEN = "written"
OUTLINE_SHARE = 0.03

Floats = NDArray[np.float64]


class Example(NamedTuple):
    prompt: str
    domain: Domain
    source: str


def read_rows(paths: Iterable[Path], domain: Domain | None = None) -> list[Example]:
    """The distinct prompts of JSON Lines files, under `domain` or else each row's own."""
    examples: dict[str, Example] = {}
    for path in paths:
        with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8-sig") as lines:
            for row in map(json.loads, filter(str.strip, lines)):
                label = domain or row["domain"]
                label = "other" if label == "code" else label
                examples.setdefault(row["prompt"], Example(row["prompt"], label, row.get("source", path.name)))
    return list(examples.values())


def read_written(name: str) -> list[str]:
    lines = (EXAMPLES / f"{name}.txt").read_text(encoding="utf-8").splitlines()
    return [line.replace("⏎", "\n") for line in lines if line and not line.startswith("# ")]


def bare_sums(chance: random.Random) -> Iterator[Example]:
    """Two or three numbers of any size and a sign between them: the data's own sums are all long or worded."""
    asks = ["…", "… =", "What is …?", "Compute: …", "Work out … exactly.", "I need …", "…, just the result please"]
    signs = ["+", "-", "*", "/", "×", "÷", "x", "^", "plus", "minus", "times", "divided by", "mod"]
    for _ in range(300):
        numbers = [f"{10 ** chance.uniform(0, 10):{chance.choice(['.0f', '.0f', ',.0f', '.2f'])}}" for _ in range(3)]
        calculation = f" {chance.choice(signs)} ".join(numbers[: chance.choice([2, 2, 3])])
        yield Example(chance.choice(asks).replace("…", calculation), "arithmetic", "bare sums")


def with_stray_numbers(examples: list[Example], chance: random.Random) -> Iterator[Example]:
    """Titles, versions and ages put numbers in any question, and the data has too few such."""
    english = [example for example in examples if example.domain != "arithmetic" and example.prompt.isascii()]
    for prompt, domain, _ in chance.choices(english, k=1200):
        words = prompt.split(" ")
        for _ in range(chance.randint(1, 3)):
            words.insert(chance.randint(1, len(words)), str(int(10 ** chance.uniform(0, 2.5))))
        yield Example(" ".join(words), domain, "stray numbers")


def wrapped(examples: list[Example], chance: random.Random) -> Iterator[Example]:
    """Questions as applications send them: inside instructions, after documents, or after worked examples."""
    wrappers, passages = read_written("wrappers"), read_written("passages")
    sums = [example for example in examples if example.domain == "arithmetic" and len(example.prompt) < 400]
    rest = [example for example in examples if example.domain != "arithmetic" and len(example.prompt) < 400]
    for prompt, domain, _ in chance.choices(sums, k=1500) + chance.choices(rest, k=1500):
        if domain == "arithmetic" and chance.random() < 0.15:
            shots = (f"Q: {shot.prompt}\nA: {chance.randrange(200)}\n\n" for shot in chance.choices(sums, k=3))
            prompt = f"{''.join(shots)}Q: {prompt}\nA:"
        prompt = chance.choice(wrappers).replace("…", prompt)
        if chance.random() < 0.5:
            parts = [prompt, "\n".join(chance.sample(passages, chance.randint(1, 6)))]
            prompt = "\n\n".join(parts if chance.random() < 0.3 else reversed(parts))
            # The passages may hold figures that the answer works on, so such a prompt is never one to skip.
            domain = "arithmetic" if domain == "arithmetic" else "other"
        yield Example(prompt, domain, "wrapped")


def design(examples: list[Example]) -> sparse.csr_array:
    buckets, amounts = zip(*(features_of(example.prompt) for example in examples), strict=True)
    starts = np.cumsum([0, *map(len, buckets)])
    return sparse.csr_array(
        (np.concatenate(amounts, dtype=float), np.concatenate(buckets), starts), (len(examples), BUCKETS)
    )


def fit(examples: list[Example]) -> Floats:
    """Softmax regression with a ridge penalty. A source counts by the root of its size, so that none rules.

    The written examples count most: they are few, and stand for all the traffic that the data sets lack.
    """
    rows = design(examples)
    # Each prompt is also shown without its words, as one in an unknown language or on an unknown subject would be.
    outlines = rows.copy()
    outlines.data[outlines.data != np.float32(MARK)] = 0
    outlines.eliminate_zeros()
    rows = sparse.vstack([rows, outlines], format="csr")
    truth = np.eye(len(DOMAINS))[[DOMAINS.index(example.domain) for example in examples]]
    sizes = Counter((example.source, example.domain) for example in examples)
    shares = np.array([[min(2.0, (400 / sizes[example.source, example.domain]) ** 0.5)] for example in examples])
    shares[[example.source == WRITTEN for example in examples]] = 3.0
    truth, shares = np.vstack([truth, truth]), np.vstack([shares, OUTLINE_SHARE * shares])

    def loss(flat: Floats) -> tuple[float, Floats]:
        logs = special.log_softmax(rows @ flat.reshape(BUCKETS, -1), axis=1)
        slope = rows.T @ (shares * (np.exp(logs) - truth))
        return float(
            PENALTY / 2 * np.square(flat).sum() - (shares * truth * logs).sum()
        ), slope.ravel() + PENALTY * flat

    start = np.zeros(BUCKETS * len(DOMAINS))
    with threadpool_limits(1):
        best = optimize.minimize(loss, start, jac=True, method="L-BFGS-B", options={"ftol": 1e-5, "maxcor": 6})
    return best.x.reshape(BUCKETS, -1)


def truly_other(chat: list[Example], labelled: list[Example]) -> Iterator[Example]:
    """General chat holds some sums and some facts. Keep the prompts that a fit without them also calls `other`."""
    for fold in range(FOLDS):
        held = chat[fold::FOLDS]
        weights = fit(labelled + [example for index, example in enumerate(chat) if index % FOLDS != fold])
        chances = special.softmax(design(held) @ weights, axis=1)[:, DOMAINS.index("other")]
        yield from (example for example, chance in zip(held, chances, strict=True) if chance > 0.7)


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description="Fit the router on JSON Lines files whose rows have a `prompt`.")
    parser.add_argument("labelled", nargs="*", type=Path, help="files whose rows also have a `domain`")
    parser.add_argument("--arithmetic", nargs="+", type=Path, default=[], help="files of arithmetic prompts")
    parser.add_argument("--chat", nargs="+", type=Path, default=[], help="files of general chat, mostly `other`")
    parser.add_argument("--output", type=Path, required=True, help=f"the bundled file is {WEIGHTS}")
    options = parser.parse_args(arguments)

    examples = read_rows(options.labelled) + read_rows(options.arithmetic, "arithmetic")
    for path in sorted(EXAMPLES.glob("*-*.txt")):
        domain = DOMAINS[DOMAINS.index(path.stem.partition("-")[0])]
        examples += [Example(prompt, domain, WRITTEN) for prompt in read_written(path.stem)]
    examples += bare_sums(random.Random(0))
    if options.chat:
        examples += list(truly_other(read_rows(options.chat, "other"), examples))
    examples += [*with_stray_numbers(examples, random.Random(0)), *wrapped(examples, random.Random(0))]
    save_file({"weights": fit(examples).astype(np.float16)}, options.output)
    print(f"Fitted on {dict(Counter(example.domain for example in examples))} and wrote {options.output}")


if __name__ == "__main__":
    main()
