"""A streaming chat endpoint. Prose streams as it comes; arithmetic waits until it is checked.

Needs `pip install fastapi httpx`. To serve it: `uvicorn examples.streaming_chat:app`.
"""

from collections.abc import AsyncIterator

from fastapi import FastAPI
from fastapi.responses import StreamingResponse
from langchain_core.output_parsers import StrOutputParser
from pydantic import BaseModel

from carnot_guard import CarnotVerifier, VerificationError
from carnot_guard.langchain.scripted import ScriptedChatModel

llm = ScriptedChatModel(replies=["The answer is 1326.", "The answer is 1316."])
chain = llm | StrOutputParser() | CarnotVerifier()
app = FastAPI()


class Question(BaseModel):
    text: str


async def answer(question: str) -> AsyncIterator[str]:
    try:
        async for text in chain.astream(question):
            yield text
    except VerificationError:  # the status line has gone out, so say it in the stream
        yield "Sorry, I could not work that out reliably."


@app.post("/chat")
async def chat(question: Question) -> StreamingResponse:
    return StreamingResponse(answer(question.text), media_type="text/plain")


if __name__ == "__main__":
    from fastapi.testclient import TestClient

    for text in ["What is 47 * 28?", "What is 47 * 29?"]:
        print(TestClient(app).post("/chat", json={"text": text}).text)
