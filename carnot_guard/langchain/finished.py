"""Answers that are already given, and can be judged but not asked for again."""

from collections.abc import Mapping
from typing import Any

from langchain_core.messages import AIMessage, BaseMessage, HumanMessage, convert_to_messages
from langchain_core.prompt_values import PromptValue

from carnot_guard.langchain import messages
from carnot_guard.langchain.guard import Guard
from carnot_guard.langchain.messages import Report
from carnot_guard.langchain.witness import ModelCall
from carnot_guard.policy.errors import VerificationError


def judge_once(guard: Guard, call: ModelCall) -> Report | None:
    """The report on a finished call, or None if it ended in a tool call. Raises if the policy refuses the answer."""
    answer = messages.answer_in(call.reply or "", structured=call.structured)
    if answer is None:
        return None
    scored = guard.scorer.score(messages.original_request(call.request), answer)
    guard.scorer.record(scored, call)
    report = messages.report_of(scored.verification, [call.reply])
    if guard.policy.decide([scored.verification], can_ask_again=False).step == "refuse":
        reply = call.reply if isinstance(call.reply, BaseMessage) else AIMessage(answer)
        raise VerificationError(scored.verification, messages.with_report(reply, report), 1)
    return report


def call_in(value: Any) -> ModelCall | None:
    """The exchange in a prompt and response pair, or in a conversation that ends in an AI message."""
    if isinstance(value, Mapping) and "prompt" in value and isinstance(value.get("response"), str | BaseMessage):
        request = as_messages(value["prompt"])
        return ModelCall(request, reply=value["response"]) if request else None
    conversation = as_messages(value)
    if len(conversation) > 1 and isinstance(conversation[-1], AIMessage):
        return ModelCall(conversation[:-1], reply=conversation[-1])
    return None


def call_between(input: Any, output: Any) -> ModelCall:
    """The exchange of a runnable that called no LangChain model: a cached answer, or a provider's own client."""
    if isinstance(input, Mapping) and len(input) == 1:
        (input,) = input.values()
    reply = output if isinstance(output, str | BaseMessage) else None
    return call_in(output) or ModelCall(as_messages(input), reply=reply)


def as_messages(value: Any) -> list[BaseMessage]:
    """A prompt in any of LangChain's shapes, and no messages for anything else."""
    if isinstance(value, Mapping):
        value = value.get("messages")
    if isinstance(value, str):
        return [HumanMessage(value)]
    if isinstance(value, BaseMessage):
        return [value]
    try:
        return convert_to_messages(value) if isinstance(value, list | tuple | PromptValue) else []
    except (ValueError, NotImplementedError):  # a list of something else
        return []
