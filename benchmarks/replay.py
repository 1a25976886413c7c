"""Replay recorded samples through the guard, to see what `retry` and `samples=` do for accuracy and cost.

    python benchmarks/replay.py FILE...

Each row of a JSON Lines file (plain or gzipped) has `prompt`, `response` and `correct`. Rows with the same `prompt`
and `model` are samples of one question, in the order of `sample` or else of the file. Questions with at least three
are replayed. The recorded model cannot read a retry's note: it gives its next sample, whatever it is asked.
"""

import argparse
import gzip
import json
import logging
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path
from typing import Any

from langchain_core.messages import AIMessage

from carnot_guard import CarnotVerifier, VerificationError, verify
from carnot_guard.langchain.scripted import ScriptedChatModel

SAMPLES = 3
Samples = list[dict[str, Any]]
Strategy = Callable[[Samples], tuple[int | None, int]]
"""Gives the sample that it returns, or None if it withholds the answer, and the calls that it made."""


def read_questions(paths: list[Path]) -> list[Samples]:
    questions = defaultdict(list)
    for path in paths:
        with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8-sig") as lines:
            for number, line in enumerate(lines, 1):
                if line.strip():
                    row = json.loads(line)
                    if not (row.keys() >= {"prompt", "response"} and row.get("correct") in (True, False)):
                        raise ValueError(f"{path}:{number} needs a prompt, a response, and `correct` as true or false")
                    questions[json.dumps([row["prompt"], row.get("model"), row.get("source")])].append(row)
    in_order = (sorted(rows, key=lambda row: row.get("sample") or 0) for rows in questions.values())
    return [rows[:SAMPLES] for rows in in_order if len(rows) >= SAMPLES]


def majority(samples: Samples) -> tuple[int, int]:
    """The commonest final answer, and the earliest on a tie."""
    answers = [verify(row["prompt"], row["response"]).answer for row in samples]
    votes = [0 if answer is None else answers.count(answer) for answer in answers]
    return votes.index(max(votes)), len(samples)


def guarded(**options: Any) -> Strategy:
    verifier = CarnotVerifier(**options)

    def run(samples: Samples) -> tuple[int | None, int]:
        llm = ScriptedChatModel(replies=[AIMessage(row["response"], id=str(n)) for n, row in enumerate(samples)])
        try:
            chosen = int(str(verifier.wrap(llm).invoke(samples[0]["prompt"]).id))
        except VerificationError:
            chosen = None
        return chosen, len(llm.requests)

    return run


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("files", nargs="+", type=Path)
    try:
        questions = read_questions(parser.parse_args().files)
    except (OSError, ValueError) as error:
        parser.error(str(error))
    if not questions:
        parser.error(f"no question has {SAMPLES} samples")
    logging.getLogger("carnot_guard").setLevel(logging.ERROR)
    strategies: dict[str, Strategy] = {
        "no guard": lambda samples: (0, 1),
        "default guard": guarded(),
        "majority of three": majority,
        "`samples=3`": guarded(samples=SAMPLES),
    }
    print(f"{len(questions)} questions\n\n| Strategy | Right | Withheld | Calls a question |\n|---|---|---|---|")
    for name, strategy in strategies.items():
        choices, calls = zip(*map(strategy, questions), strict=True)
        right = sum(rows[n]["correct"] for rows, n in zip(questions, choices, strict=True) if n is not None)
        share, cost = right / len(questions), sum(calls) / len(questions)
        print(f"| {name} | {right} ({share:.1%}) | {choices.count(None)} | {cost:.2f} |")


if __name__ == "__main__":
    main()
