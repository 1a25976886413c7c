"""Score logs, read back."""

import codecs
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from typing import Annotated

import msgspec

from carnot_guard.files import BadRow, FileError
from carnot_guard.files.source import Source
from carnot_guard.results import Domain, Verdict
from carnot_guard.sinks.record import FORMAT_VERSION, AttemptKind, CallOutcome

FAILED: tuple[Verdict, ...] = ("refuted", "suspect")
PASSED: tuple[Verdict, ...] = ("plausible", "verified")

_Count = Annotated[int, msgspec.Meta(ge=0, le=10**15)]


class Entry(msgspec.Struct, gc=False):
    """The fields of a `Record` that are counted. Its text is most of a line, and is passed over unbuilt."""

    format_version: Annotated[int, msgspec.Meta(ge=1, le=FORMAT_VERSION)]
    verdict: Verdict
    domain: Domain
    time: datetime | None = None
    call_id: str | None = None
    attempts: int = 1
    kind: AttemptKind | None = None
    outcome: CallOutcome | None = None
    final_verdict: Verdict | None = None
    model: str | None = None
    input_tokens: int | None = None
    output_tokens: int | None = None
    model_ms: float | None = None
    energy: float | None = None
    threshold: float | None = None
    claims: _Count = 0
    false_claims: _Count = 0
    false_by_rule: dict[str, _Count] | None = None
    near_by_rule: dict[str, _Count] | None = None
    figure_count: _Count = 0
    traced_figures: _Count = 0
    error: str | None = None


class _Versioned(msgspec.Struct):
    format_version: int


def read_log(source: Source) -> Iterator[tuple[Entry, bytes] | BadRow]:
    """Each entry with its line, from which the whole record can be read."""
    decode = msgspec.json.Decoder(Entry, strict=False).decode
    with source.open() as lines:
        for number, written in enumerate(lines, 1):
            # Rotation by truncating can leave a run of zeros before a line.
            line = written.removeprefix(codecs.BOM_UTF8).lstrip(b"\0")
            try:
                yield decode(line), line
            except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
                if line.strip():
                    yield _skipped(f"{source.name}:{number}", line, error)


def _skipped(where: str, line: bytes, error: Exception) -> BadRow:
    if not isinstance(error, msgspec.ValidationError):
        return BadRow(where, "skipped a line that is torn, or is not JSON in UTF-8")
    with suppress(msgspec.DecodeError, RecursionError):
        if (version := msgspec.json.decode(line, type=_Versioned).format_version) > FORMAT_VERSION:
            raise FileError(f"{where}: format version {version} needs a newer release of carnot-guard")
    return BadRow(where, f"skipped a line that is not a score record ({error})")
