"""Where the report rides in a provider's reply."""

from typing import Any

from carnot_guard.conversation.blocks import fields_of
from carnot_guard.policy.steps import REPORT, Report


def report_of(reply: Any) -> Report | None:
    """The guard's report on a reply, or on the event of a stream that carries it. None for any other."""
    fields = {**fields_of(reply), **(getattr(reply, "model_extra", None) or {})}
    if REPORT in fields:
        return dict(fields[REPORT])
    inner = fields.get("response") or fields.get("chunk")  # an event may wrap either
    return report_of(inner) if inner else None
