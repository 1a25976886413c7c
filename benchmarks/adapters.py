"""The time that each adapter adds to one call: `python -m benchmarks.adapters [CALLS]`.

Each client calls the tests' mock provider on loopback, with and without the guard in turn. The table gives the
median difference in CPU time. With `CARNOT_GATEWAY` set to a `litellm` executable, it covers the proxy too,
by the wall clock.
"""

import os
import sys
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter, process_time

sys.path += [str(Path(__file__).parents[1] / "tests" / folder) for folder in ("langchain", "clients", "gateway")]

import provider_kit
from adapter_kit import anthropic_client, openai_client, user
from proxy_kit import proxy
from scenario_kit import provider, reset

from carnot_guard import CarnotVerifier, Guard

PROXY = "LiteLLM proxy"
PROMPT = user("Quote 46 seats at $32.50 a month, by the month and by the year.")
REPLY = (
    "Thank you for your interest in the team plan. Here is your quote.\n\n"
    "- Monthly: 46 × $32.50 = $1,495.00\n- Yearly: 12 × $1,495.00 = $17,940.00\n\n"
    "You can change the number of seats at any time, and we will adjust the next invoice. "
    "Let me know if you would like this as a formal offer."
)


def sdk(endpoint, client, **request):
    def call(client, streamed):
        reply = endpoint(client).create(model="m", stream=streamed, **request)
        return list(reply) if streamed else reply

    return partial(call, client), partial(call, Guard().wrap(client))


def function():
    guard, pieces = Guard(), provider_kit.tokens(REPLY)

    def guarded(streamed):
        return list(guard.stream(lambda _: pieces, PROMPT)) if streamed else guard.run(lambda _: REPLY, PROMPT)

    return (lambda streamed: None), guarded


def langchain(server):
    def call(model, streamed):
        return list(model.stream(PROMPT)) if streamed else model.invoke(PROMPT)

    model = provider_kit.client("chat", server)
    return partial(call, model), partial(call, model | CarnotVerifier())


def gateway(client):
    def call(guardrails, streamed):
        request = {"model": "gpt", "messages": PROMPT, "stream": streamed, "guardrails": guardrails}
        client.post("/v1/chat/completions", json=request).raise_for_status()

    return partial(call, []), partial(call, ["carnot"])


def added_milliseconds(plain, guarded, streamed, calls, clock):
    def seconds(call):
        started = clock()
        call(streamed)
        return clock() - started

    return 1000 * median(seconds(guarded) - seconds(plain) for _ in range(calls))


def main(calls=200):
    with provider() as server, ExitStack() as stack:
        adapters = {
            "Function": function(),
            "Chat Completions": sdk(lambda client: client.chat.completions, openai_client(server), messages=PROMPT),
            "Responses": sdk(lambda client: client.responses, openai_client(server), input=PROMPT),
            "Messages": sdk(lambda client: client.messages, anthropic_client(server), messages=PROMPT, max_tokens=99),
            "LangChain": langchain(server),
        }
        if "CARNOT_GATEWAY" in os.environ:
            folder = Path(stack.enter_context(TemporaryDirectory()))
            adapters[PROXY] = gateway(stack.enter_context(proxy(server, folder)))
        print(f"{len(REPLY)} characters in {len(provider_kit.tokens(REPLY))} chunks, {calls} calls\n")
        print("| Adapter | Whole reply | Whole stream |\n|---|---|---|")
        for name, pair in adapters.items():
            reset(server, REPLY)
            clock = perf_counter if name == PROXY else process_time  # the proxy is another process
            whole, streamed = (added_milliseconds(*pair, streamed, calls, clock) for streamed in (False, True))
            assert len(server.requests) <= 4 * calls, "the reply was retried"
            print(f"| {name} | {whole:.1f} ms | {streamed:.1f} ms |")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
