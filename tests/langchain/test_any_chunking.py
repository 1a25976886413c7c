"""However a reply is cut into chunks, a stream gives the text and the verdict that `invoke` gives."""

import random

import pytest
from guard_kit import MODES, report
from langchain_core.messages import AIMessage, AIMessageChunk
from langchain_core.outputs import ChatGenerationChunk

from carnot_guard import CarnotVerifier
from carnot_guard.langchain.scripted import ScriptedChatModel


class Cutting(ScriptedChatModel):
    seed: int

    def _stream(self, messages, stop=None, run_manager=None, **kwargs):
        rng, content = random.Random(self.seed), self._reply_to(messages).content
        for index, block in enumerate([{"text": content}] if isinstance(content, str) else content):
            text = block["text"]
            while text:
                size = rng.choice([1, 1, 2, 5, 13, 80])
                piece, text = text[:size], text[size:]
                piece = piece if isinstance(content, str) else [{"type": "text", "text": piece, "index": index}]
                yield ChatGenerationChunk(message=AIMessageChunk(piece))


def story(rng):
    """A question, a reply that is right, nearly right or far off, and the right reply."""
    seats, price, months = rng.randrange(23, 90), rng.randrange(41, 99), rng.randrange(3, 12)
    opening, joint = rng.choice(["Sure!", "Here is the quote you asked for."]), rng.choice([" ", "\n", "\n\n"])
    in_blocks = rng.random() < 0.4

    def reply(slip):
        monthly = seats * price + slip
        lines = [
            opening,
            f"Each month costs {seats} × ${price} = ${monthly:,}.",
            f"In all that is {months} × ${monthly:,} = ${months * monthly:,}.",
            "Thank you.",
        ]
        return AIMessage([{"type": "text", "text": line} for line in lines] if in_blocks else joint.join(lines))

    question = rng.choice(["Draft a quote for", "How much are"]) + f" {seats} seats at ${price} for {months} months?"
    return question, reply(rng.choice([0, 1, -2, 100, 300])), reply(0)


@pytest.mark.parametrize("on_fail", ["fix", "retry", "flag"])
@pytest.mark.parametrize("seed", range(40))
def test_a_stream_ends_as_invoke_does(seed, on_fail):
    question, first, right = story(random.Random(seed))

    def run(mode):
        reply = MODES[mode](Cutting(replies=[first, right], seed=seed) | CarnotVerifier(on_fail=on_fail), question)
        return reply.text, *(report(reply)[key] for key in ("verdict", "attempts", "fixes"))

    invoked = run("invoke")
    assert invoked[0] == (first if on_fail == "flag" else right).text
    assert run(["stream", "astream", "astream_events"][seed % 3]) == invoked
