"""The wrapped OpenAI client on the small real model, beside the LangChain guard."""

from collections import Counter
from contextlib import suppress

import pytest
from openai import OpenAI
from test_live_model import is_right, products

from carnot_guard import CarnotVerifier, Guard, VerificationError


@pytest.fixture
def client(base_url):
    return OpenAI(base_url=base_url, api_key="none")


def asking(llm, system, question):
    messages = [{"role": "system", "content": system}, {"role": "user", "content": question}]
    return {"model": llm.model_name, "messages": messages, "temperature": 0, "max_tokens": 48}


def test_the_wrapped_client_is_right_as_often_as_the_langchain_guard(llm, client, capsys):
    create, chain, right = Guard().wrap(client).chat.completions.create, llm | CarnotVerifier(), Counter()
    ways = {
        "client": lambda request: create(**request).choices[0].message.content,
        "LangChain": lambda request: chain.invoke(request["messages"]).text,
    }
    for factors in products(50, seed=0):
        request = asking(llm, "Answer in one short sentence.", "What is {a} * {b}?".format(**factors))
        for name, answer in ways.items():
            with suppress(VerificationError):
                assert is_right(answer(request), **factors)
                right[name] += 1
    with capsys.disabled():
        print(f"\nRight of 50: {dict(right)}.")
    assert right["client"] >= right["LangChain"] > 25
