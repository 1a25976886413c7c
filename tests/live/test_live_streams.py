"""Streams from a small real model: how soon text comes, and how a retry goes on from it."""

import random
import re
from statistics import median
from time import perf_counter

import pytest
from langchain_core.callbacks import BaseCallbackHandler

from carnot_guard import CarnotVerifier, VerificationError

ITEMS = ["chairs", "tickets", "lamps", "licences", "tyres"]


def orders(count, seed):
    """Each asks for a greeting and then a product, after one example, since so small a model needs it."""
    rng = random.Random(seed)
    for _ in range(count):
        item, number, price = rng.choice(ITEMS), rng.randrange(23, 99), rng.randrange(112, 989)
        prompt = [
            ("user", "Write a note to confirm an order of 3 desks at $20 each."),
            (
                "ai",
                "Thank you for your order. Your desks are on their way. The cost is 3 x $20 = $60. Have a nice day!",
            ),
            ("user", f"Write a note to confirm an order of {number} {item} at ${price} each."),
        ]
        yield prompt, number, price


def figures(text):
    return {float(figure.replace(",", "")) for figure in re.findall(r"\d+(?:,\d{3})*(?:\.\d+)?", text)}


class Timed(BaseCallbackHandler):
    """One guarded stream. As a handler it hears the model too, so one call is timed with and without the guard."""

    def __init__(self, chain, prompt):
        self.written, self.shown, self.ended = [], [], []
        self.text, self.is_withheld, self._started = "", False, perf_counter()
        try:
            for chunk in chain.stream(prompt, {"callbacks": [self]}):
                self._note(self.shown, chunk.text)
                self.text += chunk.text
        except VerificationError:
            self.is_withheld = True

    def on_llm_new_token(self, token, **details):
        self._note(self.written, token)

    def on_llm_end(self, response, **details):
        self._note(self.ended, "end")

    def _note(self, times, text):
        if text.strip():
            times.append(perf_counter() - self._started)


@pytest.fixture(scope="module")
def chain(llm):
    chain = llm | CarnotVerifier(on_fail="retry")
    chain.invoke("Say hello.")  # loads the guard's models
    return chain


@pytest.fixture(scope="module")
def confirmations(chain):
    return [(Timed(chain, prompt), number, price) for prompt, number, price in orders(15, seed=0)]


def test_a_streamed_retry_ends_right_or_is_withheld(confirmations, capsys):
    ends_right = []
    for stream, number, price in confirmations:
        assert figures(stream.text) <= {number, price, number * price}, stream.text
        if len(stream.ended) > 1 and stream.shown and stream.shown[0] < stream.ended[0]:
            ends_right.append(number * price in figures(stream.text) and not stream.is_withheld)
            assert stream.text.count("Thank you") <= 1, stream.text
    with capsys.disabled():
        print(f"\nRetries after text had gone out: {sum(ends_right)} right of {len(ends_right)}.")
    assert sum(ends_right) > len(ends_right) / 2


def test_text_comes_before_the_answer_is_finished(chain, confirmations, capsys):
    guests = ("colleague", "customer", "pupil", "guest", "neighbour")
    welcomes = [Timed(chain, f"Write a short note to welcome a new {guest}.") for guest in guests]
    for kind, streams in {"welcomes": welcomes, "orders": [stream for stream, *_ in confirmations]}.items():
        bare, guarded, whole = (
            median(getattr(each, at)[0] for each in streams) for at in ("written", "shown", "ended")
        )
        with capsys.disabled():
            print(f"\nFirst text of {kind}: {bare:.2f} s unguarded, {guarded:.2f} s guarded. All of it: {whole:.2f} s.")
        assert guarded < whole
