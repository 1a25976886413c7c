"""A streaming chat endpoint. Text goes out as soon as its figures are checked.

Needs `pip install fastapi httpx`. To serve it: `uvicorn examples.streaming_chat:app`.
"""

from fastapi import FastAPI
from fastapi.responses import StreamingResponse
from langchain_core.output_parsers import StrOutputParser
from pydantic import BaseModel

from carnot_guard import CarnotVerifier
from carnot_guard.langchain.scripted import ScriptedChatModel

llm = ScriptedChatModel(replies=["The answer is 1326.", "The answer is 1316."])
# Once a stream has begun there is no status code to fail with, so a refusal is said in the stream.
chain = llm | StrOutputParser() | CarnotVerifier(fallback="Sorry, I could not work that out reliably.")
app = FastAPI()


class Question(BaseModel):
    text: str


@app.post("/chat")
async def chat(question: Question) -> StreamingResponse:
    return StreamingResponse(chain.astream(question.text), media_type="text/plain")


if __name__ == "__main__":
    from fastapi.testclient import TestClient

    for text in ["What is 47 * 28?", "What is 47 * 29?"]:
        print(TestClient(app).post("/chat", json={"text": text}).text)
