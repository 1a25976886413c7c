"""Each way to guard a call, used as its own users would. All of them fill in a `Seen`."""

import json
from contextlib import aclosing

import anthropic
import openai
import provider_kit
from provider_kit import Tool

from carnot_guard import CarnotVerifier, Guard, VerificationError
from carnot_guard.clients import report_of
from carnot_guard.modes import AWAITING, BLOCKING


def openai_client(server, is_async=False, **options):
    kind = openai.AsyncOpenAI if is_async else openai.OpenAI
    return kind(**{"base_url": server.url, "api_key": "none", "max_retries": 0, **options})


def anthropic_client(server, is_async=False, **options):
    kind = anthropic.AsyncAnthropic if is_async else anthropic.Anthropic
    return kind(**{"base_url": server.root, "api_key": "none", "max_retries": 0, **options})


def user(prompt):
    return [{"role": "user", "content": prompt}]


async def read_stream(manager, mode, seen, text_of):
    """Reads an SDK's own stream helper, which checks that the events add up. Gives the helper, unless cut short."""
    stream = await mode.result(manager.__aenter__() if mode.is_async else manager.__enter__())
    try:
        async with aclosing(mode.pieces(aiter(stream) if mode.is_async else iter(stream))) as events:
            async for event in events:
                seen.text += text_of(event)
                seen.report = report_of(event) or seen.report
                if seen.has_had_enough:
                    return None
    finally:
        await mode.result(stream.close())
    return stream


def take_whole(seen, reply, text, streamed):
    if streamed:
        assert text == seen.text
    else:
        seen.text, seen.report = text, report_of(reply)


async def chat(server, options, prompt, seen, mode, streamed):
    completions = Guard(**options).wrap(openai_client(server, mode.is_async)).chat.completions
    if streamed:
        manager = completions.stream(model="m", messages=user(prompt))
        stream = await read_stream(manager, mode, seen, lambda e: e.delta if e.type == "content.delta" else "")
        reply = stream and await mode.result(stream.get_final_completion())
    else:
        reply = await mode.result(completions.create(model="m", messages=user(prompt)))
    if reply:
        message = reply.choices[0].message
        take_whole(seen, reply, message.content or "", streamed)
        seen.calls = [Tool(c.function.name, json.loads(c.function.arguments)) for c in message.tool_calls or ()]
        seen.output_tokens = reply.usage.completion_tokens


async def responses(server, options, prompt, seen, mode, streamed):
    endpoint = Guard(**options).wrap(openai_client(server, mode.is_async)).responses
    if streamed:
        manager, kind = endpoint.stream(model="m", input=prompt), "response.output_text.delta"
        stream = await read_stream(manager, mode, seen, lambda event: event.delta if event.type == kind else "")
        reply = stream and await mode.result(stream.get_final_response())
    else:
        reply = await mode.result(endpoint.create(model="m", input=prompt))
    if reply:
        take_whole(seen, reply, reply.output_text, streamed)
        seen.calls = [Tool(c.name, json.loads(c.arguments)) for c in reply.output if c.type == "function_call"]
        seen.output_tokens = reply.usage.output_tokens


async def messages(server, options, prompt, seen, mode, streamed):
    endpoint = Guard(**options).wrap(anthropic_client(server, mode.is_async)).messages
    request = {"model": "m", "max_tokens": 99, "messages": user(prompt)}
    if streamed:
        stream = await read_stream(endpoint.stream(**request), mode, seen, lambda e: e.text if e.type == "text" else "")
        reply = stream and await mode.result(stream.get_final_message())
    else:
        reply = await mode.result(endpoint.create(**request))
    if reply:
        take_whole(seen, reply, "".join(block.text for block in reply.content if block.type == "text"), streamed)
        seen.calls = [Tool(block.name, block.input) for block in reply.content if block.type == "tool_use"]
        seen.output_tokens = reply.usage.output_tokens


async def function(server, options, prompt, seen, mode, streamed):
    guard, create = Guard(**options), openai_client(server, mode.is_async).chat.completions.create

    def ask(messages):
        return create(model="m", messages=messages).choices[0].message.content

    async def ask_async(messages):
        return (await create(model="m", messages=messages)).choices[0].message.content

    def pieces(messages):
        with create(model="m", messages=messages, stream=True) as chunks:
            yield from (choice.delta.content for chunk in chunks for choice in chunk.choices)

    async def pieces_async(messages):
        async with await create(model="m", messages=messages, stream=True) as chunks:
            async for chunk in chunks:
                for choice in chunk.choices:
                    yield choice.delta.content

    if not streamed:
        outcome = await guard.arun(ask_async, prompt) if mode.is_async else guard.run(ask, prompt)
        seen.text, seen.report = outcome.text, outcome.report
        return
    stream = guard.astream(pieces_async, prompt) if mode.is_async else guard.stream(pieces, prompt)
    async with aclosing(mode.pieces(stream)) as texts:
        async for text in texts:
            seen.text += text
            if seen.has_had_enough:
                return
    assert stream.outcome.text == seen.text
    seen.report = stream.outcome.report


async def langchain(server, options, prompt, seen, mode, streamed):
    import httpx2

    # By default all models share one async client, whose connections belong to an earlier event loop.
    model = provider_kit.client("chat", server, http_async_client=httpx2.AsyncClient()) | CarnotVerifier(**options)
    if streamed:
        reply = None
        async with aclosing(mode.pieces(model.astream(prompt) if mode.is_async else model.stream(prompt))) as chunks:
            async for chunk in chunks:
                reply = chunk if reply is None else reply + chunk
                seen.text += chunk.text
                if seen.has_had_enough:
                    return
    else:
        reply = await model.ainvoke(prompt) if mode.is_async else model.invoke(prompt)
    seen.text, seen.report = reply.text, reply.response_metadata.get("carnot")
    seen.calls = [Tool(call["name"], call["args"]) for call in reply.tool_calls]


SDKS = [chat, responses, messages]
ADAPTERS = [function, *SDKS, langchain]
MODES = {"sync": BLOCKING, "async": AWAITING}


async def use(adapter, server, options, prompt, seen, mode, streamed):
    try:
        await adapter(server, options, prompt, seen, mode, streamed)
    except VerificationError:
        seen.error = "refused"
    except (openai.RateLimitError, anthropic.RateLimitError) as error:
        seen.error = error.status_code
