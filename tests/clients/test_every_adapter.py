"""The same scenarios give the same results through every adapter, on the real SDKs."""

import asyncio

import pytest
from adapter_kit import ADAPTERS, MODES, SDKS, function, use
from scenario_kit import ENDLESS, MEMO, SCENARIOS, Seen, assert_as_expected, reset

from carnot_guard.modes import finish

adapters = pytest.mark.parametrize("adapter", ADAPTERS, ids=lambda adapter: adapter.__name__)
modes = pytest.mark.parametrize("mode", MODES.values(), ids=MODES)


def run(coroutine, mode):
    return asyncio.run(coroutine) if mode.is_async else finish(coroutine)


@modes
@pytest.mark.parametrize("streamed", [False, True], ids=["whole", "streamed"])
@pytest.mark.parametrize(
    ("adapter", "name"),
    # A function gives only text, so it has no tool turns.
    [(adapter, name) for adapter in ADAPTERS for name in SCENARIOS if adapter is not function or "tool" not in name],
    ids=lambda value: getattr(value, "__name__", value),
)
def test_scenario(server, adapter, name, streamed, mode):
    scenario, seen, records = SCENARIOS[name], Seen(), []
    reset(server, *scenario.replies)
    options = {**scenario.options, "sinks": [records.append]}
    run(use(adapter, server, options, scenario.prompt, seen, mode, streamed), mode)
    assert_as_expected(scenario, seen.result(), server, streamed=streamed)
    if seen.report:
        assert seen.report["attempts"] == len(records) == scenario.requests
    if adapter in SDKS and not seen.error:
        assert seen.output_tokens == 4 * scenario.requests


@modes
@adapters
def test_text_comes_before_the_model_ends_and_a_cancelled_stream_hangs_up(server, adapter, mode):
    seen = Seen(stop_at_first_text=True)
    reset(server, ENDLESS, stalls=True)

    async def read_and_wait():
        await use(adapter, server, {}, MEMO, seen, mode, True)
        return await mode.off_loop(server.hung_up.wait, 10)

    assert run(read_and_wait(), mode)
    assert (seen.text[:3], len(server.requests)) == ("Dea", 1)
