"""Whether the response holds together: the exact checks, its own doubts, and what the ledger leaves over."""

from carnot_guard.arithmetic.tree import Number
from carnot_guard.checks.case import Case, Finding
from carnot_guard.energy.algebra import slips_in
from carnot_guard.energy.features.signs import Amounts, Sign
from carnot_guard.energy.flow import MOST_TOKENS, Flow
from carnot_guard.energy.leftovers import dead_ends, off_path, unused_givens
from carnot_guard.reading.vocabulary import words

_UNUSED = "the {unused} in the question is never used"
_DEAD_END = "the result {dead_end} leads nowhere"
_STRAY = "the {stray} comes from nowhere"
_DOUBT = "the response doubts its own working"
_UNUSED_KINDS = ("count", "money", "decimal", "percent", "fraction", "factor", "spelled")

SIGNS = (
    Sign("answer_recomputed", from_checks=True),
    Sign("answer_disproved", "the answer is false", from_checks=True),
    Sign("false_steps", "a step is false", (1, 2), from_checks=True),
    Sign("doubtful_steps", "a calculation does not seem to hold", anywhere=True),
    Sign("unexplained_in_prose", "no step produces the answer, {answer}"),
    Sign("repeats_a_given_in_prose", "the answer only repeats the {answer} in the question"),
    Sign("algebra_slips", "an equation does not follow from the one before it"),
    Sign("algebra_falters", "the algebra falters, and the response falls back on words", (1, 2, 3, 4), anywhere=True),
    Sign("algebra_misses_answer", "the answer does not come out of the algebra", anywhere=True),
    Sign("algebra_loops", "the algebra goes round in circles", anywhere=True),
    Sign("self_doubt", _DOUBT, (1, 3), anywhere=True),
    Sign("guesses", "the response guesses or assumes its way to the answer", (1, 2), anywhere=True),
    Sign("objections", "the response objects to its own result", (1, 2), most=0.8),
    Sign("ignored_givens", _UNUSED, (1, 2)),
    Sign("quoted_givens", _UNUSED, (1, 2)),
    Sign("incidental_givens", _UNUSED, (1, 2)),
    Sign("twin_givens", "the question has {twin} more often than the working uses it"),
    Sign("large_twin_given", "the question has {twin} more often than the working uses it"),
    *[Sign(f"unused_{kind}", _UNUSED, anywhere=kind in ("percent", "fraction", "factor")) for kind in _UNUSED_KINDS],
    Sign("unused_beside_full_working", _UNUSED),
    Sign("uses_few_givens", _UNUSED),
    Sign("givens_off_path", "the {off_path} in the question never reaches the answer", (1, 3)),
    Sign("dead_ends", _DEAD_END, (1, 2)),
    Sign("moves_off_path", "part of the working never reaches the answer", (1, 2, 3)),
    Sign("strays", _STRAY),
    Sign("stray_operand", _STRAY),
    Sign("strays_beside_unknowns", _STRAY),
    Sign("answer_not_produced", "no step produces the answer, {answer}"),
    Sign("answer_not_solved_for", "no equation gives the answer, {answer}"),
    Sign("answer_only_inferred", "the last step is not shown"),
    Sign("working_past_answer", "the working goes on past the answer"),
    Sign("constants_brought", "the working brings in numbers that the question does not give", (1, 2)),
    Sign("reused", "the {reused} is used more than once", (1, 2)),
    Sign("step_undone", "one step undoes another"),
    Sign("applied_twice", "a number is multiplied or divided by twice in a row"),
    Sign("gives_back_a_given", "a step only gives back a number in the question"),
    Sign("nothing_left_over", anywhere=True, reassures=True),
    Sign("each_used_once", reassures=True),
)

_DOUBTS = words(
    "mistake mistakes mistakenly error errors incorrect incorrectly contradiction contradicts inconsistent "
    "inconsistency discrepancy oversight misunderstanding misinterpretation recheck re-check re-evaluate reevaluate "
    "re-evaluating reconsider re-examine revisit reassess wait sense"
)
_GUESSES = words(
    "guess seems seem likely unclear assume assumed assuming assumption suggests complexity plausible trial trying inspection"
)
_OBJECTIONS = words("however but cannot can't impossible possible doesn't not")
_HEDGES = _DOUBTS | _GUESSES | _OBJECTIONS
_UNDOING = frozenset({"/*", "*/", "+-", "-+", "mm", "m+"})
_LEAST_EQUATIONS, _MOST_CHAINS = 3, 60


def measure_anywhere(case: Case, findings: list[Finding], amounts: Amounts) -> set[str]:
    """The signs that need no flow. Returns the hedges that follow the first calculation."""
    for finding in findings:
        if finding.answers:
            amounts["answer_recomputed" if finding.ok else "answer_disproved"] = 1
        elif not finding.ok:
            amounts["false_steps"] = amounts.get("false_steps", 0) + 1
    if not case.chains:
        return set()
    if doubtful := [step for step in case.steps if step.holds is None]:
        amounts["doubtful_steps"] = len(doubtful)
    # An apology before any working is about an earlier reply.
    first = max(case.chains[0].head.first, case.text.count - MOST_TOKENS)
    hedges = set(_HEDGES.intersection(case.text.words[first:]) - case.given)
    if hedges:
        amounts["self_doubt"] = len(hedges & _DOUBTS)
        amounts["guesses"] = len(hedges & _GUESSES)
    if len(case.chains) >= _LEAST_EQUATIONS:
        _measure_algebra(case, hedges, amounts)
    return hedges


def _measure_algebra(case: Case, hedges: set[str], amounts: Amounts) -> None:
    chains, tokens = case.chains[-_MOST_CHAINS:], case.text.words
    equations = [chain for chain in chains if chain.head.has_names and chain.links]
    if len(equations) < _LEAST_EQUATIONS:
        return
    amounts["algebra_falters"] = len(hedges)
    lines = [tuple(tokens[chain.head.first : chain.last.stop][:_MOST_CHAINS]) for chain in equations]
    amounts["algebra_loops"] = len(set(lines)) <= 0.6 * len(lines) and len(lines) >= 8
    if case.answer and type(stated := case.answer.side.node) is Number:
        amounts["algebra_misses_answer"] = (
            stated.digits not in tokens[max(stated.first - MOST_TOKENS, 0) : stated.first]
        )


def measure(flow: Flow, hedges: set[str], amounts: Amounts) -> None:
    if hedges and "rounded_as_needed" not in amounts:
        amounts["objections"] = len(hedges & _OBJECTIONS)
    if not flow.shows_working:
        if flow.answer not in flow.makers:
            amounts["repeats_a_given_in_prose" if flow.answer in flow.by_form else "unexplained_in_prose"] = 1
        return
    has_unused, dead = _measure_givens(flow, amounts), dead_ends(flow)
    if dead and "rounded_as_needed" not in amounts:
        amounts["dead_ends"] = len(dead)
        amounts["moves_off_path"] = len([move for move in flow.written if move.result not in flow.feeds])
    if not (has_unused or dead or flow.strays):
        amounts["nothing_left_over"] = 1
        amounts["each_used_once"] = not flow.reused
    if flow.algebra:
        amounts["algebra_slips"] = slips_in(flow.case.chains[-_MOST_CHAINS:])
    _measure_sources(flow, amounts)
    if flow.reused:
        _measure_reuse(flow, amounts)


def _measure_givens(flow: Flow, amounts: Amounts) -> bool:
    unused = unused_givens(flow)
    plain = [given for given, neglect in unused if neglect in ("ignored", "quoted")]
    if len(plain) > 2:  # as when a question quotes a price list
        amounts["uses_few_givens"] = 1
        return True
    for given, neglect in unused:
        name = f"{neglect}_givens"
        amounts[name] = amounts.get(name, 0) + 1
        if neglect == "twin" and (given.value > 12 or given.kind in ("money", "percent")):
            amounts["large_twin_given"] = 1
    for given in plain:
        amounts[f"unused_{given.kind}"] = 1
    if plain and not (flow.strays or flow.inferred or flow.algebra):
        amounts["unused_beside_full_working"] = 1
    if len(flow.path) < len(flow.makers) and flow.answer in flow.makers:
        amounts["givens_off_path"] = len(off_path(flow))
    return bool(unused)


def _measure_sources(flow: Flow, amounts: Amounts) -> None:
    maker = flow.makers.get(flow.answer)
    if maker is None:
        if flow.algebra:
            amounts["answer_not_solved_for"] = flow.answer not in flow.algebra
        elif "rounded_as_needed" not in amounts and "rounded_unasked" not in amounts:
            amounts["answer_not_produced"] = 1
    elif maker.at < 0:
        amounts["answer_only_inferred"] = not flow.algebra
    elif maker is not flow.written[-1]:
        amounts["working_past_answer"] = 1
    if strays := [value for value in flow.strays if value != flow.answer]:
        amounts["strays_beside_unknowns" if flow.algebra else "strays"] = len(strays)
        amounts["stray_operand"] = not flow.algebra and not flow.feeds.isdisjoint(strays)
    if flow.brought:
        amounts["constants_brought"] = len(set(flow.brought))
    amounts["gives_back_a_given"] = len([given for given in flow.givens if given.value in flow.makers])


def _measure_reuse(flow: Flow, amounts: Amounts) -> None:
    amounts["reused"] = len(set(flow.reused))
    for move in flow.written:
        if len(move.operands) == 2:
            for result, again, role in zip(move.operands, move.operands[::-1], move.roles[::-1], strict=True):
                earlier = flow.makers.get(result)
                if earlier and earlier is not move and again in earlier.operands and again in flow.reused:
                    roles = earlier.roles[earlier.operands.index(again)] + role
                    if roles in _UNDOING:
                        amounts["step_undone"] = 1
                    elif roles in ("**", "//"):
                        amounts["applied_twice"] = 1
