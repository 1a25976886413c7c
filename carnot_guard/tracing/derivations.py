"""Accounts for a figure that is stated with no working, by a search that starts narrow and widens.

Each round uses up some of the chance that we allow for explaining a wrong figure by accident. So a short figure is
searched for only nearby, and a long one everywhere.
"""

from itertools import filterfalse
from typing import NamedTuple

from carnot_guard.arithmetic.tree import Fold, Node, figures_in, operators_in
from carnot_guard.arithmetic.values import size_of
from carnot_guard.exchange import Exchange
from carnot_guard.judging.likeness import likeness
from carnot_guard.lexicon.numbers import POINTS_PER_WHOLE
from carnot_guard.reading.figure import Figure
from carnot_guard.tracing.labels import Labels
from carnot_guard.tracing.operands import FEW, Operands, is_a_count
from carnot_guard.tracing.quotes import has_minor_units, minor_units_of, window_of
from carnot_guard.tracing.rounds import Ground, Rounds, is_in_points
from carnot_guard.tracing.search import Candidates, chance_among
from carnot_guard.tracing.traced import Misfit, Traced

_CHANCE = {Ground.NONE: 0.05, Ground.NAMED: 0.2, Ground.PLAIN: float("inf")}
_MOST_MISSES = 60


class Derivation(NamedTuple):
    expression: Node | None = None
    misfit: Misfit | None = None
    """None if the expression gives the figure. Otherwise it is the likeliest miss."""
    rivals: int = 0
    fits_by_chance: bool = False
    is_plain: bool = False


class Derivations:
    def __init__(self, exchange: Exchange, labels: Labels, reply: list[Traced]) -> None:
        self.exchange, self.labels, self.operands = exchange, labels, Operands(exchange.sources, reply)

    def of(self, place: int, least: Ground = Ground.NONE) -> Derivation:
        """How the figure at a place in the trace may have been made, on at least so much ground."""
        rounds = Rounds(place, self.operands, self.labels)
        figure = rounds.figure
        (low, high), factors = window_of(figure), self._factors(figure)
        if against := _against_its_direction(rounds, low, high, factors):
            return against
        spent, fits, miss = 0.0, False, Derivation()
        least_chance = chance_among(0, low, high)
        for work_out, ground in rounds:
            # Once some formula fits, a round that is too wide to count could only say so again.
            is_futile = fits and not ground and least_chance + spent > _CHANCE[ground]
            if ground < least or is_futile or not len((candidates := work_out()).values):
                continue
            self.exchange.budget.spend(30 + len(candidates.values) // 20)
            for factor in factors:
                hits, chance = candidates.match(low * factor, high * factor)
                is_narrow = chance + (0 if ground else spent) <= _CHANCE[ground]
                worth_building = hits if is_narrow or not fits else ()
                sensible = filterfalse(_adds_a_count_to_money, map(candidates.build, worth_building))
                found = next((each for each in sensible if not self._only_garbles(figure, each, ground)), None)
                if found and is_narrow:
                    return Derivation(found)
                fits |= found is not None
                spent += chance if is_narrow and not ground else 0
            if ground and miss.expression is None:
                miss = _nearest_miss(figure, candidates, factors)
                miss = miss._replace(is_plain=_is_plain(rounds, miss))
        return miss._replace(fits_by_chance=fits)

    def _factors(self, figure: Figure) -> list[float]:
        """What its value is multiplied by in the terms of its operands, which may be in thousands or in cents."""
        if is_in_points(figure) and not figure.percent and figure.text:
            return [1 / POINTS_PER_WHOLE[figure.text.words[figure.stop]]]
        if figure.scale > 1:
            return [1, 1 / figure.scale, 1000 / figure.scale]
        results = self.exchange.sources.results if has_minor_units(figure) else ()
        return [1, *{parts for result in results for parts in minor_units_of(result)}]

    def _only_garbles(self, figure: Figure, expression: Node, ground: Ground) -> bool:
        """A slip in copying a figure is always one small step from it, so such a step explains nothing.

        It is another matter where the words call for the step, and the reply or a short question shows the figure.
        And a rate of 1% or 10% rightly moves only the point.
        """
        face, places = size_of(figure.face), figure.places or 0
        operands = figures_in(expression)
        harmless = (None, "near", "scale") if any(each.percent for each in operands) else (None, "near")
        for operand in operands:
            is_shown = ground and (operand.text is self.exchange.reply or len(self.operands.given) <= FEW)
            is_like = likeness(face, places, size_of(operand.face)) not in harmless
            if is_like and not is_shown and min(len(operand.significant), len(figure.significant)) > 2:
                return True
        return False


def _adds_a_count_to_money(expression: Node) -> bool:
    if not isinstance(expression, Fold) or expression.steps[-1][0] not in "+-":
        return False
    terms = [expression.head, *(part for sign, part in expression.steps if sign in "+-")]
    has_money = any(figure.currency for figure in figures_in(expression))
    return has_money and any(isinstance(term, Figure) and is_a_count(term) for term in terms)


def _is_plain(rounds: Rounds, miss: Derivation) -> bool:
    """A quotient to three digits misses the one that its sentence's two quoted amounts give, or a whole column's."""
    figure = rounds.figure
    if miss.expression is None or miss.rivals or not figure.places or len(figure.significant) < 3:
        return False
    operands = [operand for operand in figures_in(miss.expression) if operand.text]
    quoted = [traced for traced in rounds.sentence if traced.status == "quoted" and not traced.figure.percent]
    is_quotient = "/" in operators_in(miss.expression) and len(quoted) == len(rounds.sentence)
    uses_them = {traced.size for traced in quoted} <= {operand.size for operand in operands}
    return is_quotient and uses_them and (len(quoted) == 2 or (len(quoted) == 1 and len(operands) > 3))


def _against_its_direction(rounds: Rounds, low: float, high: float, factors: list[float]) -> Derivation | None:
    """The figure has the size of a change in the row that it is about, but says "rose" for a fall."""
    if rounds.direction and len(rounds.figure.significant) > 1 and rounds.operands.sources.are_structured:
        sized = [made for made in rounds.changes() if any(low * f <= abs(made[0]) <= high * f for f in factors)]
        if sized and all(value * rounds.direction < 0 for value, _ in sized):
            return Derivation(sized[0][1](), "direction")
    return None


def _nearest_miss(figure: Figure, candidates: Candidates, factors: list[float]) -> Derivation:
    face, misses = size_of(figure.face), []
    for factor in factors:
        faces = candidates.values / (size_of(figure.scaled(1)) * factor)
        near = ((faces > face / 11) & (faces < face * 11)).nonzero()[0][:_MOST_MISSES]
        trues = faces[near].tolist()
        kinds = {true: likeness(face, figure.places or 0, true) for true in set(trues)}
        for at, true in zip(near.tolist(), trues, strict=True):
            if kind := kinds[true]:
                misses.append((kind == "near", round(abs(true - face), 6), at, kind))
    for *_, at, kind in sorted(misses)[:FEW]:
        if not _adds_a_count_to_money(expression := candidates.build(at)):
            return Derivation(expression, kind, len({gap for _, gap, _, other in misses if other == kind}) - 1)
    return Derivation()
