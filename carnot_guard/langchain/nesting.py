"""The steps that a runnable holds, and whether any of them stores its answer."""

from typing import Any

from langchain_core.language_models import BaseChatModel
from langchain_core.runnables import (
    Runnable,
    RunnableAssign,
    RunnableBinding,
    RunnableBranch,
    RunnableParallel,
    RunnableSequence,
    RunnableWithFallbacks,
)
from langchain_core.runnables.base import RunnableEach
from langchain_core.runnables.configurable import DynamicRunnable
from langchain_core.runnables.history import RunnableWithMessageHistory
from langchain_core.runnables.retry import RunnableRetry

Step = Runnable[Any, Any]


def parts_of(step: Step) -> list[Step]:
    """The steps whose output is, or is part of, this step's output."""
    if isinstance(step, RunnableParallel):
        return list(step.steps__.values())
    if isinstance(step, RunnableBranch):
        return [*(route for _, route in step.branches), step.default]
    if isinstance(step, RunnableAssign):
        return [step.mapper]
    return [step.bound] if isinstance(step, RunnableBinding | RunnableEach) else []


def with_parts(step: Any, parts: list[Step]) -> Step:
    """A copy of the step with others in place of `parts_of(step)`."""
    changes: dict[str, Any]
    if isinstance(step, RunnableParallel):
        changes = {"steps__": dict(zip(step.steps__, parts, strict=True))}
    elif isinstance(step, RunnableBranch):
        conditions = (condition for condition, _ in step.branches)
        changes = {"branches": list(zip(conditions, parts[:-1], strict=True)), "default": parts[-1]}
    else:
        changes = {"mapper" if isinstance(step, RunnableAssign) else "bound": parts[0]}
    copy: Step = step.model_copy(update=changes)
    return copy


def choices_of(step: Any) -> list[Any]:
    """What may answer in the end, beneath bindings, retries, fallbacks and configuration."""
    if isinstance(step, RunnableBinding | RunnableRetry):
        inner = [step.bound]
    elif isinstance(step, RunnableWithFallbacks):
        inner = list(step.runnables)
    elif isinstance(step, DynamicRunnable):
        alternatives = vars(step).get("alternatives", {}).values()
        inner = [step.default, *(each for each in alternatives if isinstance(each, Runnable))]
    else:
        return [step]
    return [choice for each in inner for choice in choices_of(each)]


def is_chained(step: Step) -> bool:
    """Whether each request names the provider's stored copy of the last reply, in place of its text."""
    return any(vars(each).get("use_previous_response_id") for each in _innermost(step))


def keeps_history(step: Step) -> bool:
    """Whether the step has stored its answer. An edit would show the user one text and the model another."""
    return any(
        isinstance(each, RunnableWithMessageHistory) or vars(each).get("checkpointer") for each in _innermost(step)
    )


def _innermost(step: Step) -> list[Step]:
    """The steps at any depth that hold no others, as far as can be seen."""
    if isinstance(step, BaseChatModel):
        return [step]
    found = []
    for choice in choices_of(step):
        inner = choice.steps if isinstance(choice, RunnableSequence) else parts_of(choice)
        found += [each for part in inner for each in _innermost(part)] or [choice]
    return found
