"""The page: one file, nothing fetched, every logged string escaped, and no script but its own."""

import base64
import hashlib
from collections.abc import Iterable
from importlib.resources import files
from typing import NamedTuple

from jinja2 import Environment, PackageLoader, StrictUndefined, Template
from markupsafe import Markup, escape
from pydantic import TypeAdapter, ValidationError

from carnot_guard.provenance import provenance
from carnot_guard.report import charts, sample, thresholds
from carnot_guard.report.answers import Answer, shorten
from carnot_guard.report.summary import Summary
from carnot_guard.sinks import Record

MAX_ANSWERS_BYTES = 8_000_000
MAX_ANSWER_BYTES = 500_000


class Listing(NamedTuple):
    articles: list[Markup]
    with_text: int
    unreadable: int


def render(summary: Summary) -> str:
    environment = _environment()
    script = (files(__package__ or "") / "templates" / "review.js").read_text("utf-8")
    domains = charts.domains(summary)
    return environment.get_template("page.html").render(
        summary=summary,
        overall=charts.merged("all", domains),
        undated=charts.Group("no date", summary.undated),
        timeline=charts.timeline(summary),
        models=charts.models(summary),
        rules=charts.rules(summary),
        domains=domains,
        scored=thresholds.scored(summary),
        endings=summary.calls.endings(),
        costs=summary.calls.costs(),
        listing=_listing(summary.failures.lines(), environment.get_template("answer.html")),
        limits=(sample.MAX_ANSWERS, MAX_ANSWERS_BYTES / 1e6),
        script=Markup(script),
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )


def _listing(lines: Iterable[bytes], template: Template) -> Listing:
    """As many answers as fit. It stops at the first that does not, since passing over long ones would be unfair."""
    parse = TypeAdapter(Record).validate_json
    articles, size, with_text, unreadable = [], 0, 0, 0
    for line in lines:
        try:
            answer = Answer.of(parse(line))
        except ValidationError:
            unreadable += 1
            continue
        article = template.render(answer=answer)
        if len(article.encode()) > MAX_ANSWER_BYTES:
            article = template.render(answer=answer.cut())
        size += len(article.encode())
        if size > MAX_ANSWERS_BYTES:
            break
        articles.append(Markup(article))
        with_text += answer.record.response is not None
    return Listing(articles, with_text, unreadable)


def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader(__package__ or ""),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters.update(
        count="{:,.0f}".format, percent=percent, shorten=shorten, size=_size, exact=_exact, provenance=provenance
    )
    environment.globals.update(axis_top=charts.axis_top, FEW=charts.FEW)
    return environment


def percent(share: float) -> str:
    """Never 0% for a few failures, nor 100% for nearly all."""
    return "<0.1%" if 0 < share < 0.001 else ">99.9%" if 0.999 < share < 1 else f"{share:.1%}"


def _size(part: float, whole: float) -> str:
    return f"{100 * part / (whole or 1):.2f}%"


def _exact(text: str) -> Markup:
    """Text that the script reads back for the download. A browser would turn a bare return into a newline."""
    return escape(text).replace("\r", Markup("&#13;"))
