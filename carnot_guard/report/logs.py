"""Score logs, read back."""

import codecs
from collections.abc import Iterator
from datetime import datetime
from typing import Annotated, Literal, NotRequired

from pydantic import Field, FiniteFloat, TypeAdapter, ValidationError
from typing_extensions import TypedDict  # Pydantic refuses typing's before Python 3.12.

from carnot_guard.files import BadRow, FileError
from carnot_guard.files.source import Source
from carnot_guard.results import Domain, Verdict


class Claim(TypedDict):
    ok: bool
    claim: str
    expected: str
    span: tuple[int, int]


class Entry(TypedDict):
    """The fields of a `Record` that the report uses. A dict is several times quicker to build."""

    format_version: Literal[1, 2]
    verdict: Verdict
    domain: Domain
    time: NotRequired[datetime | None]
    id: NotRequired[str | None]
    run_id: NotRequired[str | None]
    call_id: NotRequired[str | None]
    attempts: NotRequired[int]
    model: NotRequired[str | None]
    input_tokens: NotRequired[int | None]
    output_tokens: NotRequired[int | None]
    model_ms: NotRequired[FiniteFloat | None]
    energy: NotRequired[FiniteFloat | None]
    score: NotRequired[Annotated[float, Field(ge=0, le=1)] | None]
    threshold: NotRequired[FiniteFloat | None]
    false_claims: NotRequired[int]
    error: NotRequired[str | None]
    reason: NotRequired[str | None]
    checks: NotRequired[list[Claim] | None]
    prompt: NotRequired[str | None]
    response: NotRequired[str | None]


def read_log(source: Source) -> Iterator[Entry | BadRow]:
    parse = TypeAdapter(Entry).validator.validate_json
    with source.open() as lines:
        for number, line in enumerate(lines, 1):
            try:
                # Rotation by truncating can leave a run of zeros before a line.
                yield parse(line.removeprefix(codecs.BOM_UTF8).lstrip(b"\0"))
            except ValidationError as error:
                if line.strip():
                    yield _skipped(f"{source.name}:{number}", error)


def _skipped(where: str, error: ValidationError) -> BadRow:
    first = error.errors()[0]
    if first["type"] == "json_invalid":
        return BadRow(where, "skipped a line that is torn, or is not JSON in UTF-8")
    if first["loc"] == ("format_version",) and isinstance(first["input"], int):
        raise FileError(f"{where}: format version {first['input']} needs a newer release of carnot-guard")
    return BadRow(
        where, f"skipped a line that is not a score record ({'.'.join(map(str, first['loc']))}: {first['msg']})"
    )
