"""The requests that the guard makes of its own accord."""

from collections.abc import Sequence

from langchain_core.messages import AIMessage, BaseMessage, HumanMessage

from carnot_guard.conversation import read_conversation
from carnot_guard.langchain.messages import with_metadata
from carnot_guard.policy.steps import Retry

_NOTE, _ASKED = "carnot_note", "carnot_asked"


def retry_request(original: Sequence[BaseMessage], retry: Retry, *, is_stored: bool) -> list[BaseMessage]:
    """The request, the failed answer and the note. The answer is plain text, as a tool call would need a result.

    If the conversation `is_stored` by the provider, it has the question and the answer already.
    """
    if is_stored:
        return [HumanMessage(retry.note, response_metadata={_ASKED: list(original)})]
    note = HumanMessage(retry.note, response_metadata={_NOTE: True})
    if prefill := read_conversation(original[-1:]).prefill:
        return [*original[:-1], AIMessage(prefill + retry.answer), note, original[-1]]
    return [*original, AIMessage(retry.answer), note]


def sample_request(original: Sequence[BaseMessage], number: int) -> list[BaseMessage]:
    """The same prompt for the provider, but a new key for LangChain's caches, which also read the metadata."""
    return [*original[:-1], *(with_metadata(last, {"carnot_sample": number}) for last in original[-1:])]


def original_request(request: Sequence[BaseMessage]) -> Sequence[BaseMessage]:
    """A request without the exchanges that guards have added to it."""
    while request:
        if _ASKED in request[-1].response_metadata:
            request = request[-1].response_metadata[_ASKED]
        elif _NOTE in request[-1].response_metadata:
            request = request[:-2]
        elif len(request) > 2 and _NOTE in request[-2].response_metadata:  # a prefill follows the note
            request = [*request[:-3], request[-1]]
        else:
            break
    return request
