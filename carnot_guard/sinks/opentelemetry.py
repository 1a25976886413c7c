"""Verdicts as OpenTelemetry's GenAI evaluation event, with two metrics."""

from functools import partial
from typing import TYPE_CHECKING, Any, Self

from carnot_guard.sinks.record import Record

if TYPE_CHECKING:
    from opentelemetry.logs import LoggerProvider
    from opentelemetry.metrics import MeterProvider

_NAME = "carnot_guard"


class OpenTelemetrySink:
    """Emits `gen_ai.evaluation.result` in the current span's context, and counts verdicts and scores.

    The global providers are used unless others are given.
    """

    def __init__(
        self,
        *,
        logger_provider: "LoggerProvider | None" = None,
        meter_provider: "MeterProvider | None" = None,
        include_text: bool = False,
    ) -> None:
        try:
            from opentelemetry import logs, metrics
        except ImportError as error:
            raise ImportError('OpenTelemetrySink needs the otel extra: pip install ".[otel]"') from error
        self.include_text = include_text
        self._global = logger_provider is None and meter_provider is None
        self._severities = {False: logs.SeverityNumber.INFO, True: logs.SeverityNumber.WARN}
        self._events = logs.get_logger(_NAME, logger_provider=logger_provider)
        meter = metrics.get_meter(_NAME, meter_provider=meter_provider)
        self._verdicts = meter.create_counter(f"{_NAME}.verdicts", "{answer}", "Answers judged, by verdict.")
        self._scores = meter.create_histogram(
            f"{_NAME}.score",
            "1",
            "The score of each scored answer.",
            # The default buckets suit milliseconds, and would hold every score in one.
            explicit_bucket_boundaries_advisory=[tenth / 10 for tenth in range(1, 10)],
        )

    def __call__(self, record: Record) -> None:
        dimensions = _present(
            {
                "gen_ai.evaluation.score.label": record.verdict,
                "gen_ai.response.model": record.model,
                f"{_NAME}.domain": record.domain,
            }
        )
        details = {
            "gen_ai.evaluation.name": _NAME,
            "gen_ai.evaluation.score.value": record.score,
            "gen_ai.evaluation.explanation": record.reason,
            "gen_ai.response.id": record.response_id,
            f"{_NAME}.energy": record.energy,
            f"{_NAME}.attempts": record.attempts,
            f"{_NAME}.run_id": record.run_id,
        }
        self._events.emit(
            event_name="gen_ai.evaluation.result",
            severity_number=self._severities[record.failed],
            attributes=dimensions | _present(details),
        )
        self._verdicts.add(1, dimensions)
        if record.score is not None:
            self._scores.record(record.score, dimensions)

    def __deepcopy__(self, memo: object) -> Self:
        return self  # A copied chain reports to the same providers.

    def __reduce__(self) -> tuple[Any, ...]:
        if not self._global:
            raise TypeError("an OpenTelemetrySink can be pickled only if it uses the global providers")
        return partial(type(self), include_text=self.include_text), ()


def _present(attributes: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in attributes.items() if value is not None}
