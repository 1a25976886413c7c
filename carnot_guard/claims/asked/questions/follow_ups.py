"""A question that builds on the last answer: "now double that", "divide it by 5", "are you sure?"."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import NamedTuple

from carnot_guard.arithmetic.display import display
from carnot_guard.arithmetic.tree import Fold, Node
from carnot_guard.claims.asked.ask import Ask
from carnot_guard.claims.asked.questions.set_phrases import CLOSING
from carnot_guard.claims.formulas import LESS_RATE, PLUS_RATE
from carnot_guard.exchange import Exchange, Question
from carnot_guard.limits import Budget
from carnot_guard.reading.answers import Commitment
from carnot_guard.reading.figure import Figure
from carnot_guard.reading.wordings import Sentence, Wording

_IT = "(it | that | this | (that | the | this) (result | answer | total | number | amount))"
_OPENING = """(ok | okay | great | thanks | good | now | and | then | next | please | can you
    | what's | what is | what about | , | . | !)*"""


class Step(NamedTuple):
    wording: Wording
    sign: str
    operand: int | None = None
    """The number that the wording implies. Otherwise it stands in slot a."""


def _whole(*wordings: str) -> Wording:
    return Wording(f"{_OPENING} ({' | '.join(wordings)}) {CLOSING}")


_STEPS = (
    Step(_whole(f"(double | twice) {_IT}", f"{_IT} doubled"), "*", 2),
    Step(_whole(f"triple {_IT}", f"{_IT} tripled"), "*", 3),
    Step(_whole(f"halve {_IT}"), "/", 2),
    Step(_whole(f"square {_IT}", f"{_IT} squared"), "^", 2),
    Step(
        _whole(f"add <a:figure> more? (to {_IT})?", f"{_IT}? (plus | '+') <a:figure>", f"increase {_IT} by <a:figure>"),
        "+",
    ),
    Step(
        _whole(
            f"(subtract | take away | take off | deduct) <a:figure> (from {_IT})?",
            f"take <a:figure> (off | away) (from | of)? {_IT}?",
            f"({_IT}? minus | (reduce | decrease) {_IT} by) <a:figure>",
        ),
        "-",
    ),
    Step(
        _whole(
            f"((multiply | times) {_IT}? by | {_IT}? (times | multiplied by | x | ×)) <a:number>",
            f"<a:figure> of {_IT}",
        ),
        "*",
    ),
    Step(_whole(f"(divide {_IT}? by | {_IT}? (divided by | ÷)) <a:number>", f"split {_IT} <a:number> ways"), "/"),
)
_AGAIN = _whole(
    "are you (sure | certain) (about that)? | really | is that (right | correct) | try again",
    "(double-check | recheck | check) (that | it) again?",
    "(no ,)? (that's | that is) (wrong | not right | incorrect) | that doesn't (look | seem) right",
)
_LONGEST = 14
_LONGEST_ANSWER = 2_000
_MOST_TURNS = 12


def follow_ups(question: Question, budget: Budget, find: Callable[[Question, Budget], list[Ask]]) -> Iterator[Ask]:
    """`find` gives the asks of an earlier question."""
    text, before = question.text, question.conversation.before
    if text.count > _LONGEST or [turn.role for turn in before[-2:]] != ["user", "assistant"]:
        return
    sentence = Sentence(text)
    step, found = next(((s, found) for s in _STEPS if (found := s.wording.fullmatch(sentence))), (None, None))
    if not step and not _AGAIN.fullmatch(sentence):
        return
    earlier = Question(
        question.conversation._replace(question=before[-2].text, before=before[-_MOST_TURNS:-2], after=()),
        question.decimal_mark,
    )
    budget.allow(len(earlier.text.raw))
    asked = find(earlier, budget)
    if not step or not found:
        yield from asked
    elif len(asked) < 2 and (last := _last_answer(earlier, before[-1].text, budget)):
        operand = Figure(step.operand) if step.operand else found["a"]
        if not last.percent and not (last.scale > 1 and step.sign in "+-" and operand.scale == 1):
            yield _carried_on(last, step.sign, operand, [ask for ask in asked if not ask.answered_by])


def _carried_on(last: Figure, sign: str, operand: Figure, asked: list[Ask]) -> Ask:
    expression = _applied(last, sign, operand)
    ask = Ask(display(expression), expression)
    if asked and asked[0].values[0] != last.value:
        # The reply may build on a wrong or rounded answer, or on the true value. Only the second is right.
        return replace(ask, expression=_applied(asked[0].expression, sign, operand), doubt="built_on_an_inexact_answer")
    # After "a mug is $12", "add 2" may mean mugs. Only a calculation or a sum of money is surely carried on.
    is_money = last.currency and (sign in "*/" or operand.currency or operand.percent)
    is_worked_out = asked or (
        last.text and last.text.words[last.first - 1] == "=" and not last.places and not last.currency
    )
    return ask if is_money or is_worked_out else replace(ask, doubt="may_mean_something_else")


def _applied(last: Node, sign: str, operand: Figure) -> Node:
    if operand.percent and sign in "+-":
        return (PLUS_RATE if sign == "+" else LESS_RATE)(last, operand)
    return Fold(last, [(sign, operand)])


def _last_answer(earlier: Question, reply: str, budget: Budget) -> Figure | None:
    """The figure that "it" stands for, if the reply gave only one."""
    if len(reply) > _LONGEST_ANSWER:
        return None
    budget.allow(len(reply))
    exchange = Exchange(earlier, reply, budget)
    exchange.reply.name = "assistant"
    answer = exchange.answer
    if answer is None or answer.approximate or not isinstance(answer.side.node, Figure):
        return None
    new = {figure.value for figure in exchange.figures if figure.digits not in earlier.vocabulary}
    is_sole = new <= {answer.side.node.value} and (bool(new) or answer.commitment > Commitment.GUESSED)
    return answer.side.node if is_sole or answer.commitment == Commitment.MARKED else None
