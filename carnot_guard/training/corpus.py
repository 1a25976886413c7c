"""The answers that the bundled model is fitted on, as a matrix of bits."""

from collections.abc import Iterable, Iterator
from enum import IntEnum
from pathlib import Path
from random import Random
from typing import NamedTuple, NoReturn
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from carnot_guard.conversation import read_conversation
from carnot_guard.energy.ising import SPINS, Floats
from carnot_guard.files import BadRow, Columns, Row, RowReader
from carnot_guard.pipeline import Judge, encoding_judge
from carnot_guard.training import business
from carnot_guard.training.labels import Judged, judge_rows, with_slips
from carnot_guard.training.metrics import Flags, Questions

_SLIPS_EACH, _BARE_EVERY = 2, 12
_ONLY_FIT = ("bundled", "ledger_fit", "trace_fit")
"""A change to these modules changes no bit."""


class Part(IntEnum):
    MAIN = 0
    """Labelled word problems, which set the base rate and the threshold."""
    LABELLED = 1
    GROUNDED = 2
    """Answers over sources, taken as sound unless labelled wrong, and their copies with slips planted."""
    CHAT = 3
    """Taken as sound."""


class Answers(NamedTuple):
    bits: NDArray[np.uint8]
    right: Flags
    proved: Flags
    questions: Questions
    sources: NDArray[np.intp]
    """A number for each answer's model and data set."""
    parts: NDArray[np.intp]

    @property
    def weights(self) -> Floats:
        """Twenty right answers to one question are not twenty times the evidence of one."""
        alike = self.questions * 2 + self.right
        weights: Floats = np.bincount(alike)[alike].astype(np.float64) ** -0.6
        return weights / float(weights.mean())

    def where(self, rows: Flags) -> "Answers":
        return Answers._make(column[rows] for column in self)


def read_answers(files: Iterable[tuple[Path, Part]], generated: int, cache: Path | None = None) -> Answers:
    """The files' answers, and some generated ones. `cache` keeps a matrix until its file or the code changes."""
    batches = [_cached(cache, path.name, path.read_bytes(), RowReader([path], Columns()), part) for path, part in files]
    batches.append(_cached(cache, "business", b"%d" % generated, _business_rows(generated), Part.GROUNDED))
    numbered = [
        batch._replace(questions=batch.questions * len(batches) + at, sources=batch.sources * len(batches) + at)
        for at, batch in enumerate(batches)
    ]
    return Answers._make(map(np.concatenate, zip(*numbered, strict=True)))


def _business_rows(count: int) -> Iterator[Row]:
    for prompt, answer in business.generate(count):
        yield Row("generated", "", read_conversation(prompt), answer, {})


def _cached(cache: Path | None, name: str, content: bytes, rows: Iterable[Row | BadRow], part: Part) -> Answers:
    if cache is None:
        return _encoded(rows, part)
    package = Path(__file__).parents[1]
    code = b"".join(path.read_bytes() for path in sorted(package.rglob("*.py")) if path.stem not in _ONLY_FIT)
    path = cache / f"{name}-{part.name.lower()}-{crc32(content + code):08x}.npz"
    if not path.exists():
        cache.mkdir(parents=True, exist_ok=True)
        np.savez_compressed(draft := path.with_suffix(".partial.npz"), *_encoded(rows, part))
        draft.replace(path)
    with np.load(path) as columns:
        return Answers._make(columns.values())


def _encoded(rows: Iterable[Row | BadRow], part: Part) -> Answers:
    judge = encoding_judge()
    bits, facts, sources = bytearray(), [], dict[tuple[str | None, ...], int]()
    for answer in _with_variants(judge_rows(rows, judge, None, _refuse), judge, part):
        if answer.label is not None and (encoded := answer.encode()):
            source = sources.setdefault((answer.row.cell("source"), answer.row.cell("model")), len(sources))
            bits += encoded
            is_bare = part is Part.MAIN and not answer.row.cells
            facts.append((answer.label, answer.is_proved, answer.question, source, Part.LABELLED if is_bare else part))
    right, proved, *numbers = np.array(facts, np.intp).reshape(-1, 5).T
    return Answers(np.frombuffer(bits, np.uint8).reshape(-1, SPINS), right > 0, proved > 0, *numbers)


def _with_variants(answers: Iterable[Judged], judge: Judge, part: Part) -> Iterator[Judged]:
    """Sound answers come with slips planted, and some labelled ones again as a bare figure with no working."""
    chance = Random(0)
    for at, answer in enumerate(answers):
        if part < Part.GROUNDED:
            yield answer
            if at % _BARE_EVERY == 0 and (stated := answer.verification.answer):
                yield answer.again(judge, answer.row._replace(response=f"The answer is {stated}.", cells={}))
        elif answer.label is not False:
            yield answer._replace(label=True)
            if part is Part.GROUNDED:
                yield from with_slips(answer, judge, chance, _SLIPS_EACH)


def _refuse(row: BadRow) -> NoReturn:
    raise ValueError(str(row))
