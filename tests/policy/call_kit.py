"""A driver for `GuardedCall`, and an examiner whose every judgement is plain to see."""

import itertools
import re
from types import SimpleNamespace

from carnot_guard.conversation import read_conversation
from carnot_guard.modes import BLOCKING, finish
from carnot_guard.policy.call import GuardedCall
from carnot_guard.policy.held import Held
from carnot_guard.policy.settings import Settings
from carnot_guard.policy.steps import GiveUp, Resample, Retry
from carnot_guard.results import Check, Correction, Fix, TracedFigure, Verification


class ToyExaminer:
    """Checks `a * b = c`. Another number is quoted if the question has it, and doubted if it is 777."""

    def __init__(self, prompt, traced):
        self.conversation, self.traced = read_conversation(prompt), traced
        self.domain = "arithmetic" if "?" in self.conversation.question else "other"

    def checks(self, text):
        for found in re.finditer(r"((\d+) \* (\d+))\s+=\s+(\d+)", text):
            true = str(int(found[2]) * int(found[3]))
            yield Check(ok=true == found[4], claim=found[1], stated=found[4], expected=true, span=found.span(4))

    def figures(self, text):
        results = {check.span: check.ok for check in self.checks(text)}
        known = {check.stated for check in self.checks(text) if check.ok}
        known.update(re.findall(r"\d+", self.conversation.question))
        for found in re.finditer(r"\d++(?! \*)(?!\s+=)", text):
            status = {True: "computed", False: "false"}.get(results.get(found.span()))
            status = status or ("quoted" if found[0] in known else "untraced")
            yield TracedFigure(stated=found[0], span=found.span(), status=status)

    def trace(self, text):
        self.traced.append(text)
        return tuple(self.figures(text))

    def verify(self, text):
        checks, figures = tuple(self.checks(text)), tuple(self.figures(text))
        doubted = tuple(figure for figure in figures if figure.stated == "777")
        verdict = "suspect" if doubted or "Probably" in text else "plausible" if checks else "unchecked"
        verdict = verdict if all(check.ok for check in checks) else "refuted"
        return Verification(
            verdict=verdict, domain=self.domain, reason="", checks=checks, figures=figures, doubted=doubted
        )

    def correct(self, text):
        false = {check.stated: check for check in self.checks(text) if not check.ok}
        fixes = [
            Fix(stated=c.stated, corrected=c.expected, span=f.span(), claim=c.claim if c.span == f.span() else None)
            for f in re.finditer(r"\d+", text)
            if (c := false.get(f[0]))
        ]
        near = all(abs(int(fix.stated) / int(fix.corrected) - 1) <= 0.005 for fix in fixes)
        return Correction(fixes=tuple(fixes), text=edited(text, fixes), near=near)


def edited(text, fixes):
    for fix in reversed(fixes):
        text = text[: fix.span[0]] + fix.corrected + text[fix.span[1] :]
    return text


def chunks_of(text, size):
    """`size` is a length, or a `random.Random` that picks the cuts."""
    if isinstance(size, int):
        return [text[start : start + size] for start in range(0, len(text), size)]
    cuts = [0, *sorted(size.sample(range(1, len(text)), len(text) // 4)), len(text)]
    return [text[start:end] for start, end in itertools.pairwise(cuts)]


def play(prompt, *replies, size=None, real=False, **options):
    """Plays the replies, the last one for ever. A reply is text, or text and the arguments of a tool call."""
    seen = SimpleNamespace(early="", notes=[], records=[], traced=[])
    settings = Settings(sinks=[seen.records.append], **options)
    if not real:
        settings.scorer.judge.read = lambda prompt: ToyExaminer(prompt, seen.traced)
    call, attempts = GuardedCall(settings, prompt), []
    for reply in itertools.chain(replies, itertools.repeat(replies[-1])):
        text, tool_calls = (reply, None) if isinstance(reply, str) else reply
        if size:
            gate = call.stream()
            attempts.append(held := Held(gate))
            for chunk in chunks_of(text, size):
                if held.add(chunk, chunk):
                    finish(gate.advance(BLOCKING))
                released = gate.take()
                assert released == joined(held.take())
                seen.early += released
        step = call.finish(text, tool_calls=tool_calls, usage={"tokens": 10, "tier": "free"})
        if isinstance(step, Retry):
            seen.notes.append(step.note)
        elif not isinstance(step, Resample):
            break
    seen.step, seen.call = step, call
    seen.text = None if isinstance(step, GiveUp) else step.text
    if size and seen.text is not None:
        assert seen.early + joined(attempts[step.attempt].rest(step.edits)) == seen.early + step.rest == step.text
    return seen


def joined(parts):
    return "".join(part.piece if part.text is None else part.text for part in parts)
