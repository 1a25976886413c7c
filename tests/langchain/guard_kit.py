"""Models, questions and call modes that the LangChain tests share."""

import asyncio
from functools import reduce
from operator import add
from uuid import uuid4

from langchain_core.messages import AIMessage
from langchain_core.prompts import ChatPromptTemplate
from langchain_core.tools import tool
from pydantic import BaseModel, Field

from carnot_guard.langchain.scripted import ScriptedChatModel

SUM, RIGHT, WRONG, ALSO_WRONG = "What is 63 * 19?", "It is 1197.", "It is 1187.", "It is 1297."
EVASIVE = "I would rather not say."
TRIVIA, TRIVIA_ANSWER = "Who painted the Mona Lisa?", "Leonardo da Vinci painted it, in Florence."
LETTER = "Write a friendly letter inviting the neighbours to a picnic."
PROSE = "Hello neighbours,\nJoin us in the park.\nBring a blanket.\nSee you there.\n"
PROSE_WITH_SLIP = "Hello neighbours,\nJoin us in the park.\nWe have 14 * 3 = 52 buns.\nSee you there.\n"
PROSE_PUT_RIGHT = PROSE_WITH_SLIP.replace("52", "42")
QUOTE = "Quote 37 desks at $148.50, with and without a $200 delivery."
NEARLY = "Here is your quote.\n37 × $148.50 = $5,493.50.\nWith delivery, $5,493.50 + $200 = $5,693.50."
EXACTLY = NEARLY.replace("93.50", "94.50")
BIG_SUM, BIG_NEARLY, BIG_EXACTLY = "What is 847 * 293?", 248071, 248171
PROBLEM = "Ravi packs 9 crates of 14 pears, drops a third of them and sells half of the rest. How many are left?"
PROMPT = ChatPromptTemplate.from_messages([("system", "Keep it short."), ("human", "{question}")])
USAGE = {"input_tokens": 11, "output_tokens": 4, "total_tokens": 15}

NEVER_SUSPECT, ALWAYS_SUSPECT = {"threshold": 1e6}, {"threshold": -1e6}


class Model(ScriptedChatModel):
    """Adds what providers add (ids, usage, errors), and notes how it was called and how far it streamed."""

    replies: list
    options: list = Field(default_factory=list)
    progress: dict = Field(default_factory=lambda: {"chunks": 0, "closed": 0})

    def _reply_to(self, request):
        self.requests.append(request)
        reply = self.replies[min(len(self.requests), len(self.replies)) - 1]
        if isinstance(reply, Exception):
            raise reply
        reply = AIMessage(reply) if isinstance(reply, str) else reply
        return reply.model_copy(update={"id": f"reply-{len(self.requests)}", "usage_metadata": dict(USAGE)})

    def _generate(self, messages, stop=None, run_manager=None, **kwargs):
        self.options.append({"stop": stop, **kwargs})
        result = super()._generate(messages)
        result.generations[0].message.response_metadata = {"model_name": self.model_name}
        return result

    def _stream(self, messages, stop=None, run_manager=None, **kwargs):
        self.options.append({"stop": stop, **kwargs})
        try:
            for chunk in super()._stream(messages):
                self.progress["chunks"] += 1
                yield chunk
        finally:
            self.progress["closed"] += 1


class Product(BaseModel):
    """The result."""

    answer: int


@tool
def times(a: int, b: int) -> int:
    """Multiply."""
    return a * b


def model(*replies, **fields):
    return Model(replies=list(replies), **fields)


def tool_call(name, **args):
    return AIMessage("", tool_calls=[{"name": name, "args": args, "id": uuid4().hex}])


def report(message):
    return message.response_metadata["carnot"]


def whole(chunks):
    return reduce(add, chunks)


def collect(pieces, into=None):
    """Drains a sync or an async stream. `into` keeps what came before an error."""
    into = [] if into is None else into

    async def drain():
        async for piece in pieces:
            into.append(piece)

    if hasattr(pieces, "__aiter__"):
        asyncio.run(drain())
    else:
        for piece in pieces:
            into.append(piece)
    return into


async def _tokens(runnable, value):
    async for event in runnable.astream_events(value, version="v2"):
        if event["event"] == "on_chat_model_stream":
            yield event["data"]["chunk"]


STREAMS = {
    "stream": lambda runnable, value: runnable.stream(value),
    "astream": lambda runnable, value: runnable.astream(value),
    "astream_events": _tokens,
}
MODES = {
    "invoke": lambda runnable, value: runnable.invoke(value),
    "ainvoke": lambda runnable, value: asyncio.run(runnable.ainvoke(value)),
    "batch": lambda runnable, value: runnable.batch([value])[0],
    "abatch": lambda runnable, value: asyncio.run(runnable.abatch([value]))[0],
    **{name: lambda *call, start=start: whole(collect(start(*call))) for name, start in STREAMS.items()},
}
