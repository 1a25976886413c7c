"""Links the figures of a rewritten expression to the parts of the one before: the 12 of 3 × 4 + 2 = 12 + 2."""

from carnot_guard.arithmetic.evaluate import value_of
from carnot_guard.arithmetic.tree import Node, figures_in, partial_results, with_figure
from carnot_guard.arithmetic.values import Value, middle
from carnot_guard.judging.judgement import Judgement, Status
from carnot_guard.judging.tolerance import shows
from carnot_guard.limits import Budget
from carnot_guard.reading.figure import Figure

_MOST_FIGURES = 40


def parts_behind(judgement: Judgement, budget: Budget) -> tuple[list[tuple[Figure, Node]], tuple[Figure, Node] | None]:
    """The part that each stated figure is the value of, and for a false step the one figure that has it wrong."""
    assert judgement.version
    expression, stated, _ = judgement.version
    figures = [figure for figure in figures_in(stated) if figure.text]
    if len(figures) + len(figures_in(expression)) > _MOST_FIGURES:
        return [], None
    parts = [(part, value) for part in partial_results(expression) if (value := value_of(part, budget)) is not None]
    links = [(figure, _part_shown(figure, parts)) for figure in figures]
    found = [(figure, part) for figure, part in links if part is not None]
    strays = [figure for figure, part in links if part is None] or figures
    if judgement.status is Status.FALSE:
        for stray in strays:
            for part, value in parts:
                if value_of(with_figure(stated, stray, Figure(middle(value))), budget) == judgement.expected:
                    return [link for link in found if link[0] is not stray], (stray, part)
    return found, None


def _part_shown(figure: Figure, parts: list[tuple[Node, Value]]) -> Node | None:
    exact = next((part for part, value in parts if value in (figure.value, -figure.value)), None)
    return exact or next((part for part, value in parts if figure.places and shows(figure, value)), None)
