"""A Pydantic AI agent on a guarded client. It needs `OPENAI_API_KEY`, and `OPENAI_BASE_URL` for another server."""

import asyncio

from openai import AsyncOpenAI
from pydantic_ai import Agent
from pydantic_ai.models.openai import OpenAIChatModel
from pydantic_ai.providers.openai import OpenAIProvider

from carnot_guard import Guard

client = Guard().wrap(AsyncOpenAI())
agent = Agent(OpenAIChatModel("gpt-4o-mini", provider=OpenAIProvider(openai_client=client)))


@agent.tool_plain
def seat_price(plan: str) -> str:
    """The monthly price of one seat."""
    return "$49"


async def main() -> None:
    async with agent.run_stream("How much do 3 seats on the team plan cost in total?") as run:
        async for text in run.stream_text(delta=True):
            print(text, end="")
    print(f"\n{len(run.all_messages())} messages in the history")


if __name__ == "__main__":
    asyncio.run(main())
