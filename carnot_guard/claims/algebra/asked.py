"""A question that asks to solve an equation or a system, or to expand, factorise or simplify an expression."""

from collections.abc import Iterator
from functools import partial

from carnot_guard.arithmetic.tree import Name, parts_of
from carnot_guard.arithmetic.values import Value, middle
from carnot_guard.claims.algebra.findings import assignment, rewriting, solution
from carnot_guard.claims.algebra.identities import REWRITING
from carnot_guard.claims.algebra.substitution import are_identical, degree, difference, stated_value
from carnot_guard.claims.asked.ask import LONGEST_QUESTION, UNNUMBERED, Ask
from carnot_guard.claims.asked.choosing import choose, is_all_that_is_asked, is_set_out, other_task
from carnot_guard.claims.asked.statements import is_withheld
from carnot_guard.claims.claim import Finding
from carnot_guard.exchange import Exchange, Question
from carnot_guard.lexicon.cues import FUNCTION_WORDS
from carnot_guard.lexicon.lists import any_of, words
from carnot_guard.limits import Budget
from carnot_guard.reading import kinds as k
from carnot_guard.reading.algebra import MOST_RUNS, Algebra, Side, Statement
from carnot_guard.reading.answers import Commitment
from carnot_guard.reading.figure import Figure

_SOLVING = words("solve solving solution solutions roots find what what's value determine")
_PLAIN_REQUEST = (
    (FUNCTION_WORDS - {"not", "no", "than"})
    | _SOLVING
    | REWRITING
    | words(
        "please help me do could would equation equations system simultaneous simultaneously linear quadratic formula "
        "following expression polynomial fully completely step steps step-by-step show work working explain all real "
        "values such given when where using use method substitution elimination out brackets give answer form simplest "
        "hi hello hey thanks thank need want like satisfies satisfy true makes"
    )
)
"""A question with any other word may set another task, or a condition."""
_REJECTS_A_ROOT = any_of(
    r"extraneous|reject|discard|spurious|exclud|not (?:a )?(?:valid|solution)|no (?:real )?solution|undefined"
)
_OTHER_EXERCISE = words("example another similar practice instead mistake wrong")


def algebra_asked(question: Question, budget: Budget) -> Iterator[Ask]:
    text, is_rewriting = question.text, not REWRITING.isdisjoint(question.vocabulary)
    is_equation = "=" in question.vocabulary and not _SOLVING.isdisjoint(question.vocabulary)
    if text.count > LONGEST_QUESTION or not (is_rewriting or is_equation):
        return
    algebra = Algebra(text, budget)
    inside = {at for run in algebra.runs for at in range(*run)}
    around = [word for at, word in enumerate(text.words) if at not in inside and len(word) > 1]
    if not algebra.runs or not _PLAIN_REQUEST.issuperset(around):
        return
    statements = [algebra.statement(run) for run in algebra.runs]
    if not all(each.is_read and each.letters for each in statements) or not is_all_that_is_asked(question, statements):
        return
    wording = " and ".join(text.quote(each.first, each.stop) for each in statements)
    counts, letters = (
        {len(each.sides) for each in statements},
        frozenset().union(*(each.letters for each in statements)),
    )
    if is_rewriting and counts == {1} and len(statements) == 1:
        yield Ask(wording, UNNUMBERED, answered_by=partial(_rewritten, original=statements[0].sides[0]))
    elif is_equation and counts == {2} and len(letters) == len(statements) and not any(map(_gives_a_value, statements)):
        yield Ask(wording, UNNUMBERED, answered_by=partial(_solved, equations=statements, letters=letters))


def _gives_a_value(statement: Statement) -> bool:
    return isinstance(statement.sides[0].node, Name) and not statement.sides[-1].letters


def _repeats(side: Side, original: Side) -> bool:
    """Term for term, though x^2 be written x²."""
    if side.node is None or original.node is None:
        return False
    (figures, operators), (given, signs) = parts_of(side.node), parts_of(original.node)
    return (side.letters, operators, [f.face for f in figures]) == (original.letters, signs, [f.face for f in given])


def _rewritten(exchange: Exchange, ask: Ask, original: Side) -> Iterator[Finding]:
    """The answer ends a chain that starts with the question's expression, or else stands by itself."""
    algebra, budget = exchange.algebra, exchange.budget
    statements = [algebra.statement(run) for run in algebra.runs[-MOST_RUNS:]]
    chains = [each for each in statements if len(each.sides) > 1 and _repeats(each.sides[0], original)]
    ends = [
        each.sides[-1] for each in statements if each in chains or len(each.sides) == 1 or not each.sides[0].spelled
    ]
    candidates = [end for end in ends if end.node and not _repeats(end, original) and end.letters <= original.letters]
    choice = choose(exchange, ask, candidates, lambda side: bool(are_identical(original, side, budget)))
    ok = choice and are_identical(original, choice.answer, budget)
    if choice is None or ok is None:
        return
    # The roots often follow a factorisation.
    is_last = all(each.stop <= choice.answer.stop or _gives_a_value(each) for each in statements)
    is_sure = choice.is_sure or (not ok and is_last and any(choice.answer is each.sides[-1] for each in chains))
    is_in_prose = not chains and len(statements) > 1 and not is_set_out(exchange, choice.answer)
    if ok or (is_sure and not is_in_prose and not choice.doubt):
        finding = rewriting(exchange.reply, ask.wording, original, choice.answer, budget, ok=ok)
        finding.answers = is_sure and (not ok or is_last)
        yield finding


def _solved(exchange: Exchange, ask: Ask, equations: list[Statement], letters: frozenset[str]) -> Iterator[Finding]:
    reply, budget = exchange.reply, exchange.budget
    degrees = [node and degree(node, letters, budget) for node in map(difference, equations)]
    solutions = _solutions(exchange, letters) if len(letters) == 1 or set(degrees) == {1} else []
    # A pass claims that no root is missing, so there must be as many as the degree.
    is_complete = len({middle(min(names.items())[1]) for _, names in solutions}) == degrees[0]
    for side, names in solutions:
        wordings = (exchange.question.text.quote(each.first, each.stop) for each in equations)
        found = [
            solution(reply, each, said, side, names, budget) for each, said in zip(equations, wordings, strict=True)
        ]
        finding = next((each for each in found if each is None or not each.ok), found[0])
        if finding and (finding.ok or not _is_excused(exchange, side)):
            finding.answers = is_complete or not finding.ok
            yield finding


def _solutions(exchange: Exchange, letters: frozenset[str]) -> list[tuple[Side, dict[str, Value]]]:
    """Of one unknown, the values in the last sentence or list that gives any. Of several, the last value of each."""
    algebra, kinds = exchange.algebra, exchange.reply.kinds
    statements = [algebra.statement(run) for run in algebra.runs[-MOST_RUNS:] if algebra.signs_in(run)]
    given = [
        (each, named) for each in statements if (named := assignment(each, exchange.budget)) and named[0] in letters
    ]
    if len(letters) > 1:
        names = dict(named for _, named in given)
        return [(given[-1][0].sides[-1], names)] if len(names) == len(letters) else []
    if not given and (answer := exchange.answer) and answer.commitment == Commitment.MARKED:
        side = Side(answer.side.node, frozenset(), "", answer.side.first, answer.side.stop, answer.approximate)
        value = stated_value(side, exchange.budget)
        return [] if value is None else [(side, {min(letters): value})]
    last = given[-1:]
    for each, named in reversed(given[:-1]):
        between = kinds[each.stop : last[0][0].first]
        is_listed = len(between) < 4 and k.STOP not in between and (k.LINE not in between or len(each.sides) == 2)
        if not is_listed or (k.LINE in between and not isinstance(each.sides[-1].node, Figure)):
            break
        last.insert(0, (each, named))
    return [(each.sides[-1], dict([named])) for each, named in last]


def _is_excused(exchange: Exchange, side: Side) -> bool:
    """Whether it is a root that is tried and thrown out, a hint, or the solution of another exercise."""
    reply = exchange.reply
    is_other_exercise = not _OTHER_EXERCISE.isdisjoint(reply.words[max(side.first - 30, 0) : side.first])
    is_set_aside = exchange.mentions(_REJECTS_A_ROOT) or is_withheld(reply, side.first)
    return is_other_exercise or is_set_aside or bool(other_task(exchange))
