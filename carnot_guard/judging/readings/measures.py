"""Readings of a percent sign, a scale word or a unit."""

from collections.abc import Iterator
from fractions import Fraction

from carnot_guard.arithmetic.terms import built
from carnot_guard.arithmetic.tree import Fold, Node, with_figures
from carnot_guard.judging.judgement import Version
from carnot_guard.judging.trial import Trial
from carnot_guard.lexicon.numbers import POINTS_PER_WHOLE
from carnot_guard.lexicon.units import UNITS, size_of_unit, unit_of
from carnot_guard.reading.figure import Figure


def percent_as_label(trial: Trial) -> Iterator[Version]:
    """The sign only labels the figure and does not divide it, as in 0.35 × 100 = 35% and 100 - 40% = 60%."""
    left, right = trial.claim.expression, trial.claim.stated
    is_shown = any(figure.percent for figure in trial.stated)
    plain = [figure for figure in trial.operands if not figure.percent]
    is_plain_share = (
        trial.operators == ["/"] and len(plain) == 2 and plain[0].face < plain[1].face and not plain[0].places
    )
    if is_shown and (is_plain_share or not trial.claim.equation) and not trial.is_asked:
        return  # 18 / 50 is 36%, never 0.36%
    if is_shown and not is_plain_share:
        yield Version(left, without_percent(right))
    if len(plain) < len(trial.operands) and (trial.claim.equation or trial.is_asked):
        counts_points = any(word.startswith("percent") for figure in trial.operands for word in figure.unit)
        takes_a_share = bool(plain) and not trial.is_additive and "/" not in trial.operators
        if is_shown or counts_points or not takes_a_share or _is_hundredfold(trial):
            yield Version(without_percent(left), without_percent(right))


def _is_hundredfold(trial: Trial) -> bool:
    return not trial.is_asked and trial.operators == ["*"] and trial.operands[1].face == 100


def without_percent(node: Node) -> Node:
    return with_figures(node, lambda figure: figure._replace(percent=False))


def percent_left_unsaid(trial: Trial) -> Iterator[Version]:
    """The result is a percentage without its sign, as in 18 / 50 × 100% = 36."""
    result = trial.result
    if result and not result.percent:
        is_scaled = any(figure.percent and figure.face == 100 for figure in trial.operands)
        if is_scaled:
            yield Version(trial.claim.expression, result._replace(percent=True))
        if (
            trial.claim.equation
            and len(trial.operands) == 2
            and trial.operands[1].face == 100
            and trial.operands[0].percent
        ):
            yield Version(without_percent(trial.claim.expression), result)


def counted_in_points(trial: Trial) -> Iterator[Version]:
    """Figures are in percentage points or basis points, as in 42% - 40.5% = 150 bps and 4% + 25 bps = 4.25%."""
    if not any(map(_per_whole, trial.figures)) or not any(f.percent or _is_of_a_rate(f) for f in trial.figures):
        return
    left = with_figures(trial.claim.expression, _as_a_share)
    if trial.result:
        yield Version(Fold(left, [("*", Figure(_per_whole(trial.result) or 1))]), trial.result)
    else:
        yield Version(left, with_figures(trial.claim.stated, _as_a_share))


def _per_whole(figure: Figure) -> int:
    return POINTS_PER_WHOLE.get(figure.unit[0], 0) if figure.unit and not figure.percent else 0


def _is_of_a_rate(figure: Figure) -> bool:
    """Points with no other word may be those of a game."""
    return bool(_per_whole(figure)) and not figure.unit[0].startswith(("point", "pt"))


def _as_a_share(figure: Figure) -> Node:
    return Fold(figure, [("/", Figure(_per_whole(figure) or 1))])


def percent_of_the_rest(trial: Trial) -> Iterator[Version]:
    """A percentage is of what stands before it, as on a calculator: $245 + 18% = $289.10."""
    left, right = trial.claim.expression, trial.claim.stated
    if not isinstance(left, Fold) or not any(figure.percent for figure in trial.operands):
        return
    if trial.operators == ["+"] and all(figure.percent for figure in trial.operands):
        yield Version(built(lambda a, b: a + b + a * b, *trial.operands), right)
        yield Version(built(lambda a, b: a + b - a * b, *trial.operands), right)
        return
    yield Version(_compounded(left), right)
    if trial.is_additive and not _is_percent(left.head):  # 25 - 1 - 20% may also take its 20% of the 25
        steps = [(sign, Fold(part, [("*", left.head)]) if _is_percent(part) else part) for sign, part in left.steps]
        yield Version(Fold(left.head, steps), right)


def _is_percent(node: Node) -> bool:
    return isinstance(node, Figure) and node.percent


def _compounded(node: Node) -> Node:
    if not isinstance(node, Fold) or _is_percent(node.head) or (isinstance(node.head, Figure) and node.head.face == 1):
        return node
    steps: list[tuple[str, Node]] = [
        ("*", Fold(Figure(1), [(sign, part)])) if sign in "+-" and _is_percent(part) else (sign, _compounded(part))
        for sign, part in node.steps
    ]
    return Fold(_compounded(node.head), steps)


def shared_scale(trial: Trial) -> Iterator[Version]:
    """A scale word is said on one side only, as in 1.2 + 2.3 = 3.5 million."""
    left, right = trial.claim.expression, trial.claim.stated
    scales = {figure.scale for figure in trial.figures} - {1}
    is_bare_left, is_bare_right = (all(f.scale == 1 for f in side) for side in (trial.operands, trial.stated))
    if not scales or (trial.is_asked and is_bare_left and not any(f.unit or f.currency for f in trial.operands)):
        return
    if len(scales) == 1 or any(figure.face in (1000, 10**6) for figure in trial.operands):
        yield Version(_unscaled(left), _unscaled(right))
    for scale in (*scales, 10**3, 10**6) if is_bare_left or is_bare_right else ():
        yield Version(Fold(left, [("*" if is_bare_left else "/", Figure(scale))]), right)


def _unscaled(node: Node) -> Node:
    return with_figures(node, lambda figure: figure._replace(scale=1))


def converted_units(trial: Trial) -> Iterator[Version]:
    """Each figure is in its own unit, as in 2.4 kg + 750 g = 3.15 kg."""
    if len({unit for figure in trial.figures if (unit := unit_of(figure))}) < 2:
        return
    left = with_figures(trial.claim.expression, _in_base_unit)
    if trial.result:
        yield Version(Fold(left, [("/", Figure(size_of_unit(trial.result)))]), trial.result)
    else:
        yield Version(left, with_figures(trial.claim.stated, _in_base_unit))


def _in_base_unit(figure: Figure) -> Node:
    return Fold(figure, [("*", Figure(size_of_unit(figure)))])


def unit_left_unsaid(trial: Trial) -> Iterator[Version]:
    """One side is in a unit that only the other names, as in 3 × 20 = 1 hour and 4 × 50 = $2."""
    left, right = ({unit for figure in side if (unit := unit_of(figure))} for side in (trial.operands, trial.stated))
    stated = trial.value(trial.claim.stated)
    if trial.is_asked and not left:
        return
    # Hours × hours per day has two times in it, and may come out in either.
    for unit in left ^ right if left and right else left | right:
        factors = {other.size / unit.size for other in UNITS.values() if other.dimension == unit.dimension}
        for factor in {Fraction(1, 100), Fraction(100)} if unit.dimension == "money" else factors - {1}:
            factor = factor if unit in right else 1 / factor
            if 1 in (factor.numerator, factor.denominator) and trial.true * factor == stated:
                yield Version(Fold(trial.claim.expression, [("*", Figure(factor))]), trial.claim.stated)
