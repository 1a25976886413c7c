"""Where in a chain the guard goes: around its last chat model, in a copy, so that only that model is retried."""

from collections.abc import Callable
from typing import Any

from langchain_core.language_models import BaseChatModel
from langchain_core.output_parsers import BaseLLMOutputParser
from langchain_core.prompts import BasePromptTemplate
from langchain_core.runnables import (
    Runnable,
    RunnableAssign,
    RunnableBinding,
    RunnableParallel,
    RunnablePassthrough,
    RunnablePick,
    RunnableSequence,
    RunnableWithFallbacks,
)
from langchain_core.runnables.base import RunnableEach
from langchain_core.runnables.configurable import DynamicRunnable
from langchain_core.runnables.retry import RunnableRetry

Step = Runnable[Any, Any]
Wrap = Callable[[Step], Step]


def place(step: Step, guarded: Wrap, watched: Wrap) -> Step | None:
    """A copy with the last chat model `guarded` and the steps after it `watched`, or None if no model is in view."""

    def placed(inner: Step) -> Step | None:
        return place(inner, guarded, watched)

    def covered(later: Step) -> Step:
        return watched(later) if _could_hide_a_model(later) else later

    if is_chat_model(step):
        return guarded(step)
    if isinstance(step, RunnableSequence):
        steps = step.steps
        for position in reversed(range(len(steps))):
            if found := placed(steps[position]):
                return RunnableSequence(*steps[:position], found, *map(covered, steps[position + 1 :]), name=step.name)
    elif isinstance(step, RunnableParallel):
        branches = {key: placed(branch) for key, branch in step.steps__.items()}
        if any(branches.values()):
            rebuilt = {key: branches[key] or covered(branch) for key, branch in step.steps__.items()}
            return step.model_copy(update={"steps__": rebuilt})
    elif isinstance(step, RunnableAssign) and (mapper := placed(step.mapper)):
        return step.model_copy(update={"mapper": mapper})
    elif isinstance(step, RunnableBinding | RunnableEach) and (bound := placed(step.bound)):
        return step.model_copy(update={"bound": bound})
    return None


def is_chat_model(step: Any) -> bool:
    """Whether the step takes messages and returns one, and does nothing else, so that it is safe to call again."""
    if isinstance(step, RunnableBinding | RunnableRetry):
        return is_chat_model(step.bound)
    if isinstance(step, RunnableWithFallbacks):
        return all(map(is_chat_model, step.runnables))
    if isinstance(step, DynamicRunnable):
        alternatives = vars(step).get("alternatives", {}).values()
        return all(is_chat_model(each) for each in (step.default, *alternatives) if isinstance(each, Runnable))
    if type(step).__name__ == "_ConfigurableModel":  # from `init_chat_model`, in a package that we do not require
        return all(name != "with_structured_output" for name, *_ in step._queued_declarative_operations)
    return isinstance(step, BaseChatModel)


def ends_in_a_prompt(step: Step) -> bool:
    return isinstance(step.last if isinstance(step, RunnableSequence) else step, BasePromptTemplate)


def _could_hide_a_model(step: Step) -> bool:
    return not isinstance(step, BaseLLMOutputParser | BasePromptTemplate | RunnablePassthrough | RunnablePick)
