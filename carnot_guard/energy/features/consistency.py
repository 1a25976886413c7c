"""Whether the working holds together: what the ledger leaves over, and where its operands and its answer come from."""

from carnot_guard.energy.algebra import has_slip, is_unsatisfied, solutions_in
from carnot_guard.energy.features.doubts import OBJECTIONS
from carnot_guard.energy.features.signs import Amounts, Sign
from carnot_guard.energy.flow import Flow
from carnot_guard.energy.leftovers import dead_ends, strays, unused_givens
from carnot_guard.judging.likeness import likeness
from carnot_guard.lexicon.lists import words
from carnot_guard.reading import kinds as k

_UNUSED = "the {unused} in the question is never used"
_TWIN = "the question has {twin} more often than the working uses it"
_DEAD_END = "the result {dead_end} leads nowhere"
_STRAY = "the {stray} comes from nowhere"
_UNPRODUCED = "no step produces the answer, {answer}"
_DEPARTS = "the answer, {answer}, is not the {last_result} that the working ends on"
_UNSHOWN = "a value is stated with no working that plainly leads to it"
_REUSED = "the {reused} is used more than once"

SIGNS = (
    Sign("ignored_givens", _UNUSED),
    Sign("quoted_givens", _UNUSED),
    Sign("incidental_givens", _UNUSED, (2,)),
    Sign("uses_few_givens", _UNUSED),
    Sign("moves_off_path", _DEAD_END, (1, 2)),
    Sign("strays", _STRAY),
    Sign("strays_beside_unknowns", _STRAY),
    Sign("constants_brought", "the working brings in numbers that the question does not give", (2,)),
    Sign("inferred_from_spent_values", _UNSHOWN),
    Sign("inferred_from_unstated_values", _UNSHOWN),
    Sign("answer_not_produced", _UNPRODUCED),
    Sign("answer_departs", _DEPARTS, least=2.6, anywhere=True),
    Sign("answer_not_solved_for", _UNPRODUCED),
    Sign("answer_only_inferred", "the last step is not shown"),
    Sign("applied_twice", _REUSED),
    Sign("step_undone", "one step undoes another"),
    Sign("gives_back_a_given", "a step only gives back a number in the question"),
    Sign("algebra_slips", "an equation does not follow from the one before it"),
    Sign("equation_unsatisfied", "the solution does not satisfy an earlier equation"),
    Sign("solution_is_not_whole", "an unknown does not come out whole", most=1.5),
    Sign("prose_misses_answer", _UNPRODUCED, most=1.6),
    Sign("prose_ignores_a_given", "a number in the question is never mentioned"),
    Sign("objections", "the response objects to its own result", (1, 2), most=0.8),
    Sign("nothing_left_over", anywhere=True, reassures=True),
    Sign("each_used_once", reassures=True),
)
KINDS_UNUSED = (
    Sign("twin_rate", _TWIN),
    Sign("unused_rate", _UNUSED),
    Sign("unused_money", _UNUSED),
    Sign("unused_spelled", _UNUSED),
    Sign("unused_percent", _UNUSED, least=1.3),
    Sign("unused_fraction", _UNUSED, anywhere=True),
    Sign("unused_factor", _UNUSED, anywhere=True),
)

_RATE_WORDS = words("each per every times more less fewer")
_UNDOING = frozenset({"/*", "*/", "+-", "-+", "mm"})
_CALCULATION = k.pattern("[NUMBER CLOSE WORD] [PLUS TIMES LETTER] [CURRENCY OPEN]{0,2} NUMBER")
_MOST_UNUSED = 2


def measure(flow: Flow, hedges: frozenset[str], amounts: Amounts) -> None:
    # Rounding up to whole boxes leaves a fraction unspent and calls for a "cannot", and is no fault.
    rounds_rightly = "rounded_as_needed" in amounts
    if hedges and not rounds_rightly:
        amounts["objections"] = len(hedges & OBJECTIONS)
    if not flow.shows_working:
        _measure_prose(flow, amounts)
        return
    has_unused, dead = _measure_givens(flow, amounts), dead_ends(flow)
    if dead and not rounds_rightly:
        amounts["moves_off_path"] = len([move for move in flow.written if move.result not in flow.feeds])
    if not (has_unused or dead or flow.strays):
        amounts["nothing_left_over"] = 1
        amounts["each_used_once"] = not flow.reused
    if flow.brought:
        amounts["constants_brought"] = len(set(flow.brought))
    if flow.reused:
        _measure_reuse(flow, amounts)
    if flow.algebra:
        _measure_algebra(flow, amounts)
    else:
        _measure_sources(flow, amounts)


def _measure_prose(flow: Flow, amounts: Amounts) -> None:
    # A calculation that is set out and left for the answer to finish, such as (30 × 8) + 70, may well give it.
    if flow.answer not in flow.makers and not _CALCULATION.search(flow.case.exchange.reply.kinds):
        amounts["prose_misses_answer"] = flow.answer not in flow.by_form
    amounts["prose_ignores_a_given"] = any(neglect == "ignored" for _, neglect in unused_givens(flow))


def _measure_givens(flow: Flow, amounts: Amounts) -> bool:
    if not (unused := unused_givens(flow)):
        return False
    plain = [given for given, neglect in unused if neglect in ("ignored", "quoted")]
    if len(plain) > _MOST_UNUSED:  # as when a question quotes a price list, so one sign stands for them all
        amounts["uses_few_givens"] = 1
        return True
    tokens = flow.case.exchange.question.text.words
    for given, neglect in unused:
        if neglect != "twin":
            amounts[f"{neglect}_givens"] = amounts.get(f"{neglect}_givens", 0) + 1
        if not _RATE_WORDS.isdisjoint(tokens[given.stop : given.stop + 3]):
            amounts["twin_rate" if neglect == "twin" else "unused_rate"] = 1
    for given in plain:
        if given.kind not in ("count", "decimal"):
            amounts[f"unused_{given.kind}"] = 1
    return True


def _measure_sources(flow: Flow, amounts: Amounts) -> None:
    maker = flow.makers.get(flow.answer)
    if maker is None:
        amounts["answer_not_produced"] = "rounded_as_needed" not in amounts and "rounded_unasked" not in amounts
        amounts["answer_departs"] = amounts["answer_not_produced"] and _departs(flow)
    elif maker.at < 0:
        amounts["answer_only_inferred"] = 1
    if flow.strays:
        amounts["strays"] = len(strays(flow))
    for move in flow.inferred:
        for value in move.operands:
            if value in flow.reused:
                amounts["inferred_from_spent_values"] = 1
            elif value not in flow.mentions:
                amounts["inferred_from_unstated_values"] = 1
    if not flow.makers.keys().isdisjoint(flow.needed):
        amounts["gives_back_a_given"] = 1


def _departs(flow: Flow) -> bool:
    """The working ends on a result that nothing uses, and the answer is that with a slip in it."""
    return bool(flow.written) and (last := flow.written[-1].result) in flow.open and _is_miscopy(flow.answer, last)


def _is_miscopy(stated: float, true: float) -> bool:
    """One more or one less is rather a rounding, or a count that includes both ends."""
    return stated >= 10 and abs(stated - true) > 1 and likeness(stated, 2 * (stated % 1 > 0), true) in ("swap", "digit")


def _measure_algebra(flow: Flow, amounts: Amounts) -> None:
    chains = flow.case.exchange.chains
    solutions = solutions_in(chains)
    amounts["algebra_slips"] = has_slip(chains)
    amounts["equation_unsatisfied"] = is_unsatisfied(chains, solutions)
    amounts["solution_is_not_whole"] = any(
        value > 1 and value % 1 and value not in flow.by_form for value in solutions.values()
    )
    amounts["answer_not_solved_for"] = flow.answer not in {*flow.makers, *flow.algebra, *solutions.values()}
    amounts["strays_beside_unknowns"] = len([value for value in strays(flow) if value not in flow.algebra])


def _measure_reuse(flow: Flow, amounts: Amounts) -> None:
    for move in flow.written:
        for value, role in zip(move.operands, move.roles, strict=True):
            if value in flow.reused:
                # The other operand may be what this same value has just helped to make.
                earlier = flow.makers.get(move.operands[move.operands[0] == value]) if len(move.operands) == 2 else None
                if earlier and earlier is not move and value in earlier.operands:
                    roles = earlier.roles[earlier.operands.index(value)] + role
                    if roles in _UNDOING or roles in ("**", "//"):
                        amounts["step_undone" if roles in _UNDOING else "applied_twice"] = 1
