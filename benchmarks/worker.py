"""Runs inside one contender's environment: `worker.py WORK` reads batches of answers and writes their times in ms.

Every import is local, as each environment holds only its own contender.
"""

import json
import sys
import time
from collections.abc import Callable
from functools import partial
from itertools import cycle
from typing import Any

Work = Callable[[str, str], float]
"""From a prompt and a response to the milliseconds that they cost."""


def timed(call: Callable[..., object], *arguments: object) -> float:
    """The lesser of two clocks: other processes inflate elapsed time, and parallel threads inflate CPU time."""
    cpu, elapsed = time.process_time(), time.perf_counter()
    call(*arguments)
    return 1000 * min(time.perf_counter() - elapsed, time.process_time() - cpu)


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


def our_chunk(on_fail: Any) -> Work:
    """The check at the end is shared among the chunks, which are of one character each."""
    from carnot_guard import CarnotVerifier

    def drained(model: Any) -> Callable[[str], object]:
        return lambda prompt: list(model.stream(prompt))

    stream = added(lambda model: (drained(model), drained(model | CarnotVerifier(on_fail=on_fail))))
    return lambda prompt, response: stream(prompt, response) / len(response)


def carnot_verify() -> Work:
    from carnot.pipeline import VerifyRepairPipeline  # type: ignore[import-not-found]

    return partial(timed, VerifyRepairPipeline().verify)


def guardrails_chain() -> Work:
    from guardrails import Guard, settings  # type: ignore[import-not-found]
    from guardrails.validators import PassResult, Validator, register_validator  # type: ignore[import-not-found]

    if settings.rc.enable_metrics is not False:
        sys.exit("Guardrails AI did not read enable_metrics=false from its rc file, so it was not run.")
    settings.disable_tracing = True

    @register_validator(name="nothing", data_type="string")
    class Nothing(Validator):  # type: ignore[misc]
        def _validate(self, value: Any, metadata: Any) -> Any:
            return PassResult()

    return added_to_chain(Guard().use(Nothing()).to_runnable())


WORKS: dict[str, Callable[[], Work]] = {
    "verify": our_verify,
    "chain": our_chain,
    "callback": our_callback,
    "middleware": our_middleware,
    "held chunk": partial(our_chunk, "retry"),
    "passed chunk": partial(our_chunk, "flag"),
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
