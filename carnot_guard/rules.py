"""What a user's own rule is given, and what it gives back."""

from dataclasses import dataclass, field
from decimal import Decimal
from typing import NamedTuple

from carnot_guard.arithmetic.values import Exact, ratio, show
from carnot_guard.exchange import Exchange
from carnot_guard.judging.style import rounded_like, written_like
from carnot_guard.lazy import lazy
from carnot_guard.reading.figure import Figure
from carnot_guard.reading.figures import quantities_in, with_unit
from carnot_guard.results import Span
from carnot_guard.tracing.labels import Labels

Number = Decimal | int | float


@dataclass(frozen=True)
class Quantity:
    """A figure of the reply."""

    value: Decimal
    """With its scale word applied, so that 1.2 million is 1200000. A percentage is as written: 15 for 15%."""
    unit: str
    """Its currency, "%", or else the word after it. Letters are in lower case: "$", "usd", "seats"."""
    stated: str
    span: Span
    sentence: str
    labels: frozenset[str]
    """The words of its sentence or table row, and of the heading or lead-in above that, in lower case.

    A word that ends in s is there both with the s and without it.
    """
    _figure: Figure = field(repr=False, compare=False)

    def in_its_style(self, value: Number | str) -> str | None:
        """A number as it would be written in this one's place."""
        if isinstance(value, str):
            return None
        exact: Exact = ratio(*Decimal(str(value)).as_integer_ratio())
        return written_like(self._figure, *rounded_like(self._figure, ratio(exact, self._figure.scale)))


class Mistake(NamedTuple):
    """A figure that a rule proves wrong. It is reported as "{claim} is {expected}, not {stated}"."""

    figure: Quantity
    claim: str
    expected: Number | str
    """The right value, which `fix` can write in. Or words, such as "at most 4000", where there is no one value."""


class Reply:
    """A response, with the question that it answers."""

    def __init__(self, exchange: Exchange) -> None:
        self._exchange = exchange
        self.text = exchange.response
        self.question = exchange.question.conversation.question

    @lazy
    def figures(self) -> list[Quantity]:
        """Its quantities in order. Years, dates, ids and citation marks are left out."""
        labels = Labels(self._exchange)
        return [self._quantity(figure, labels) for figure in quantities_in(self._exchange.reply)]

    def _quantity(self, figure: Figure, labels: Labels) -> Quantity:
        text = self._exchange.reply
        first, stop = text.sentence(figure.first)
        unit = figure.currency or "%" * figure.percent or "".join(with_unit(text, figure)[0].unit[:1])
        sentence = self.text[text.start(first) : text.start(stop)].strip()
        value = Decimal(show(figure.face * figure.scale, 28))
        # The trace drops a closing s from every word, but a rule will look for "business" as it is written.
        stems = labels.of(figure)
        words = stems | ({f"{stem}s" for stem in stems} & self._exchange.vocabulary)
        return Quantity(value, unit, figure.written, figure.span, sentence, words, figure)
