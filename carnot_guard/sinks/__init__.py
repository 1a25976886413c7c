"""Where verdicts go. A sink is any callable that takes one `Record`."""

from carnot_guard.sinks.delivery import Sink, deliver, is_heard
from carnot_guard.sinks.jsonl import JsonlSink
from carnot_guard.sinks.langsmith import LangSmithSink
from carnot_guard.sinks.opentelemetry import OpenTelemetrySink
from carnot_guard.sinks.record import Details, Record

__all__ = ["Details", "JsonlSink", "LangSmithSink", "OpenTelemetrySink", "Record", "Sink", "deliver", "is_heard"]
