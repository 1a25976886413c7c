"""Where in a chain the guard goes: around its last chat model, in a copy, so that only that model is retried."""

from collections.abc import Callable
from typing import Any, NamedTuple

from langchain_core.language_models import BaseChatModel
from langchain_core.output_parsers import BaseLLMOutputParser
from langchain_core.prompts import BasePromptTemplate
from langchain_core.runnables import (
    RunnableBranch,
    RunnableLambda,
    RunnableParallel,
    RunnablePassthrough,
    RunnablePick,
    RunnableSequence,
)
from langchain_core.runnables.base import RunnableEach

from carnot_guard.langchain.nesting import Step, choices_of, parts_of, with_parts

Wrap = Callable[[Step], Step]


class Placement(NamedTuple):
    """How to wrap each kind of step."""

    chat_model: Wrap
    structured_output: Wrap
    watched: Wrap
    """For a step that may call a model out of view."""

    def guarded(self, step: Step) -> Step | None:
        """A copy with the last chat model guarded and the steps after it watched, or None if none is in view."""
        if _is_chat_model(step):
            return self.chat_model(step)
        if isinstance(step, RunnableSequence):
            steps = step.steps
            for position in reversed(range(len(steps))):
                if found := self.guarded(steps[position]):
                    later = map(self._covered, steps[position + 1 :])
                    return RunnableSequence(*steps[:position], found, *later, name=step.name)
        elif parts := parts_of(step):
            placed = [self.guarded(part) for part in parts]
            # A route with no model may hand on an earlier model's answer, and then that is the one to guard.
            if all(placed) if isinstance(step, RunnableBranch) else any(placed):
                return with_parts(step, [new or self._covered(old) for new, old in zip(placed, parts, strict=True)])
        elif all(map(_is_structured_output, choices_of(step))):
            return self.structured_output(step)
        return None

    def fanned_out(self, step: Step) -> Step | None:
        """For a chain that ends in several hidden calls: a copy with each watched, as one watcher checks only one."""
        if isinstance(step, RunnableSequence) and (last := self.fanned_out(step.last)):
            return RunnableSequence(*map(self._covered, step.steps[:-1]), last, name=step.name)
        return self._covered(step) if _fans_out(step) else None

    def _covered(self, step: Step) -> Step:
        if _fans_out(step):
            return with_parts(step, [self._covered(part) for part in parts_of(step)])
        return self.watched(step) if _could_hide_a_model(step) else step


def ends_in_a_prompt(step: Step) -> bool:
    return isinstance(step.last if isinstance(step, RunnableSequence) else step, BasePromptTemplate)


def _fans_out(step: Step) -> bool:
    """Whether one run of the step may return the answers of several model calls."""
    if isinstance(step, RunnableParallel):
        return sum(map(_could_hide_a_model, parts_of(step))) > 1
    if isinstance(step, RunnableBranch):
        return False
    return isinstance(step, RunnableEach) or any(map(_fans_out, parts_of(step)))


def _is_chat_model(step: Step) -> bool:
    """Whether the step takes messages and returns one, and does nothing else, so that it is safe to call again."""
    return all(
        isinstance(choice, BaseChatModel) or (_is_chosen_at_run_time(choice) and not _is_structured_output(choice))
        for choice in choices_of(step)
    )


def _is_structured_output(step: Any) -> bool:
    """Whether the step is just what `with_structured_output` returns: a model that is asked for it, and a parser."""
    if _is_chosen_at_run_time(step):
        return any(name == "with_structured_output" for name, *_ in step._queued_declarative_operations)
    if not isinstance(step, RunnableSequence):
        return False
    asking = [each for each in step.steps[:-1] if not _is_the_providers_own(each)]
    if len(asking) == 1 and isinstance(asking[0], RunnableParallel):
        raw = asking[0].steps__.get("raw")
        asking = [each for each in getattr(raw, "steps", [raw]) if not _is_the_providers_own(each)]
    return len(asking) == 1 and "ls_structured_output_format" in getattr(asking[0], "kwargs", ())


def _is_the_providers_own(step: Any) -> bool:
    """Whether it is a step that `with_structured_output` adds beside the model, to prefill or to check its reply."""
    function = vars(step).get("func") if isinstance(step, RunnableLambda) else None
    return "structured_output" in getattr(function, "__qualname__", "")


def _is_chosen_at_run_time(step: Any) -> bool:
    return type(step).__name__ == "_ConfigurableModel"  # from `init_chat_model`, in a package that we do not require


def _could_hide_a_model(step: Step) -> bool:
    return not isinstance(step, BaseLLMOutputParser | BasePromptTemplate | RunnablePassthrough | RunnablePick)
