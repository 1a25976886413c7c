"""The OpenAI Agents SDK on a guarded client. It needs `OPENAI_API_KEY`, and `OPENAI_BASE_URL` for another server."""

import asyncio

from agents import Agent, OpenAIResponsesModel, Runner, function_tool
from openai import AsyncOpenAI

from carnot_guard import Guard


@function_tool
def seat_price(plan: str) -> str:
    """The monthly price of one seat."""
    return "$49"


client = Guard().wrap(AsyncOpenAI())
agent = Agent(name="Sales", model=OpenAIResponsesModel("gpt-4o-mini", client), tools=[seat_price])


async def main() -> None:
    run = Runner.run_streamed(agent, "How much do 3 seats on the team plan cost in total?")
    async for event in run.stream_events():
        if event.type == "raw_response_event" and event.data.type == "response.output_text.delta":
            print(event.data.delta, end="")
    print(f"\n{len(run.to_input_list())} messages in the history")


if __name__ == "__main__":
    asyncio.run(main())
