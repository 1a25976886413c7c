"""Every rule, by name. Their order does not matter."""

from carnot_guard.claims.algebra.identities import REWRITING, identities
from carnot_guard.claims.algebra.steps import steps
from carnot_guard.claims.asked.agreeing import AGREES, agreements
from carnot_guard.claims.asked.answering import answers
from carnot_guard.claims.calculator_notes import calculator_notes
from carnot_guard.claims.calendar.clock_sums import clock_sums
from carnot_guard.claims.calendar.offsets import offsets
from carnot_guard.claims.calendar.spans import spans
from carnot_guard.claims.calendar.weekdays import weekdays
from carnot_guard.claims.calendar.zones import unix_times, zones
from carnot_guard.claims.column_method import column_method
from carnot_guard.claims.conclusions import conclusions
from carnot_guard.claims.deviations import SPREADS, deviations
from carnot_guard.claims.equations import equations
from carnot_guard.claims.ledgers.columns import derived_columns
from carnot_guard.claims.ledgers.counts import listed_counts, row_counts
from carnot_guard.claims.ledgers.extractions import extractions
from carnot_guard.claims.ledgers.rated_lines import NAMES_A_RATE, rated_lines
from carnot_guard.claims.ledgers.totals import MAY_HAVE_A_TOTAL, totals
from carnot_guard.claims.measures.conversions import stated_conversions
from carnot_guard.claims.measures.sourced import converted_sources
from carnot_guard.claims.measures.sums import measure_sums
from carnot_guard.claims.money.statements import loan_interest, money_formulas
from carnot_guard.claims.money.terms import TIME_WORDS
from carnot_guard.claims.names import REWRITES, named_values, rewritings
from carnot_guard.claims.remainders import remainders
from carnot_guard.claims.result_first import bracketed_working, factorisations
from carnot_guard.claims.rule import Rule
from carnot_guard.claims.sentences.changes import COMPARED, changes
from carnot_guard.claims.sentences.comparisons import COMPARES, FROM, comparisons, directions
from carnot_guard.claims.sentences.percent_forms import BASIS_POINTS, basis_points, decimal_percents
from carnot_guard.claims.sentences.relations import relations
from carnot_guard.claims.sentences.sums import SUMS_UP, told_sums
from carnot_guard.lexicon.calendar import WEEKDAYS, ZONES
from carnot_guard.lexicon.lists import words
from carnot_guard.reading.measures import TIME_UNITS, UNIT_WORDS

# fmt: off
RULES = (
    # The reply's own working
    Rule("equation", equations),
    Rule("named-value", named_values, words("=")),
    Rule("rewriting", rewritings, REWRITES),
    Rule("remainder", remainders, words("remainder r")),
    Rule("calculator-note", calculator_notes, words(">>")),
    Rule("bracketed-working", bracketed_working, words("("), least_numbers=3),
    Rule("factorisation", factorisations, words("="), least_numbers=3),
    Rule("conclusion", conclusions, words("="), least_numbers=4),
    Rule("column-method", column_method, least_numbers=3),

    # Sentences
    Rule("relation", relations, least_numbers=3),
    Rule("told-sum", told_sums, SUMS_UP, least_numbers=3),
    Rule("change", changes, COMPARED, least_numbers=3),
    Rule("direction", directions, FROM),
    Rule("comparison", comparisons, COMPARES),
    Rule("basis-points", basis_points, BASIS_POINTS),
    Rule("decimal-percent", decimal_percents, words("%")),

    # Tables, lists and records
    Rule("total", totals, MAY_HAVE_A_TOTAL, least_numbers=3),
    Rule("rated-line", rated_lines, NAMES_A_RATE, least_numbers=3),
    Rule("derived-column", derived_columns, words("| { _ <"), least_numbers=3),
    Rule("extraction", extractions, words("| { _"), least_numbers=3),
    Rule("listed-count", listed_counts, words(":"), least_numbers=1),
    Rule("row-count", row_counts, least_numbers=1),

    # Units, times and algebra
    Rule("conversion", stated_conversions, UNIT_WORDS, least_numbers=1),
    Rule("converted-source", converted_sources, UNIT_WORDS, least_numbers=1),
    Rule("measure-sum", measure_sums, UNIT_WORDS, least_numbers=3),
    Rule("time-between", spans, TIME_UNITS, is_arithmetic=False),
    Rule("time-after", offsets, TIME_UNITS, is_arithmetic=False),
    Rule("clock-sum", clock_sums, words("="), least_numbers=3, is_arithmetic=False),
    Rule("weekday", weekdays, frozenset(WEEKDAYS), least_numbers=1, is_arithmetic=False),
    Rule("time-zone", zones, frozenset(ZONES), is_arithmetic=False),
    Rule("unix-time", unix_times, frozenset(ZONES) | words("+ -"), is_arithmetic=False),
    Rule("identity", identities, words("=") | REWRITING, least_numbers=1),
    Rule("solution", steps, words("=")),

    # The question
    Rule("answer", answers, least_numbers=0),
    Rule("agreement", agreements, AGREES, least_numbers=0),
    Rule("money-formula", money_formulas, TIME_WORDS, least_numbers=4),
    Rule("loan-interest", loan_interest, words("interest")),
    Rule("deviation", deviations, SPREADS, least_numbers=4),
)
# fmt: on
