"""Runs inside one contender's environment: `worker.py WORK` reads batches of answers and writes a result for each.

Every import is local, as each environment holds only its own contender.
"""

import json
import re
import sys
import time
from collections.abc import Callable, Iterator
from functools import partial
from itertools import cycle, pairwise
from statistics import mean
from typing import Any

Work = Callable[[str, str], float]
"""From a prompt and a response to the milliseconds that they cost."""

Checker = Callable[[Any, str, list[str]], tuple[float, bool]]
"""From a prompt, a response and the prompt's texts to the milliseconds, and whether it raises an alarm."""


def timed_result(call: Callable[..., Any], *arguments: object) -> tuple[float, Any]:
    """The lesser of two clocks: other processes inflate elapsed time, and parallel threads inflate CPU time."""
    cpu, elapsed = time.process_time(), time.perf_counter()
    result = call(*arguments)
    return 1000 * min(time.perf_counter() - elapsed, time.process_time() - cpu), result


def timed(call: Callable[..., object], *arguments: object) -> float:
    return timed_result(call, *arguments)[0]


def added(build: Callable[[Any], tuple[Callable[[str], object], Callable[[str], object]]]) -> Work:
    """What a guard adds. `build` makes a bare call and a guarded one of a model that replies at once."""
    from langchain_core.language_models import FakeListChatModel

    model = FakeListChatModel(responses=[""])
    bare, guarded = build(model)
    orders = cycle([(bare, guarded), (guarded, bare)])  # The second call finds the processor's caches warm.

    def work(prompt: str, response: str) -> float:
        model.responses[0] = response
        times = {call: timed(call, prompt) for call in next(orders)}
        return times[guarded] - times[bare]

    return work


def added_to_chain(step: object) -> Work:
    from langchain_core.prompts import ChatPromptTemplate

    prompt = ChatPromptTemplate.from_messages([("human", "{question}")])
    return added(lambda model: ((prompt | model).invoke, (prompt | model | step).invoke))


def our_verify() -> Work:
    from carnot_guard import verify

    return partial(timed, verify)


def our_fix() -> Work:
    from carnot_guard import fix

    return partial(timed, fix)


def our_chain() -> Work:
    from carnot_guard import CarnotVerifier

    return added_to_chain(CarnotVerifier())


def our_callback() -> Work:
    from carnot_guard import CarnotCallbackHandler

    config = {"callbacks": [CarnotCallbackHandler()]}
    return added(lambda model: (model.invoke, partial(model.invoke, config=config)))


def our_middleware() -> Work:
    from langchain.agents import create_agent

    from carnot_guard.middleware import CarnotMiddleware

    def agent(model: Any, *middleware: Any) -> Callable[[str], object]:
        graph = create_agent(model, tools=[], middleware=middleware)
        return lambda prompt: graph.invoke({"messages": [{"role": "user", "content": prompt}]})

    return added(lambda model: (agent(model), agent(model, CarnotMiddleware())))


def our_stream(summary: Callable[[list[float]], float]) -> Work:
    """The guard's time between one chunk and the next. The last chunk bears the verdict."""
    from carnot_guard import Guard

    guard = Guard()

    def work(prompt: str, response: str) -> float:
        chunks, moments = re.findall(r"\s*\S{1,6}|\s+", response), []

        def ask(_: object) -> Iterator[str]:
            for chunk in chunks:
                moments.append(time.process_time())
                yield chunk

        list(guard.stream(ask, prompt))
        return 1000 * summary([end - start for start, end in pairwise([*moments, time.process_time()])])

    return work


def our_checker() -> Checker:
    from carnot_guard import verify

    return lambda prompt, response, _: timed_result(lambda: verify(prompt, response).failed)


def corroborate_checker() -> Checker:
    """FG001 is its finding on numbers. The others are on dates and quotations, which we do not check."""
    from corroborate import check_answer

    def alarms(response: str, texts: list[str]) -> bool:
        return any(finding.code == "FG001" for finding in check_answer(texts[0], texts, response).findings)

    return lambda _, response, texts: timed_result(alarms, response, texts)


def figured_checker(time_reading: bool) -> Checker:
    """It takes tables and no text, so each text becomes one column of the numbers that its own reader finds."""
    from figured import extract_numbers, trace

    def columns(texts: list[str]) -> list[list[float]]:
        return [[figure.value for figure in extract_numbers(text)] for text in texts]

    def check(_: object, response: str, texts: list[str]) -> tuple[float, bool]:
        reading, results = timed_result(columns, texts)
        tracing, alarm = timed_result(lambda: not trace(response, results=results).ok)
        return tracing + reading * time_reading, alarm

    return check


def figured_monitor() -> Checker:
    """Its checker for agents takes text. Earlier replies go in as sources, so that it does not check them again."""
    from figured.agents import RunMonitor

    def alarms(response: str, texts: list[str]) -> bool:
        monitor = RunMonitor()
        for text in texts[1:]:
            monitor.tool_result("source", text)
        monitor.user(texts[0])
        return any(check.kind == "number" and check.status == "unsourced" for check in monitor.assistant(response))

    return lambda _, response, texts: timed_result(alarms, response, texts)


def factguard_checker() -> Checker:
    """It allows the numbers in `user_text`. It rejects every date outside a window, so only numbers count here."""
    from factguard import Facts, validate

    def alarms(response: str, texts: list[str]) -> bool:
        violations = validate(response, Facts(), user_text="\n".join(texts)).violations
        return any(violation.kind == "literal_number" for violation in violations)

    return lambda _, response, texts: timed_result(alarms, response, texts)


def carnot_verify() -> Work:
    from carnot.pipeline import VerifyRepairPipeline

    return partial(timed, VerifyRepairPipeline().verify)


def guardrails_chain() -> Work:
    from guardrails import Guard, settings
    from guardrails.validators import PassResult, Validator, register_validator

    if settings.rc.enable_metrics is not False:
        sys.exit("Guardrails AI did not read enable_metrics=false from its rc file, so it was not run.")
    settings.disable_tracing = True

    @register_validator(name="nothing", data_type="string")
    class Nothing(Validator):
        def _validate(self, value: Any, metadata: Any) -> Any:
            return PassResult()

    return added_to_chain(Guard().use(Nothing()).to_runnable())


WORKS: dict[str, Callable[[], Work | Checker]] = {
    "verify": our_verify,
    "chain": our_chain,
    "callback": our_callback,
    "middleware": our_middleware,
    "fix": our_fix,
    "mean chunk": partial(our_stream, mean),
    "dearest chunk": partial(our_stream, max),
    "checker": our_checker,
    "corroborate": corroborate_checker,
    "figured": partial(figured_checker, time_reading=True),
    "figured, given numbers": partial(figured_checker, time_reading=False),
    "figured monitor": figured_monitor,
    "factguard": factguard_checker,
    "carnot verify": carnot_verify,
    "guardrails chain": guardrails_chain,
}


def main() -> None:
    results, sys.stdout = sys.stdout, sys.stderr  # A contender may print.
    work = WORKS[sys.argv[1]]()
    for batch in sys.stdin:
        print(json.dumps([work(*answer) for answer in json.loads(batch)]), file=results, flush=True)


if __name__ == "__main__":
    main()
