"""The page: no script, nothing fetched, and every logged string escaped."""

from jinja2 import Environment, PackageLoader, StrictUndefined

from carnot_guard.report import charts
from carnot_guard.report.excerpts import pieces, shorten
from carnot_guard.report.summary import Summary


def render(summary: Summary) -> str:
    environment = Environment(
        loader=PackageLoader(__package__ or "", "."),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters.update(count="{:,.0f}".format, percent=percent, shorten=shorten, size=_size)
    models, domains = charts.models(summary), charts.domains(summary)
    return environment.get_template("page.html").render(
        summary=summary,
        overall=charts.merged("all", domains),
        timeline=charts.timeline(summary),
        models=models,
        domains=domains,
        histogram=charts.histogram(summary),
        retries=summary.retries,
        outcomes=summary.retries.outcomes(),
        worst=[(entry, pieces(entry.get("response") or "", entry.get("checks"))) for entry in summary.worst.entries()],
    )


def percent(share: float) -> str:
    """Never 0% for a few failures, nor 100% for nearly all."""
    return "<0.1%" if 0 < share < 0.001 else ">99.9%" if 0.999 < share < 1 else f"{share:.1%}"


def _size(part: float, whole: float) -> str:
    return f"{100 * part / (whole or 1):.2f}%"
