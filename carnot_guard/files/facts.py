"""Which model gave an answer, when, and at what cost: wherever an export or an API's reply keeps them."""

from typing import Any

from carnot_guard.files.packed import unpacked
from carnot_guard.files.rows import Cells, dig

_Paths = tuple[tuple[str | int, ...], ...]

_MODEL: _Paths = (
    ("model",),
    ("modelname",),
    ("providedmodelname",),
    ("extra", "metadata", "ls_model_name"),
    ("metadata", "ls_model_name"),
    ("reply", "model"),
    ("reply", "modelVersion"),
    ("reply", "response_metadata", "model_name"),
    ("reply", "messages", -1, "response_metadata", "model_name"),
    ("request", "model"),
)
_CREATED: _Paths = (("created",), ("reply", "created"), ("reply", "created_at"))
_USAGE: _Paths = (
    ("usage",),
    ("usagedetails",),
    ("reply", "usage"),
    ("reply", "usage_metadata"),
    ("reply", "generations", 0, 0, "message", "kwargs", "usage_metadata"),
)
_PACKED = ("extra", "metadata", "usage", "usagedetails")


def with_facts(cells: Cells, reply: Any) -> Cells:
    """The cells, with `model`, `created` and `usage` filled in where they stand deeper."""
    places = {
        **cells,
        **{key: unpacked(cells[key]) for key in _PACKED if key in cells},
    }
    if not isinstance(reply, str):
        places["reply"] = reply
    facts = {"model": _first(places, _MODEL), "created": _first(places, _CREATED), "usage": _first(places, _USAGE)}
    return cells | facts


def _first(places: Cells, paths: _Paths) -> Any:
    return next((found for path in paths if path[0] in places and (found := dig(places, *path))), None)
