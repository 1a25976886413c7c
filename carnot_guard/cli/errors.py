"""How every command ends badly: a usage error is one line and exit status 2, and a cancelled run tidies up."""

import signal
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps

import typer

from carnot_guard.cli.terminal import say

_EXTRAS = {
    "duckdb": "audit",
    "jinja2": "audit",
    "markupsafe": "audit",
    "msgspec": "audit",
    "python_calamine": "audit",
    "dask": "dask",
    "distributed": "dask",
    "scipy": "train",
    "threadpoolctl": "train",
    "matplotlib": "train",
    "huggingface_hub": "hub",
    "langchain": "openai",
    "langchain_openai": "openai",
}


def with_usage_errors(command: Callable[..., None]) -> Callable[..., None]:
    """Commands raise `ValueError` or `OSError` for what the user can mend, and import extras when they run."""

    @wraps(command)
    def run(*args: object, **kwargs: object) -> None:
        try:
            with _tidy_on_termination():
                return command(*args, **kwargs)
        except BrokenPipeError:
            raise  # As in `| head`: typer ends quietly.
        except ImportError as error:
            extra = _EXTRAS.get((error.name or "").partition(".")[0])
            message = f'this needs the {extra} extra: pip install ".[{extra}]" in the checkout' if extra else str(error)
        except OSError as error:
            message = f"{error.filename}: {error.strerror}" if error.filename else str(error)
        except ValueError as error:
            message = str(error)
        say(f"Error: {message}", err=True, colour="red")
        raise typer.Exit(2)

    return run


@contextmanager
def _tidy_on_termination() -> Iterator[None]:
    """Treat a cancelled job as Ctrl-C, which removes the partial output."""
    previous = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, previous)
