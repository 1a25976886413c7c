"""Readings of how a calculation is written down."""

import re
from collections.abc import Iterator
from functools import partial
from itertools import takewhile

from carnot_guard.arithmetic.evaluate import CONVENTIONAL
from carnot_guard.arithmetic.tree import (
    Call,
    Fold,
    Node,
    figures_in,
    operators_in,
    with_figure,
    with_figures,
    with_partial_results,
)
from carnot_guard.arithmetic.values import Interval
from carnot_guard.judging.judgement import Version
from carnot_guard.judging.readings.measures import without_percent
from carnot_guard.judging.trial import Trial
from carnot_guard.reading import kinds as k
from carnot_guard.reading.cues import moduli_in
from carnot_guard.reading.figure import Figure
from carnot_guard.reading.numerals import OTHER_MARK, read_digits

_MODULAR = re.compile(r"\bmod|pmod|bmod|congruen|clock|\bwrap|overflow|residue|\bgf\(|_\{?\d+\}?\s*[$\\]|≡")
_OTHER_BASE = re.compile(
    r"binary|\bbases?[ -](?:\d|\$|\\|two|three|five|six|seven|eight|twelve)|octal|\bhex|ternary|\bbits\b|_\{?\d|[₂-₉]"
)
_MOST_OPERATORS, _SEARCHED_FOR_A_MODULUS = 30, 20_000


def _both_sides(trial: Trial, change: partial[Node]) -> Version:
    return Version(with_figures(trial.claim.expression, change), with_figures(trial.claim.stated, change))


def other_decimal_mark(trial: Trial) -> Iterator[Version]:
    """The text leaves open whether 1.200 has a decimal point or a thousands separator."""
    if not trial.exchange.mark.is_sure:
        yield _both_sides(trial, partial(_under_mark, OTHER_MARK[trial.exchange.mark.sign]))


def _under_mark(mark: str, figure: Figure) -> Node:
    is_open = figure.digits[-4:-3] in (".", ",") and figure.places is not None
    reread = read_digits(figure.digits, mark) if is_open else None
    return figure._replace(face=-reread[0] if figure.face < 0 else reread[0], places=reread[1]) if reread else figure


def spaced_numbers(trial: Trial) -> Iterator[Version]:
    """A space parts two numbers instead of grouping one, as in 900 / 300 = 3 300-gram bags."""
    ends = trial.operands[:1] + trial.stated[-1:]
    if any(" " in figure.digits for figure in ends):
        yield _both_sides(trial, partial(_inner_part, ends))


def _inner_part(ends: list[Figure], figure: Figure) -> Node:
    head, _, tail = figure.digits.partition(" ")
    digits = tail if figure is ends[0] else head if figure is ends[-1] else ""
    return figure._replace(face=int(digits), places=0) if tail and digits.isdigit() and len(digits) < 4 else figure


def exclaimed_factorial(trial: Trial) -> Iterator[Version]:
    """What we took for an exclamation mark is a factorial, as in 5 × 4 × 3 × 2 = 5!."""
    for last in trial.stated[-1:]:
        if last.text and last.text.words[last.stop] == "!":
            yield Version(trial.claim.expression, with_figure(trial.claim.stated, last, Call("factorial", [last])))


def other_convention(trial: Trial) -> Iterator[Version]:
    """Angles are in degrees, a bare log is natural, or a remainder has the sign of the dividend."""
    if not CONVENTIONAL.isdisjoint(trial.operators) and "pi" not in trial.operators:
        yield Version(trial.claim.expression, trial.claim.stated, other_convention=True)


def stated_modulus(trial: Trial) -> Iterator[Version]:
    """The conversation works modulo some number, as on a 12-hour clock where 9 + 5 = 2."""
    stated, true = trial.value(trial.claim.stated), trial.true
    if not isinstance(stated, int) or isinstance(true, Interval) or "mod" in trial.operators:
        return
    if trial.exchange.mentions(_MODULAR):
        gap = true.numerator - stated * true.denominator
        moduli = moduli_in(f"{trial.exchange.question.instructions} {trial.reply.lower[:_SEARCHED_FOR_A_MODULUS]}")
        if any(gap % modulus == 0 for modulus in moduli):
            yield Version(Figure(stated), trial.claim.stated)


def stated_base(trial: Trial) -> Iterator[Version]:
    """The conversation works in another base, as in binary where 1 + 1 = 10."""
    digits = [figure.digits for figure in trial.figures]
    is_plain = {"+", "-", "*", "/"}.issuperset(trial.operators) and all(d.isdigit() and len(d) < 200 for d in digits)
    if is_plain and trial.exchange.mentions(_OTHER_BASE):
        for base in range(max(int(max("".join(digits), default="0")) + 1, 2), 17):
            yield _both_sides(trial, partial(_in_base, base))


def _in_base(base: int, figure: Figure) -> Node:
    return figure._replace(face=int(figure.digits, base) * (-1 if figure.face < 0 else 1))


def running_shorthand(trial: Trial) -> Iterator[Version]:
    """The result goes straight on into the next step, as in 5 + 3 = 8 × 2 = 16."""
    reply, head = trial.reply, trial.claim.stated
    if not trial.stated or reply.words[trial.stated[0].first - 1] in ("(", "["):
        return
    last = trial.stated[-1]
    if operators_in(head) == ["/"] and not reply.gaps[last.first] and reply.kinds[last.stop] != k.EQUALS:
        return  # a fraction is a result, not a step
    while isinstance(head, Fold):
        head = head.head
        yield Version(trial.claim.expression, head)
        yield Version(trial.claim.expression, without_percent(head))


def part_of_a_chain(trial: Trial) -> Iterator[Version]:
    """The result is that of another part of its chain than the side just before it."""
    assert trial.claim.equation
    chain, left, _ = trial.claim.equation
    node, stated = left.node, trial.claim.stated
    place = next((at for at, link in enumerate(chain.links) if link.side is left), None)
    before = None if place is None else chain.links[place - 1].side if place else chain.head
    earlier = trial.value(before.node) if before and not isinstance(before.node, Figure) else None
    # It is taken from the unrounded start of the chain, of which the step between is a rounding.
    if earlier not in (None, trial.true) and not isinstance(chain.head.node, Figure) and trial.follows_a_true_step:
        yield Version(chain.head.node, stated)
    if isinstance(node, Fold):
        sign, last = node.steps[-1]
        if sign in "+-" and isinstance(last, Fold) and earlier is not None and earlier == trial.value(node.head):
            yield Version(last, stated)  # 30 × $2 = $60 + 50 × $3 = $150
        if isinstance(stated, Fold) and not trial.exchange.question.asks:
            part = Fold(node.head, node.steps[: len(stated.steps)])
            if [figure.face for figure in figures_in(part)] == [figure.face for figure in trial.stated]:
                yield Version(part, stated)  # 9 - 4 + 2 = 9 - 4 = 5 + 2 = 7


def sign_in_doubt(trial: Trial) -> Iterator[Version]:
    """A dash that opens a line may be a bullet or a minus sign, and -0.03² is often meant as (-0.03)²."""
    assert trial.claim.equation
    kinds, first = trial.reply.kinds, trial.claim.equation.left.first
    left, right = trial.claim.expression, trial.claim.stated
    dash = first if kinds[first] == k.MINUS else first - 1
    if kinds[dash] == k.MINUS and kinds[dash - 1] in k.LINE + k.BAR and trial.operands:
        head = trial.operands[0]
        yield Version(with_figure(left, head, head._replace(face=-head.face)), right)
    if not trial.exchange.question.asks and "^" in trial.operators + operators_in(right):
        left, right = (with_partial_results(side, _sign_under_power, outermost=False) for side in (left, right))
        yield Version(left, right)


def _sign_under_power(part: Node, operator: str) -> Node:
    power = part.arguments[0] if isinstance(part, Call) and operator == "neg" else None
    if isinstance(power, Fold) and operators_in(power) == ["^"]:
        return Fold(Call("neg", [power.head]), power.steps)
    return part


def accountants_brackets(trial: Trial) -> Iterator[Version]:
    """A figure alone in brackets is negative, as in (340) + 55 = -285."""
    words = trial.reply.words
    bracketed = [
        figure
        for figure in trial.figures
        if figure.face > 0 and words[figure.first - 1 - bool(figure.currency)] == "(" and words[figure.stop] == ")"
        if trial.reply.kinds[figure.stop + 1] not in k.CARET + k.SUPERSCRIPT
    ]
    if bracketed:
        yield _both_sides(trial, partial(_negated, bracketed))


def _negated(some: list[Figure], figure: Figure) -> Node:
    return figure._replace(face=-figure.face) if figure in some else figure


def rounded_on_the_way(trial: Trial) -> Iterator[Version]:
    """A part was rounded without being shown, as in 1,000 × 1.05^10 = 1,629.00. Whole quotients count as well."""
    left, right = trial.claim.expression, trial.claim.stated
    if not 1 < len(trial.operators) < _MOST_OPERATORS:
        return
    if "/" in trial.operators and "*" not in trial.operators:
        whole = with_partial_results(left, lambda part, sign: Call("floor", [part]) if sign == "/" else part)
        if trial.value(whole) == trial.value(right):
            yield Version(whole, right)
    if not isinstance(trial.true, int) or "/" in trial.operators:
        yield from (Version(with_partial_results(left, partial(_rounded, places)), right) for places in (2, 3, 4))


def _rounded(places: int, part: Node, _operator: str) -> Node:
    return Call("round", [part, Figure(10**places)])


def brackets_left_out(trial: Trial) -> Iterator[Version]:
    """The slash stands for a fraction bar, as in $70 + $96 / 2 = $83. Never where the question sets the order."""
    left, right = trial.claim.expression, trial.claim.stated
    if not trial.exchange.question.asks and len(trial.operators) <= _MOST_OPERATORS:
        yield from (Version(node, right) for node in _regrouped(left))
        yield from (Version(left, node) for node in _regrouped(right))


def _regrouped(node: Node) -> Iterator[Node]:
    """a + b / c as (a + b) / c, a / b + c as a / (b + c), a of b - c as a of (b - c), and a × 2+1/2 as a × 2½."""
    if not isinstance(node, Fold) or not node.steps:
        return
    last_sign, last = node.steps[-1]
    if last_sign in "+-" and isinstance(last, Fold) and last.steps[-1][0] == "/":
        yield Fold(node.head, [*node.steps[:-1], (last_sign, last.head), *last.steps])
    if [sign for sign, _ in node.steps] == ["*", "/", "*"]:  # 2×4 / 3×4
        yield Fold(node.head, [node.steps[0], ("/", Fold(node.steps[1][1], node.steps[2:]))])
    count = len(list(takewhile(lambda step: step[0] not in "+-", node.steps)))
    if 0 < count < len(node.steps):
        (sign, operand), rest = node.steps[count - 1], node.steps[count:]
        if sign in ("/", "of") or (sign == "*" and len(rest) == 1 and last_sign == "+" and operators_in(last) == ["/"]):
            yield Fold(node.head, [*node.steps[: count - 1], (sign, Fold(operand, rest))])
