"""The reply that a call ends with, and the part of its stream that has yet to go out."""

from typing import Any, NamedTuple

from langchain_core import exceptions
from langchain_core.messages import AIMessage, BaseMessage

from carnot_guard.conversation import text_of
from carnot_guard.langchain import chunks
from carnot_guard.langchain.edits import fixed_reply
from carnot_guard.langchain.messages import Answer, with_report
from carnot_guard.langchain.outflow import Outflow
from carnot_guard.langchain.sequel import Sequel
from carnot_guard.policy import errors
from carnot_guard.policy.steps import Accept

_ModelError: Any = getattr(exceptions, "ModelError", exceptions.LangChainException)


class VerificationError(errors.VerificationError, _ModelError):  # type: ignore[misc]
    """The refusal as an agent sees it. `ModelRetryMiddleware` would take any other error for a passing fault."""


class Delivery(NamedTuple):
    reply: BaseMessage
    rest: list[Any]


def delivery(ending: Accept, reply: BaseMessage, answer: Answer, outflow: Outflow | None, sent: list[Any]) -> Delivery:
    """`reply`, `answer` and `outflow` are the chosen attempt's. `sent` is what went out of the first."""
    if ending.is_fallback:
        reply, rest = _fallback(ending, reply, sent)
    elif outflow is None:
        reply = with_report(fixed_reply(reply, answer, ending) if ending.edits else reply, ending.report)
        return Delivery(reply, [reply])
    elif not ending.edits:
        rest = outflow.rest()
    elif not sent and (answer.in_call is not None or answer.text == text_of(reply.content)):
        reply = fixed_reply(reply, answer, ending)
        rest = [chunks.as_chunk(reply)]
    else:
        if sent and ending.attempt > 0:
            sequel = Sequel(sent)
            rest = sequel.of_retry(outflow.rest(ending.edits, going_on_from=sequel.open_block_size))
        else:
            rest = outflow.rest(ending.edits)
        reply = _as_streamed(reply, sent + rest)
    report = ending.report
    return Delivery(with_report(reply, report), chunks.ending_in_report(rest, report))


def _fallback(ending: Accept, refused: BaseMessage, sent: list[Any]) -> Delivery:
    reply = AIMessage(ending.text, id=refused.id, name=refused.name)
    if not sent:
        return Delivery(reply, [chunks.as_chunk(reply)])
    last = Sequel(sent).of_text(ending.rest)
    return Delivery(_as_streamed(reply, [*sent, last]), [last])


def _as_streamed(reply: BaseMessage, stream: list[Any]) -> BaseMessage:
    """The reply with the content and the id of the stream, so that a history stores what the user saw."""
    whole = chunks.merged(stream)
    return reply.model_copy(update={"content": whole.content, "id": whole.id})
