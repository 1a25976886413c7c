"""A stand-in for a chat model, so that the demo, the docs and the examples run offline."""

import json
import re
from collections.abc import Iterator, Sequence
from typing import Any

from langchain_core.language_models import BaseChatModel, LanguageModelInput
from langchain_core.messages import AIMessage, AIMessageChunk, BaseMessage
from langchain_core.messages.tool import tool_call_chunk
from langchain_core.outputs import ChatGeneration, ChatGenerationChunk, ChatResult
from langchain_core.runnables import Runnable
from pydantic import Field


class ScriptedChatModel(BaseChatModel):
    """Not a language model: whatever it is asked, it plays `replies` in order and then repeats the last."""

    replies: list[str | AIMessage] = Field(min_length=1)
    model_name: str = "scripted"
    requests: list[list[BaseMessage]] = Field(default_factory=list)
    """What it has been asked so far."""

    @property
    def _llm_type(self) -> str:
        return "scripted"

    def bind_tools(self, tools: Sequence[Any], **kwargs: Any) -> Runnable[LanguageModelInput, AIMessage]:
        return self.bind(tools=tools, **kwargs)

    def _reply_to(self, request: list[BaseMessage]) -> AIMessage:
        self.requests.append(request)
        reply = self.replies[min(len(self.requests), len(self.replies)) - 1]
        return AIMessage(reply) if isinstance(reply, str) else reply.model_copy()

    def _generate(self, messages: Any, stop: Any = None, run_manager: Any = None, **kwargs: Any) -> ChatResult:
        return ChatResult(generations=[ChatGeneration(message=self._reply_to(messages))])

    def _stream(
        self, messages: Any, stop: Any = None, run_manager: Any = None, **kwargs: Any
    ) -> Iterator[ChatGenerationChunk]:
        reply = self._reply_to(messages)
        for token in re.findall(r"\s+|\S{1,3}", reply.text):  # like a tokenizer, it splits long numbers
            yield ChatGenerationChunk(message=AIMessageChunk(content=token, id=reply.id))
        calls = [
            tool_call_chunk(name=call["name"], args=json.dumps(call["args"]), id=call["id"], index=index)
            for index, call in enumerate(reply.tool_calls)
        ]
        end = AIMessageChunk(content="", id=reply.id, tool_call_chunks=calls, usage_metadata=reply.usage_metadata)
        yield ChatGenerationChunk(message=end)
