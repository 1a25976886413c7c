"""A question that builds on the last answer: "now double that", "divide it by 5", "are you sure?"."""

from collections.abc import Callable, Iterator

from carnot_guard.arithmetic.evaluate import value_of
from carnot_guard.arithmetic.tree import Fold, Node, Number
from carnot_guard.arithmetic.values import show
from carnot_guard.asking.question import Ask, Question
from carnot_guard.asking.topics import CLOSING
from carnot_guard.conversation import Conversation
from carnot_guard.limits import Budget
from carnot_guard.reading.answers import Commitment, find_answer
from carnot_guard.reading.chains import find_chains
from carnot_guard.reading.lexer import Text
from carnot_guard.reading.markup import visible
from carnot_guard.reading.shapes import figures_in, figures_of, shape_of, wording_pattern

_IT = r"(?:it|that|this|(?:that|the|this) (?:result|answer|total|number|amount))"
_OPENING = r"(?:(?:ok|okay|great|thanks|good|now|and|then|next|please|can you|what's|what is|what about|[,.!]) )*"


def _step(pattern: str) -> str:
    return rf"{_OPENING}(?:{pattern}){CLOSING}"


_STEPS: tuple[tuple[str, str, int | None], ...] = (
    (_step(rf"(?:double|twice) {_IT}|{_IT} doubled"), "*", 2),
    (_step(rf"triple {_IT}|{_IT} tripled"), "*", 3),
    (_step(rf"halve {_IT}|#0 (?:of )?{_IT}"), "/", 2),
    (_step(rf"square {_IT}|{_IT} squared"), "^", 2),
    (_step(rf"add <a$#%>(?: more)?(?: to {_IT})?|(?:{_IT} )?(?:plus|\+) <a$#%>|increase {_IT} by <a$#%>"), "+", None),
    (
        _step(
            rf"(?:subtract|take away|take off|deduct) <a$#%>(?: from {_IT})?"
            rf"|take <a$#%> (?:off|away)(?: from| of)?(?: {_IT})?"
            rf"|(?:{_IT} )?minus <a$#%>|(?:reduce|decrease) {_IT} by <a$#%>"
        ),
        "-",
        None,
    ),
    (
        _step(rf"(?:multiply|times)(?: {_IT})? by <a#>|(?:{_IT} )?(?:times|multiplied by|x|×) <a#>|<a%> of {_IT}"),
        "*",
        None,
    ),
    (_step(rf"divide(?: {_IT})? by <a#>|(?:{_IT} )?(?:divided by|÷) <a#>|split {_IT} <a#> ways"), "/", None),
)
_AGAIN = _step(
    r"are you (?:sure|certain)(?: about that)?|really|is that (?:right|correct)"
    r"|(?:double-check|recheck|check) (?:that|it)"
    r"(?: again)?|try again|(?:no , )?that(?:'s| is) (?:wrong|not right|incorrect)|that doesn't (?:look|seem) right"
)
_LONGEST = 14
_LONGEST_ANSWER = 2_000
_TURNS = 12


def follow_ups(question: Question, budget: Budget, find: Callable[[Question, Budget], list[Ask]]) -> Iterator[Ask]:
    """`find` gives the asks of an earlier question."""
    text, before = question.text, question.conversation.before[-_TURNS:]
    if text.count > _LONGEST or [turn.role for turn in before[-2:]] != ["user", "assistant"]:
        return
    shape = shape_of(text, 0, text.count)
    steps = [
        (match, sign, fixed)
        for pattern, sign, fixed in _STEPS
        if (match := wording_pattern(pattern).fullmatch(shape.wording))
    ]
    if not steps and not wording_pattern(_AGAIN).fullmatch(shape.wording):
        return
    earlier = Question(Conversation(before[-2].text, before[:-2]), text.decimal_mark)
    budget.allow(len(earlier.text.raw))
    asked = find(earlier, budget)
    if not steps:
        yield from asked
        return
    match, sign, fixed = steps[0]
    last = _last_answer(before[-1].text, earlier, budget)
    if last is None or len(asked) > 1 or (fixed and shape.numbers and "half" not in text.words):
        return
    operand = Number(fixed, None, 0, 0) if fixed else figures_in(match, shape)["a"]
    if last.percent or (last.scale > 1 and sign in "+-" and operand.scale == 1):
        return
    # After a wrong or a rounded answer, the reply may build on that or on the true value.
    node = _applied(last, sign, operand)
    true = _applied(asked[0].node, sign, operand) if asked and asked[0].value != last.value else None
    if (value := value_of(true or node, budget)) is not None:
        claim = f"{show(last.value)} {sign} {show(operand.face * operand.scale)}{'%' * operand.percent}"
        # After "a mug is $12", "add 2" may mean mugs. Only a calculation or a sum of money is surely carried on.
        is_money = bool(last.currency) and (sign in "*/" or bool(operand.currency) or operand.percent)
        is_result = bool(asked) or ("=" in before[-1].text and not last.places and not last.currency)
        yield Ask(claim, true or node, value, tentative=true is not None or not (is_money or is_result))


def _applied(last: Node, sign: str, operand: Number) -> Node:
    if operand.percent and sign in "+-":
        return Fold(last, [("*", Fold(Number(1, None, 0, 0), [(sign, operand)]))])
    return Fold(last, [(sign, operand)])


def _last_answer(reply: str, earlier: Question, budget: Budget) -> Number | None:
    """The figure that "it" stands for, if the reply gave only one."""
    if len(reply) > _LONGEST_ANSWER:
        return None
    budget.allow(len(reply))
    text = Text(visible(reply), earlier.text.decimal_mark)
    answer = find_answer(text, find_chains(text, budget), earlier.text.words, budget)
    if answer is None or answer.approximate or not isinstance(answer.side.node, Number):
        return None
    new = {number.value for number in figures_of(text) if number.digits not in earlier.text.words}
    is_sole = new <= {answer.side.node.value} and (bool(new) or answer.commitment > Commitment.GUESSED)
    return answer.side.node if is_sole or answer.commitment == Commitment.MARKED else None
