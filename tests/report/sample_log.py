"""A month of generated production logs, for the browser test and for docs/report.png.

python tests/report/sample_log.py month.jsonl && carnot-guard report month.jsonl
"""

import math
import random
import sys
from datetime import UTC, datetime, timedelta
from pathlib import Path

from carnot_guard import Check, Verification
from carnot_guard.results import Origin, TracedFigure
from carnot_guard.sinks import Record

SLIP_RATES = {"sample-small": 0.1, "sample-medium": 0.05, "sample-tuned": 0.03, "sample-large": 0.012}
RULES = {"equation": 10, "total": 5, "change": 3, "answer": 1}
THRESHOLD = 0.6


def quote(rng, error=0):
    """A question, its answer, and the answer's figures. The last one is the total."""
    seats, price = rng.randint(23, 96), rng.randint(113, 249)
    prompt = f"We have {seats} seats at ${price} a year each. What will we pay?"
    total = f"{seats * price + error:,}"
    response = f"Yearly cost: {seats} × ${price} = ${total}\n\nShall I send a quote?"

    def placed(stated, text):
        return {"stated": stated, "span": (text.index(stated), text.index(stated) + len(stated))}

    figures = [
        TracedFigure(
            **placed(stated, response),
            status="quoted",
            source=Origin(document="question", label=label, **placed(stated, prompt)),
        )
        for stated, label in [(str(seats), "seats"), (str(price), "a year each")]
    ]
    status = "false" if error else "computed"
    figures.append(TracedFigure(**placed(total, response), status=status, formula=f"{seats} × {price}"))
    check = Check(
        **placed(total, response),
        ok=not error,
        claim=f"{seats} × {price}",
        expected=str(seats * price),
        corrected=f"{seats * price:,}" if error else None,
        near=0 < abs(error) <= seats * price * 0.005,
        rule=rng.choices(list(RULES), list(RULES.values()))[0],
    )
    return (prompt, response), figures, check


def judged(verdict, energy, reason="", **fields):
    score = 1 / (1 + math.exp(energy))
    return Verification(
        verdict=verdict, domain="arithmetic", reason=reason, energy=energy, score=score, threshold=THRESHOLD, **fields
    )


def answer(rng, slip_rate):
    slips = rng.random() < slip_rate
    text, figures, check = quote(rng, rng.choice([-1000, -10, 10, 200]) if slips else 0)
    if slips:
        return judged("refuted", 20, checks=[check], figures=figures), text
    if rng.random() < 0.4:
        return judged("verified", -20, checks=[check], figures=figures), None
    energy = rng.gauss(-1.0, 0.85)
    if energy < -0.3:
        return judged("plausible", energy, checks=[check], figures=figures), None
    figures[-1] = figures[-1].model_copy(update={"status": "untraced", "formula": None})
    if energy <= THRESHOLD:
        return judged("plausible", energy, figures=figures), None
    reason = f"Nothing is proved false, but {check.stated} has no source."
    return judged("suspect", energy, reason, figures=figures, doubted=figures[-1:]), text


def outcome_of(verification, attempt):
    if not verification.failed:
        return "passed"
    if verification.checks and verification.checks[0].near:
        return "fixed"
    return "refused" if attempt == 3 else None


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
            verification, text = answer(rng, SLIP_RATES[model] * bad_week if attempt == 1 else 0.3)
            usage = {"input_tokens": 300 * attempt, "output_tokens": 120, "model_ms": rng.uniform(600, 1800)}
            outcome = outcome_of(verification, attempt)
            policy = {"attempts": attempt, "kind": "first" if attempt == 1 else "retry", "outcome": outcome}
            yield Record.of(verification, text, run_id=f"{rng.getrandbits(32):08x}", **policy, **usage, **details)
            if outcome:
                break


def write(path, calls=40_000):
    Path(path).write_bytes(b"".join(record.to_line() for record in records(calls)))


if __name__ == "__main__":
    write(sys.argv[1])
