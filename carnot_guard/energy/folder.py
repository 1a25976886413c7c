"""A model as it is stored: a folder with `model.safetensors` and `config.json`."""

import json
import os
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from numpy.typing import NDArray
from safetensors import SafetensorError
from safetensors.numpy import load, save

FORMAT_VERSION = 1
BUNDLED = Path(__file__).parent / "bundled"
WEIGHTS, CONFIG = "model.safetensors", "config.json"


def locate(source: str | os.PathLike[str], revision: str | None = None) -> Path:
    """The folder that `source` names, downloaded first if it is a hub id."""
    folder = Path(source).expanduser()
    if folder.is_dir():
        return folder
    if folder.exists():
        raise NotADirectoryError(f"{folder} is a file: give the folder that holds {WEIGHTS} and {CONFIG}")
    # "models/typo" is a mistyped path where ./models exists, and must not fetch a stranger's weights.
    if isinstance(source, str) and re.fullmatch(r"\w[\w.-]*/\w[\w.-]*", source) and not folder.parent.exists():
        return _download(source, revision)
    raise FileNotFoundError(f"there is no model folder {folder}")


def read(folder: Path) -> tuple[NDArray[Any], NDArray[Any], dict[str, Any]]:
    """The coupling, the bias and the config, as stored."""
    for name in (WEIGHTS, CONFIG):
        if not (folder / name).is_file():
            raise FileNotFoundError(f"{folder} is not a model folder: it has no {name}")
    config = _read_config(folder / CONFIG)
    try:
        tensors = load((folder / WEIGHTS).read_bytes())
    except (SafetensorError, KeyError) as error:  # KeyError: a type that NumPy lacks, such as bfloat16
        raise ValueError(f"{folder / WEIGHTS} is not a safetensors file of float32 tensors: {error}") from error
    for name in ("coupling", "bias"):
        if name not in tensors:
            raise ValueError(f"{folder / WEIGHTS} has no tensor named {name!r}")
    return tensors["coupling"], tensors["bias"], config


def write(folder: Path, coupling: NDArray[Any], bias: NDArray[Any], config: Mapping[str, Any]) -> None:
    """Both files are complete on disk before either takes its final name."""
    text = json.dumps({**config, "format_version": FORMAT_VERSION}, indent=2, allow_nan=False)
    contents = {WEIGHTS: save({"coupling": coupling, "bias": bias}), CONFIG: f"{text}\n".encode()}
    drafts = {name: folder / f".{name}.{os.getpid()}.partial" for name in contents}
    folder.mkdir(parents=True, exist_ok=True)
    try:
        for name, draft in drafts.items():
            draft.write_bytes(contents[name])
        for name, draft in drafts.items():
            draft.replace(folder / name)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(folder)) from error  # a failed write names no path
    finally:
        for draft in drafts.values():
            draft.unlink(missing_ok=True)


def is_taken(folder: Path) -> bool:
    """Whether writing a model to `folder` would replace a file."""
    return (folder / WEIGHTS).exists() or (folder / CONFIG).exists()


def _read_config(path: Path) -> dict[str, Any]:
    try:
        config = json.loads(path.read_bytes())
    except ValueError as error:
        raise ValueError(f"{path} is not JSON: {error}") from error
    if not isinstance(config, dict):
        raise ValueError(f"{path} must hold a JSON object")
    version = config.pop("format_version", FORMAT_VERSION)  # Carnot's own folders state none
    if version != FORMAT_VERSION:
        raise ValueError(f"{path} has format version {version!r}, and this carnot-guard reads {FORMAT_VERSION}")
    return config


def _download(hub_id: str, revision: str | None) -> Path:
    missing = f"there is no model folder {hub_id}"
    try:
        from huggingface_hub import snapshot_download
    except ImportError as error:
        raise ImportError(f'{missing}, and loading a hub id needs the hub extra: pip install ".[hub]"') from error
    try:
        return Path(snapshot_download(hub_id, revision=revision, allow_patterns=[WEIGHTS, CONFIG]))
    except Exception as error:  # the hub's errors share no base class across its releases
        raise FileNotFoundError(f"{missing}, and the hub gave no model of that name: {error}") from error
