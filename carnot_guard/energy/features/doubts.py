"""The consistency signs that need no flow, so any response can show them: failed checks, hedges, stalled algebra."""

from carnot_guard.case import Case
from carnot_guard.energy.features.signs import Amounts, Sign
from carnot_guard.energy.flow import MOST_CHAINS, MOST_TOKENS
from carnot_guard.judging.judgement import Status
from carnot_guard.lexicon.lists import words
from carnot_guard.reading.figure import Figure

SIGNS = (
    Sign("answer_recomputed", from_checks=True),
    Sign("answer_disproved", "the answer is false", from_checks=True),
    Sign("false_steps", "a step is false", from_checks=True),
    Sign("missed_claims", "a calculation does not seem to hold", least=0.7, anywhere=True),
    Sign("self_doubt", "the response doubts its own working", (3,), anywhere=True),
    Sign("guesses", "the response guesses or assumes its way to the answer", (1, 2), anywhere=True),
    Sign("algebra_falters", "the algebra falters", (1, 2, 3, 4), anywhere=True),
    Sign("algebra_misses_answer", "the answer does not come out of the algebra", anywhere=True),
    Sign("algebra_loops", "the algebra goes round in circles", anywhere=True),
)

_DOUBTS = words(
    "mistake mistakes mistakenly error errors incorrect incorrectly contradiction contradicts inconsistent "
    "inconsistency discrepancy oversight misunderstanding misinterpretation recheck re-check re-evaluate reevaluate "
    "re-evaluating reconsider re-examine revisit reassess wait sense"
)
_GUESSES = words(
    "guess seems seem likely unclear assume assumed assuming assumption suggests complexity plausible trial trying "
    "inspection"
)
OBJECTIONS = words("however but cannot can't impossible possible doesn't not")
_HEDGES = _DOUBTS | _GUESSES | OBJECTIONS
_LEAST_EQUATIONS, _LEAST_IN_A_LOOP, _COMPARED_TOKENS = 3, 8, 60


def hedges_in(case: Case) -> frozenset[str]:
    """Those after the first calculation: an apology before any working is about an earlier reply."""
    if not case.exchange.chains:
        return frozenset()
    first = max(case.exchange.chains[0].head.first, case.exchange.reply.count - MOST_TOKENS)
    return _HEDGES.intersection(case.exchange.reply.words[first:]) - case.exchange.question.vocabulary


def measure(case: Case, hedges: frozenset[str], amounts: Amounts) -> None:
    for judgement in case.judgements:
        if judgement.claim.answers and judgement.is_settled:
            amounts["answer_recomputed" if judgement.status is Status.HOLDS else "answer_disproved"] = 1
        elif judgement.status is Status.FALSE:
            amounts["false_steps"] = amounts.get("false_steps", 0) + 1
        elif judgement.status is Status.MISSED:
            amounts["missed_claims"] = 1
    if hedges:
        amounts["self_doubt"] = len(hedges & _DOUBTS)
        amounts["guesses"] = len(hedges & _GUESSES)
    equations = [chain for chain in case.exchange.chains[-MOST_CHAINS:] if chain.head.has_names and chain.links]
    if len(equations) >= _LEAST_EQUATIONS:
        tokens = case.exchange.reply.words
        amounts["algebra_falters"] = len(hedges)
        if len(equations) >= _LEAST_IN_A_LOOP:
            lines = {tuple(tokens[chain.head.first : chain.last.stop][:_COMPARED_TOKENS]) for chain in equations}
            amounts["algebra_loops"] = len(lines) <= 0.6 * len(equations)
        # A larger number has several spellings.
        if case.exchange.answer and type(stated := case.exchange.answer.side.node) is Figure and len(stated.digits) < 4:
            before = tokens[max(stated.first - MOST_TOKENS, 0) : stated.first]
            amounts["algebra_misses_answer"] = stated.digits not in before
