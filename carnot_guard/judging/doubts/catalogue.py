"""Every doubt about a claim's sums."""

from collections.abc import Callable

from carnot_guard.claims.claim import Equation
from carnot_guard.judging.doubts import fragments, other_senses, stand_ins
from carnot_guard.judging.trial import Trial

_ABOUT_EQUATIONS: tuple[Callable[[Trial, Equation], bool], ...] = (
    fragments.ambiguous,
    fragments.cut_off_on_the_left,
    fragments.cut_off_on_the_right,
    fragments.term_in_words,
    fragments.rate_per_several,
    fragments.dash_after_a_label,
    fragments.restated_label,
    stand_ins.numbered_things,
    stand_ins.filled_in,
    stand_ins.share_of_something,
    stand_ins.variable_for_unit,
    stand_ins.things_for_amounts,
    stand_ins.things_valued,
    stand_ins.unit_defined,
    stand_ins.unknown_conversion,
    stand_ins.foreign_units,
    other_senses.date_or_code,
    other_senses.range_or_score,
    other_senses.described_in_words,
    other_senses.approximation_by_form,
    other_senses.slogan,
)


def doubt_about(trial: Trial) -> str:
    """The name of the first doubt that applies, if one does."""
    equation = trial.claim.equation
    for doubt in _ABOUT_EQUATIONS if equation else ():
        if equation and doubt(trial, equation):
            return doubt.__name__
    return "other_operator" if other_senses.other_operator(trial) else ""
