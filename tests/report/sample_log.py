"""A month of generated production logs, for the browser test and for docs/report.png.

python tests/report/sample_log.py month.jsonl && carnot-guard report month.jsonl
"""

import math
import random
import sys
from datetime import UTC, datetime, timedelta
from pathlib import Path

from carnot_guard import Check, Verification
from carnot_guard.sinks import Record

SLIP_RATES = {"sample-small": 0.1, "sample-medium": 0.05, "sample-tuned": 0.03, "sample-large": 0.012}
THRESHOLD = 0.6


def slip(rng):
    seats, price, months = rng.randint(23, 96), rng.randint(13, 49), rng.choice([6, 12, 18])
    monthly = seats * price + rng.choice([-100, -20, 10, 100])
    error = rng.choice([0, 0, -1000, 200])
    prompt = f"We have {seats} seats at ${price} a month each. What will we pay over {months} months?"
    response = (
        f"Monthly cost: {seats} × ${price} = ${monthly:,}\n"
        f"Over {months} months: ${monthly:,} × {months} = ${monthly * months + error:,}\n\nShall I send a quote?"
    )
    checks = []
    for left, right, stated in [(seats, price, monthly), (monthly, months, monthly * months + error)]:
        start = response.index(f"= ${stated:,}") + 3
        checks.append(
            Check(
                ok=stated == left * right,
                claim=f"{left} × {right}",
                stated=f"{stated:,}",
                expected=f"{left * right:,}",
                span=(start, start + len(f"{stated:,}")),
            )
        )
    reason = f"{seats} × {price} is {seats * price:,}, not {monthly:,}."
    return judged("refuted", 20, reason=reason, checks=checks), (prompt, response)


def judged(verdict, energy, reason="", **fields):
    score = 1 / (1 + math.exp(energy))
    return Verification(
        verdict=verdict, domain="arithmetic", reason=reason, energy=energy, score=score, threshold=THRESHOLD, **fields
    )


def answer(rng, slip_rate):
    if rng.random() < slip_rate:
        return slip(rng)
    if rng.random() < 0.4:
        return judged("verified", -20), None
    energy = rng.gauss(-1.0, 0.85)
    return judged("suspect" if energy > THRESHOLD else "plausible", energy), None


def records(calls):
    rng = random.Random(0)
    for call in range(calls):
        day, model = 30 * call / calls, rng.choice(list(SLIP_RATES))
        details = {"time": datetime(2026, 6, 1, tzinfo=UTC) + timedelta(day), "model": model, "call_id": str(call)}
        if rng.random() < 0.3:
            verdict, domain = rng.choice([("skipped", "factual"), ("unchecked", "other"), ("unchecked", "other")])
            yield Record(verdict=verdict, domain=domain, input_tokens=300, output_tokens=120, **details)
            continue
        for attempt in (1, 2, 3):
            bad_week = 2.2 if 16 <= day < 21 else 1
            verification, text = answer(rng, SLIP_RATES[model] * bad_week if attempt == 1 else 0.22)
            usage = {"input_tokens": 300 * attempt, "output_tokens": 120, "model_ms": rng.uniform(600, 1800)}
            yield Record.of(
                verification, text, attempts=attempt, run_id=f"{rng.getrandbits(32):08x}", **usage, **details
            )
            if not verification.failed:
                break


def write(path, calls=40_000):
    Path(path).write_bytes(b"".join(record.to_line() for record in records(calls)))


if __name__ == "__main__":
    write(sys.argv[1])
