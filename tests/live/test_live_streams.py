"""Streams from a small real model: how soon text comes, and how a retry goes on from it."""

import random
import re
from statistics import median
from time import perf_counter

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


def seconds_to_first_text(runnable, prompt):
    started, first = perf_counter(), None
    for chunk in runnable.stream(prompt):  # to the end, or the server would still be busy during the next
        first = first or (chunk.text.strip() and perf_counter() - started)
    return first


def test_text_comes_before_the_answer_is_finished(llm, capsys):
    options = {"max_retries": 0, "fallback": "Withheld."}
    ways = {
        "unguarded": llm,
        "guarded": llm | CarnotVerifier(**options),
        "held": llm | CarnotVerifier(hold_streams=True, **options),
    }
    prose = [
        f"Write two sentences to welcome a new {who}." for who in ("colleague", "customer", "pupil", "guest", "cook")
    ]
    ways["guarded"].invoke("Hello.")  # loads the models
    for kind, prompts in {"prose": prose, "order": [prompt for prompt, *_ in orders(5, seed=1)]}.items():
        times = [[seconds_to_first_text(way, prompt) for way in ways.values()] for prompt in prompts]
        medians = dict(zip(ways, map(median, zip(*times, strict=True)), strict=True))
        with capsys.disabled():
            print(f"\nSeconds to first text, {kind}:", {way: round(time, 2) for way, time in medians.items()})
        assert medians["guarded"] < medians["held"]


def test_a_streamed_retry_ends_right_or_is_withheld(llm, capsys):
    chain, right, withheld = llm | CarnotVerifier(on_fail="retry", sinks=[(records := []).append]), [], []
    for prompt, number, price in orders(20, seed=0):
        shown, is_withheld = [], False
        try:
            for chunk in chain.stream(prompt):
                shown.append((chunk.text, len(records)))
        except VerificationError:
            is_withheld = True
        text = "".join(piece for piece, _ in shown)
        assert figures(text) <= {number, price, number * price}, text
        went_on = records[-1].attempts > 1 and shown and shown[0][1] == len(records) - records[-1].attempts
        if went_on:
            (right if number * price in figures(text) and not is_withheld else withheld).append(text)
    with capsys.disabled():
        print(f"\nRetries after text had gone out: {len(right)} right of {len(right) + len(withheld)}.")
        print(*map(repr, right + withheld), sep="\n")
    assert len(right) > len(withheld)
