"""Which figure of a reply a reader takes for the answer to an ask, and how sure we are of that."""

from typing import NamedTuple

from carnot_guard.arithmetic.tree import Fold, Node, figures_in
from carnot_guard.arithmetic.values import Exact, magnitude, middle, size_of
from carnot_guard.claims.asked.ask import Ask
from carnot_guard.claims.asked.statements import (
    is_incidental,
    is_named,
    is_operand,
    is_withheld,
    states_the_result,
)
from carnot_guard.claims.claim import Certainty
from carnot_guard.exchange import Exchange
from carnot_guard.judging.likeness import likeness
from carnot_guard.judging.tolerance import is_hedged, shows
from carnot_guard.lexicon.lists import words
from carnot_guard.reading import kinds as k
from carnot_guard.reading.answer_marks import field_of
from carnot_guard.reading.answers import Answer, Commitment
from carnot_guard.reading.figure import Figure
from carnot_guard.reading.figures import read_figures, with_unit
from carnot_guard.reading.parser import Expression
from carnot_guard.reading.roles import Role

_CONCLUDES = words("so therefore thus hence finally final total altogether")
_CALLS_IT_THE_ANSWER = words("answer result product sum difference")
_SEARCHED_TOKENS = 400
_OPENING_TOKENS = 12


class Takeaway(NamedTuple):
    side: Expression
    certainty: Certainty = Certainty.ASKED
    """ASKED if the reply gives it as the answer, and IMPLIED if it is only the likeliest figure."""
    is_right: bool = False
    approximate: bool = False


def takeaway_of(exchange: Exchange, ask: Ask, answer: Answer | None) -> Takeaway | None:
    """For a calculation: the value that the reply commits to, unless that is about something else."""
    if answer is None or answer.side.has_names or _only_repeats(ask, answer.side.node):
        return _right_figure(exchange, ask, 0, exchange.reply.count)
    side = answer.side
    if isinstance(side.node, Figure) and _gives(ask, side.node):
        return Takeaway(side, is_right=True, approximate=answer.approximate)
    if right := _right_figure_instead(exchange, ask, answer):
        if not _is_conclusion(exchange, ask, answer) or right.side.first > side.first:
            return right
        # A conclusion that differs from the working is the answer, unless it may be a further step.
        return Takeaway(side) if _replaces_the_working(exchange, ask, side) else None
    if answer.commitment <= Commitment.ASSERTED and is_withheld(exchange.reply, side.first):
        return None
    if answer.commitment > Commitment.ASSERTED or (not ask.partial and _is_the_result(exchange, ask, answer)):
        return Takeaway(side, approximate=answer.approximate)
    if answer.chain or not isinstance(side.node, Figure) or not _is_like_the_value(exchange, ask, side.node):
        return None
    return Takeaway(side, Certainty.IMPLIED, approximate=answer.approximate)


def takeaway_by_name(exchange: Exchange, ask: Ask) -> Takeaway | None:
    """For a value asked in words, whose reply is a report: the last figure that it calls by that value's name."""
    reply, answer = exchange.reply, exchange.answer
    is_only_ask = len(exchange.question.asks) == 1
    if answer and answer.commitment == Commitment.MARKED and is_only_ask:
        return takeaway_of(exchange, ask, answer)
    figures = [f for f in _figures(exchange, 0, reply.count) if f.role is Role.QUANTITY and not is_operand(reply, f)]
    figures = [f for f in figures if f.percent == ask.is_share or reply.count < 6 or _gives(ask, f)]
    given = {magnitude(figure.value) for figure in figures_in(ask.expression)}
    new = [f for f in figures if magnitude(f.value) not in given]
    named = next(
        (f for f in reversed(figures) if is_named(exchange, ask, f, is_new=magnitude(f.value) not in given)), None
    )
    right = next((f for f in reversed(new) if _gives(ask, f)), None)
    if named and _gives(ask, named):
        return Takeaway(_side(named), is_right=True)
    if right and not (named and named.first > right.first and states_the_result(exchange, ask, _side(named))):
        return Takeaway(_side(right), is_right=True)
    closing = [f for f in new if len(new) == 1 or (answer and answer.side.first == f.first)]
    stated = named or (closing[0] if closing and is_only_ask else None)
    if stated is None or is_withheld(reply, stated.first):
        return None
    if named or (len(new) == 1 and states_the_result(exchange, ask, _side(stated))):
        return Takeaway(_side(stated))
    return Takeaway(_side(stated), Certainty.IMPLIED) if _is_like_the_value(exchange, ask, stated) else None


def _gives(ask: Ask, figure: Figure) -> bool:
    """Whether a figure is plainly the value asked for. This only chooses the figure, which is then judged."""
    may_be_rounded = figure.places or figure.percent or figure.scale > 1 or ask.topic or is_hedged(figure)
    for value in ask.values:
        true = -value if ask.unsigned and (middle(value) < 0) != (figure.face < 0) else value
        if figure.value == true or (may_be_rounded and shows(figure, true, hedged=is_hedged(figure))):
            return True
    return False


def _is_like_the_value(exchange: Exchange, ask: Ask, figure: Figure) -> bool:
    """A figure that nothing calls the answer is a step or an aside, unless it looks like a slip for the value."""
    if figure.places is None or figure.digits in exchange.question.vocabulary:
        return False
    size = size_of(middle(ask.values[0])) / size_of(figure.scaled(1))
    return len(figure.significant) > 1 and likeness(size_of(figure.face), figure.places, size) not in (None, "scale")


def _only_repeats(ask: Ask, stated: Node) -> bool:
    """47 × 28 is no answer to 47 × 28, though 3/4 is one to 3 ÷ 4."""
    if isinstance(stated, Figure) or (isinstance(stated, Fold) and [sign for sign, _ in stated.steps] == ["/"]):
        return False
    return _faces(stated) == _faces(ask.expression)


def _faces(node: Node) -> list[Exact]:
    return [figure.face for figure in figures_in(node)]


def _right_figure_instead(exchange: Exchange, ask: Ask, answer: Answer) -> Takeaway | None:
    """The true value elsewhere in the reply, since what we took for the answer may be about something else."""
    reply, side = exchange.reply, answer.side
    if answer.commitment == Commitment.MARKED:
        if exchange.retraction >= side.stop:
            return _right_figure(exchange, ask, side.stop, reply.count)
        # A reply that opens with the answer may go on to another question, which has figures of its own.
        opening = reply.kinds.find(k.NUMBER, 0, min(side.first, _OPENING_TOKENS))
        has_other_terms = k.NUMBER in reply.kinds[opening + 1 : side.first] or reply.words[side.stop] in ("when", "if")
        goes_on = exchange.retraction < opening and has_other_terms
        return _right_figure(exchange, ask, opening, opening + 1) if goes_on else None
    return _right_figure(exchange, ask, 0, reply.count)


def _is_conclusion(exchange: Exchange, ask: Ask, answer: Answer) -> bool:
    is_asserted = Commitment.GUESSED < answer.commitment < Commitment.MARKED and not answer.approximate
    is_figure = isinstance(answer.side.node, Figure) and not answer.chain and not is_hedged(answer.side.node)
    return is_asserted and is_figure and states_the_result(exchange, ask, answer.side)


def _replaces_the_working(exchange: Exchange, ask: Ask, side: Expression) -> bool:
    """Whether it is called the answer, or looks like a slip for it. After a percentage, a net amount often follows."""
    reply = exchange.reply
    first, stop = reply.sentence(side.first)
    if field_of(reply, side.first):
        return True
    if any(figure.percent for figure in figures_in(ask.expression)):
        return "answer" in reply.words[first : side.first]
    is_called = side.stop >= stop - 1 and not _CALLS_IT_THE_ANSWER.isdisjoint(reply.words[first : side.first])
    return is_called or (isinstance(side.node, Figure) and _is_like_the_value(exchange, ask, side.node))


def _right_figure(exchange: Exchange, ask: Ask, first: int, stop: int) -> Takeaway | None:
    """The last figure between two tokens that is the value asked for, and not so by chance."""
    for figure in reversed(_figures(exchange, first, stop)):
        if _gives(ask, figure) and not is_incidental(exchange, figure):
            return Takeaway(_side(figure), is_right=True)
    return None


def _figures(exchange: Exchange, first: int, stop: int) -> list[Figure]:
    figures = read_figures(exchange.reply, max(first, stop - _SEARCHED_TOKENS), stop)
    exchange.budget.spend(20 * len(figures))
    return figures


def _side(figure: Figure) -> Expression:
    assert figure.text is not None
    figure, stop = with_unit(figure.text, figure)
    return Expression(figure, figure.first, stop, has_names=False, ambiguous=False)


def _is_the_result(exchange: Exchange, ask: Ask, answer: Answer) -> bool:
    """Whether a closing statement gives the result, unlike a step of unfinished working or an aside."""
    reply, side = exchange.reply, answer.side
    if answer.commitment == Commitment.GUESSED or not isinstance(side.node, Figure | Fold):
        return False
    if answer.chain is None:
        return states_the_result(exchange, ask, side)
    if _faces(answer.chain.head.node) == _faces(ask.expression):
        return True
    if ask.values[0] in _faces(answer.chain.head.node) and _faces(side.node)[0] in _faces(ask.expression):
        return False  # it checks the answer by working back
    first, stop = reply.sentence(side.first)
    is_last = k.WORD not in reply.kinds[stop:] and k.NUMBER not in reply.kinds[side.stop :]
    is_all_the_working = len(exchange.chains) == 1 and first == 0
    return is_last and (is_all_the_working or not _CONCLUDES.isdisjoint(reply.words[first : side.first]))
