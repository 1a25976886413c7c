import copy
import pickle
import sys

import pytest
from opentelemetry.sdk.logs import LoggerProvider
from opentelemetry.sdk.logs.export import InMemoryLogRecordExporter, SimpleLogRecordProcessor
from opentelemetry.sdk.metrics import MeterProvider
from opentelemetry.sdk.metrics.export import InMemoryMetricReader
from opentelemetry.sdk.trace import TracerProvider

from carnot_guard import verify
from carnot_guard.sinks import OpenTelemetrySink, deliver

WRONG = verify("What is 47 + 28?", "The answer is 76.")
RIGHT = verify("What is 47 + 28?", "The answer is 75.")
SKIPPED = verify("Who wrote Emma?", "Jane Austen.")


def connect(**options):
    events, metrics, logs = InMemoryLogRecordExporter(), InMemoryMetricReader(), LoggerProvider()
    logs.add_log_record_processor(SimpleLogRecordProcessor(events))
    return OpenTelemetrySink(logger_provider=logs, meter_provider=MeterProvider([metrics]), **options), events, metrics


@pytest.mark.parametrize("include_text", [False, True])
def test_the_evaluation_event(include_text):
    sink, events, _ = connect(include_text=include_text)
    with TracerProvider().get_tracer("app").start_as_current_span("chat") as span:
        deliver(WRONG, [copy.deepcopy(sink)], response_id="chatcmpl-1")
    [event] = [item.log_record for item in events.get_finished_logs()]
    assert (event.event_name, event.span_id) == ("gen_ai.evaluation.result", span.get_span_context().span_id)
    assert {name: value for name, value in event.attributes.items() if name.startswith("gen_ai")} == {
        "gen_ai.evaluation.name": "carnot_guard",
        "gen_ai.evaluation.score.value": WRONG.score,
        "gen_ai.evaluation.score.label": "refuted",
        "gen_ai.response.id": "chatcmpl-1",
        **({"gen_ai.evaluation.explanation": WRONG.reason} if include_text else {}),
    }


def test_the_counter_and_the_histogram():
    sink, _, reader = connect()
    for verification in (WRONG, WRONG, RIGHT, SKIPPED):
        deliver(verification, [sink], model="m")
    points = {
        metric.name: {point.attributes["gen_ai.evaluation.score.label"]: point for point in metric.data.data_points}
        for metric in reader.get_metrics_data().resource_metrics[0].scope_metrics[0].metrics
    }
    counts = {verdict: point.value for verdict, point in points["carnot_guard.verdicts"].items()}
    assert counts == {"refuted": 2, "verified": 1, "skipped": 1}
    buckets = {verdict: list(point.bucket_counts) for verdict, point in points["carnot_guard.score"].items()}
    assert buckets == {"refuted": [2] + [0] * 9, "verified": [0] * 9 + [1]}


def test_pickles_with_the_global_providers_only():
    assert pickle.loads(pickle.dumps(OpenTelemetrySink(include_text=True))).include_text
    with pytest.raises(TypeError, match="global providers"):
        pickle.dumps(connect()[0])


def test_a_missing_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "opentelemetry", None)
    with pytest.raises(ImportError, match=r"\[otel\]"):
        OpenTelemetrySink()
