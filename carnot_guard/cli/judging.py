"""The options of `verify` on the command line: one definition, for every command that judges."""

import inspect
import pkgutil
import sys
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Annotated, Any, cast

from carnot_guard.cli.options import Model, judging
from carnot_guard.pipeline import SKIPPED, DecimalMark, Judge
from carnot_guard.results import Domain


def judge_from(
    *,
    sources: Annotated[
        list[Path] | None, judging("--source", "FILE", "A document that answers may quote. Repeat it for several.")
    ] = None,
    require_sources: Annotated[
        bool, judging("--require-sources", None, "Any untraced figure makes the answer suspect.")
    ] = False,
    rules: Annotated[
        list[str] | None, judging("--rule", "MODULE:FUNCTION", "A rule of your own. Repeat it for several.")
    ] = None,
    disable: Annotated[list[str] | None, judging("--disable", "NAME", "Rules to turn off, by name.")] = None,
    model: Model = None,
    threshold: Annotated[
        float | None, judging("--threshold", "ENERGY", "The energy above which an answer is suspect.")
    ] = None,
    skip: Annotated[
        list[str] | None, judging("--skip", "DOMAIN", "A domain to skip, in place of factual and scheduling; or none.")
    ] = None,
    router: Annotated[
        str | None, judging("--router", "MODULE:FUNCTION", "Your function from a question to its domain.")
    ] = None,
    decimal_mark: Annotated[
        DecimalMark, judging("--decimal-mark", None, "The decimal mark, if every text uses the same one.")
    ] = None,
) -> Judge:
    return Judge(
        sources=list(map(_document, sources or ())),
        require_sources=require_sources,
        rules=list(map(_function, _listed(rules))),
        disable=_listed(disable),
        model=model,
        threshold=threshold,
        skip=cast(list[Domain], [name for name in _listed(skip) if name != "none"]) if skip else SKIPPED,
        router=_function(router) if router else None,
        decimal_mark=decimal_mark,
    )


def with_judge(command: Callable[..., None]) -> Callable[..., None]:
    """Gives a command the options of `judge_from` in place of its parameter `judge`."""
    shared = inspect.signature(judge_from).parameters
    own = [each for each in inspect.signature(command).parameters.values() if each.name != "judge"]

    @wraps(command)
    def run(**arguments: Any) -> None:
        judge = judge_from(**{name: arguments.pop(name) for name in shared})
        command(judge=judge, **arguments)

    parameters = [*own, *shared.values()]
    run.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    run.__annotations__ = {each.name: each.annotation for each in parameters}
    return run


def _listed(values: list[str] | None) -> list[str]:
    """An option may be repeated, or take names with commas between them."""
    return [name.strip() for value in values or () for name in value.split(",")]


def _document(path: Path) -> str:
    try:
        return path.read_text("utf-8-sig")
    except UnicodeError:
        raise ValueError(f"{path}: a source must be UTF-8 text") from None


def _function(name: str) -> Any:
    """Imports MODULE:FUNCTION. The module may be in the current folder, and worker processes inherit that path."""
    if (folder := str(Path.cwd())) not in sys.path:
        sys.path.append(folder)
    try:
        function = pkgutil.resolve_name(name)
    except (ImportError, AttributeError, SyntaxError, ValueError) as error:
        raise ValueError(f"cannot load {name!r} as module:function ({error})") from None
    if not callable(function):
        raise ValueError(f"{name!r} is not a function; name one as module:function")
    return function
