"""The wrapped OpenAI client on the small real model, beside the LangChain guard."""

import json
from collections import Counter
from contextlib import suppress

import httpx2
from langchain_openai import ChatOpenAI
from openai import OpenAI
from test_live_model import is_right, products

from carnot_guard import CarnotVerifier, Guard, VerificationError


class AskingOnce(httpx2.HTTPTransport):
    """At temperature 0 the same messages get the same reply, so the slow model is asked once for both guards."""

    def __init__(self):
        super().__init__()
        self.replies = {}

    def handle_request(self, request):
        key = json.dumps(json.loads(request.read())["messages"], sort_keys=True)
        if key not in self.replies:
            response = super().handle_request(request)
            self.replies[key] = response.status_code, json.loads(response.read())
        status, reply = self.replies[key]
        return httpx2.Response(status, json=reply)


def test_the_wrapped_client_is_right_as_often_as_the_langchain_guard(llm, base_url, capsys):
    transport, right = AskingOnce(), Counter()
    connection = {"base_url": base_url, "api_key": "none", "http_client": httpx2.Client(transport=transport)}
    options = {"model": llm.model_name, "temperature": 0, "max_tokens": 48}
    plain = OpenAI(**connection)
    guarded, chain = Guard().wrap(plain), ChatOpenAI(**connection, **options) | CarnotVerifier()

    def asking(client):
        return lambda messages: client.chat.completions.create(messages=messages, **options).choices[0].message.content

    ways = {"client": asking(guarded), "LangChain": lambda messages: chain.invoke(messages).text}
    for factors in products(50, seed=0):
        messages = [
            {"role": "system", "content": "Answer in one short sentence."},
            {"role": "user", "content": "What is {a} * {b}?".format(**factors)},
        ]
        right["unguarded"] += is_right(asking(plain)(messages), **factors)
        for name, answer in ways.items():
            with suppress(VerificationError):
                right[name if is_right(answer(messages), **factors) else "wrong"] += 1
    with capsys.disabled():
        print(f"\nRight of 50: {dict(right)}, in {len(transport.replies)} calls.")
    assert right["client"] >= right["LangChain"] > right["unguarded"] and not right["wrong"]
