"""Fuzzes the reader, `verify`, the trace and `fix`: `python tests/fuzz/fuzz_verify.py SECONDS [SEED]`.

It goes on after a finding, prints each shorter input of each kind, and exits with 1 if it found any.
"""

import logging
import random
import signal
import sys
import time
import traceback
from collections import Counter

from fuzz_inputs import odd_source, random_exchange
from fuzz_invariants import JUDGE, check_invariants

from carnot_guard.conversation import Conversation, Turn

PATIENCE_SECONDS = 5
SMALL, LARGE = 1_500, 15_000
GROWTH = 25
"""Ten times the text should cost ten times as much. Noise stays under this, and a quadratic step does not."""
NOTICEABLE_SECONDS = 0.1


class TooSlow(BaseException):
    """Not an `Exception`, so that nothing in the guard catches it."""


def give_up(*_):
    raise TooSlow


def growth(conversation, response, place, piece):
    """How many times dearer the exchange is with a piece repeated in one place to ten times the length."""

    def seconds(size):
        text = piece * (size // len(piece))
        exchange = {
            "response": (conversation, text + response),
            "question": (conversation._replace(question=text + conversation.question), response),
            "tool": (Conversation(conversation.question, after=(Turn("tool", text, "run_sql {}"),)), response),
        }[place]
        started = time.process_time()
        JUDGE.verify_or_raise(*exchange)
        return time.process_time() - started

    if (large := seconds(LARGE)) < NOTICEABLE_SECONDS:
        return 1
    small = max(seconds(SMALL), seconds(SMALL))
    return large / small if large < GROWTH * small else min(large, seconds(LARGE)) / small


def try_one(rng, counts):
    """The kind of finding and its input, if there is one."""
    case = random_exchange(rng)
    signal.setitimer(signal.ITIMER_VIRTUAL, PATIENCE_SECONDS)
    try:
        result, fixed = check_invariants(*case)
        counts.update([result.verdict] + ["fixed"] * (fixed not in (None, case[1])))
        if rng.random() < 0.02:
            text = rng.choice([case[1], case[0].question, odd_source(rng, case[1])]) + "\n"
            piece = text[rng.choice([0, rng.randrange(len(text))]) :][: rng.choice([3, 8, 20, 300])]
            case = *case, rng.choice(["response", "question", "tool"]), piece
            counts["grown"] += 1
            if (times := growth(*case)) > GROWTH:
                return f"ten times the {case[2]} costs {times:.0f} times as much", case
    except (Exception, TooSlow) as error:
        frame = [frame for frame in traceback.extract_tb(error.__traceback__) if frame.name != "give_up"][-1]
        return f"{type(error).__name__} at {frame.filename}:{frame.lineno}", case
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
    return None


def main(seconds, seed=None):
    logging.disable()
    signal.signal(signal.SIGVTALRM, give_up)
    rng, counts, shortest = random.Random(seed), Counter(), {}
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline:
        counts["inputs"] += 1
        if finding := try_one(rng, counts):
            kind, case = finding[0], ascii(finding[1])
            if kind not in shortest or len(case) < len(shortest[kind]):
                shortest[kind] = case
                print(f"{kind}\n    {case}", flush=True)
    print(f"{len(shortest)} kinds of finding in {time.process_time():.0f} s of CPU: {dict(counts)}")
    sys.exit(bool(shortest))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
