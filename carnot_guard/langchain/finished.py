"""Answers that are already given, and can be judged but not asked for again."""

import logging
from typing import Any

from langchain_core.messages import AIMessage, BaseMessage

from carnot_guard.langchain.edits import fixed_reply
from carnot_guard.langchain.messages import Answer, with_report
from carnot_guard.langchain.requests import original_request
from carnot_guard.langchain.shapes import with_reply
from carnot_guard.langchain.witness import ModelCall
from carnot_guard.policy.call import GuardedCall
from carnot_guard.policy.settings import Settings
from carnot_guard.policy.steps import Accept, GiveUp, Step

_logger = logging.getLogger("carnot_guard")


def finish_attempt(
    guarded: GuardedCall, settings: Settings, call: ModelCall, reply: BaseMessage, answer: Answer
) -> Step:
    text = answer.text
    # A paused turn's figures are a start and no answer, so only a false calculation counts against it.
    if answer.is_paused and settings.scorer.read("").verify(text).verdict != "refuted":
        text = ""
    usage = getattr(reply, "usage_metadata", None)
    return guarded.finish(text, tool_calls=answer.tool_calls, usage=usage, details=lambda: call.details(reply))


def one_attempt(settings: Settings, call: ModelCall, *, can_edit: bool = False) -> GuardedCall:
    """A guarded call with no retry. Under `can_edit`, a fix or the fallback may replace the answer."""
    settings = settings if can_edit else settings.without_fallback()
    return GuardedCall(settings, original_request(call.request), can_retry=False, can_edit=can_edit)


def ending_of(guarded: GuardedCall, settings: Settings, call: ModelCall) -> Accept:
    """Judges the call's one reply. Raises if it is refused and there is no fallback."""
    if call.reply is None:
        _logger.warning("The guard found no model call and no text in its chain's output, so nothing was checked.")
    reply = call.message
    step = finish_attempt(guarded, settings, call, reply, call.answer_in(reply))
    assert isinstance(step, Accept | GiveUp)
    return guarded.give_up(step, with_report(reply, step.report)) if isinstance(step, GiveUp) else step


def judged(settings: Settings, call: ModelCall, output: Any, *, can_edit: bool) -> Any:
    """The output with the report, and with the fixes or the fallback if it holds the answer as text or a message."""
    can_edit = can_edit and with_reply(output, call, call.message) is not None
    ending = ending_of(one_attempt(settings, call, can_edit=can_edit), settings, call)
    reply = call.message
    if ending.is_fallback:
        output = with_reply(output, call, AIMessage(ending.text, id=reply.id))
    elif ending.edits:
        output = with_reply(output, call, fixed_reply(reply, call.answer_in(reply), ending))
    return with_report(output, ending.report)
