"""Every reading, and the claims that it applies to."""

from collections.abc import Callable, Iterator

from carnot_guard.judging.judgement import Version
from carnot_guard.judging.readings import measures, notation, wording
from carnot_guard.judging.trial import Trial

Reading = Callable[[Trial], Iterator[Version]]

LIKELY: tuple[Reading, ...] = (
    measures.percent_as_label,
    measures.percent_of_the_rest,
    measures.counted_in_points,
    measures.shared_scale,
    measures.converted_units,
    notation.other_decimal_mark,
    wording.sign_in_words,
)
"""Each may be what a false claim meant, so the true value is reported under the one that comes nearest."""

_FOR_ANY: tuple[Reading, ...] = (
    measures.percent_left_unsaid,
    measures.unit_left_unsaid,
    notation.spaced_numbers,
    notation.exclaimed_factorial,
    notation.other_convention,
    notation.stated_modulus,
    wording.announced_rounding,
)
# A question's calculation and a rule's own formula mean what they say.
_FOR_EQUATIONS: tuple[Reading, ...] = (
    notation.running_shorthand,
    notation.part_of_a_chain,
    notation.sign_in_doubt,
    notation.accountants_brackets,
    notation.rounded_on_the_way,
    notation.brackets_left_out,
    notation.stated_base,
    wording.ratio_as_change,
    wording.one_column,
    wording.other_period,
)


def readings_for(trial: Trial) -> tuple[Reading, ...]:
    return LIKELY + _FOR_ANY + (_FOR_EQUATIONS if trial.claim.equation else ())
