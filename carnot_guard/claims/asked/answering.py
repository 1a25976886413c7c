"""The claim that a reply makes by answering: the figure that a reader takes away is the value asked for."""

from collections.abc import Iterator

from carnot_guard.arithmetic.evaluate import value_of
from carnot_guard.arithmetic.terms import built
from carnot_guard.arithmetic.tree import Fold, Node, figures_in
from carnot_guard.arithmetic.values import magnitude
from carnot_guard.claims.asked.ask import Ask
from carnot_guard.claims.asked.doubts import doubt_about
from carnot_guard.claims.claim import Certainty, Claim
from carnot_guard.exchange import Exchange
from carnot_guard.judging.tolerance import is_hedged, shows
from carnot_guard.lexicon.lists import words
from carnot_guard.reading import kinds as k
from carnot_guard.reading.answers import Answer, Commitment, listed_answers
from carnot_guard.reading.cues import last_retraction
from carnot_guard.reading.figure import Figure
from carnot_guard.reading.figures import read_figures
from carnot_guard.reading.lexer import Text
from carnot_guard.reading.parser import Expression

_CONCLUDES = words("so therefore thus hence finally final total altogether")
_HINTS = words("first start begin hint try step round")
_DECLINES = words("can't cannot unable won't")
_NAMES_THE_RESULT = _CONCLUDES | words(
    "the answer result product sum difference quotient value it it's that that's this which is are equals makes "
    "gives comes out to you we get have of in my our your and then exactly overall short other words , : $ = ( "
    "giving making be would will correct actually"
)
_SEARCHED_TOKENS = 400
_OPENING_TOKENS = 12


def answers(exchange: Exchange) -> Iterator[Claim]:
    asks = exchange.question.asks
    found: list[Answer | None] = []
    if len(asks) == 1:
        found = [exchange.answer]
    elif asks:
        found = listed_answers(exchange.reply, exchange.chains, exchange.budget)
    for at, ask in enumerate(asks):
        if claim := _claim_for(exchange, ask, found[at] if len(found) == len(asks) else None):
            yield claim


def _claim_for(exchange: Exchange, ask: Ask, answer: Answer | None) -> Claim | None:
    if answer is None or answer.side.has_names or _only_repeats(ask, answer.side.node):
        right = _right_figure(exchange, ask, exchange.reply.count - _SEARCHED_TOKENS, exchange.reply.count)
        return claim_of(ask, right) if right else None
    side = answer.side
    claim = claim_of(ask, side.node)
    claim.where, claim.hedged = exchange.reply.span(side.first, side.stop), answer.approximate
    if isinstance(side.node, Figure) and _gives(exchange, ask, side.node):
        return claim
    if right := _right_figure_instead(exchange, ask, answer):
        return claim_of(ask, right)
    claim.doubt = ask.doubt or doubt_about(exchange, ask, side)
    if not _is_committed(exchange, ask, answer):
        claim.certainty = Certainty.INFERRED
    return claim


def claim_of(ask: Ask, stated: Node) -> Claim:
    meanings = (ask.expression, *ask.alternatives)
    if ask.is_share and isinstance(stated, Figure) and not stated.percent:
        in_points = tuple(built(lambda share: share * 100, meaning) for meaning in meanings)
        meanings = in_points + meanings if magnitude(stated.face) > 1 else meanings + in_points
    return Claim(
        stated,
        meanings[0],
        ask.certainty,
        ask.wording,
        alternatives=meanings[1:],
        doubt=ask.doubt,
        unsigned=ask.unsigned,
        is_whole=not ask.topic,
        answers=True,
    )


def _gives(exchange: Exchange, ask: Ask, figure: Figure) -> bool:
    """Whether a figure is plainly the value asked for. This only chooses the figure to judge."""
    for meaning in (ask.expression, *ask.alternatives):
        true = value_of(meaning, exchange.budget)
        if true is not None and (
            figure.value == true or ((figure.places or is_hedged(figure)) and shows(figure, true))
        ):
            return True
    return False


def _only_repeats(ask: Ask, stated: Node) -> bool:
    """47 × 28 is no answer to 47 × 28, though 3/4 is one to 3 ÷ 4."""
    if isinstance(stated, Figure) or (isinstance(stated, Fold) and [sign for sign, _ in stated.steps] == ["/"]):
        return False
    return _faces(stated) == _faces(ask.expression)


def _faces(node: Node) -> list[object]:
    return [figure.face for figure in figures_in(node)]


def _right_figure_instead(exchange: Exchange, ask: Ask, answer: Answer) -> Figure | None:
    """The true value elsewhere in the reply, where what we took for the answer may be about something else."""
    reply, side = exchange.reply, answer.side
    retraction = last_retraction(reply)
    if retraction >= side.stop:
        return _right_figure(exchange, ask, side.stop, reply.count)
    if answer.commitment == Commitment.MARKED:  # a reply that opens with the answer may go on to another question
        opening = reply.kinds.find(k.NUMBER, 0, min(side.first, _OPENING_TOKENS))
        is_same_question = _names_the_result(exchange, side) and k.NUMBER not in reply.kinds[opening + 1 : side.first]
        return (
            _right_figure(exchange, ask, opening, opening + 1)
            if retraction < opening and not is_same_question
            else None
        )
    if _is_conclusion(exchange, answer):
        return _right_figure(exchange, ask, side.stop, reply.count)
    return _right_figure(exchange, ask, reply.count - _SEARCHED_TOKENS, reply.count)


def _is_conclusion(exchange: Exchange, answer: Answer) -> bool:
    """Whether it is asserted as the result and as nothing else, so that a right figure before it is overridden."""
    reply, side = exchange.reply, answer.side
    closes = reply.kinds[side.stop] in k.END + k.BANG and reply.words[side.stop] != "?"
    is_plain = isinstance(side.node, Figure) and not side.node.unit and not is_hedged(side.node)
    is_asserted = answer.commitment > Commitment.GUESSED and answer.chain is None and not answer.approximate
    return is_asserted and is_plain and closes and _names_the_result(exchange, side)


def _names_the_result(exchange: Exchange, side: Expression) -> bool:
    """Whether its sentence has no subject but the result, as in "So the product is 1326"."""
    reply = exchange.reply
    lead = reply.words[reply.sentence(side.first)[0] : side.first]
    return len(lead) > 1 and _NAMES_THE_RESULT.issuperset(lead)


def _right_figure(exchange: Exchange, ask: Ask, first: int, stop: int) -> Figure | None:
    """The last figure between two tokens that is the value asked for, and not so by chance."""
    if ask.doubt or ask.certainty is Certainty.INFERRED:
        return None
    figures = read_figures(exchange.reply, max(first, 0), stop)
    exchange.budget.spend(10 * len(figures))
    return next((f for f in reversed(figures) if _gives(exchange, ask, f) and not _is_incidental(exchange, f)), None)


def _is_incidental(exchange: Exchange, figure: Figure) -> bool:
    """Whether it is an operand, the number of a step, denied, or one of the question's own figures."""
    reply = exchange.reply
    before, after = reply.kinds[figure.first - 1], reply.kinds[figure.stop]
    if (before in k.OPERATOR and before != k.MINUS) or after in k.OPERATOR + k.LETTER:
        return True
    if reply.words[figure.first - 1] in ("not", "step") or _numbers_an_item(reply, figure):
        return True
    is_stressed = before in k.VERB + k.EQUALS or reply.raw.endswith("**", 0, reply.start(figure.first))
    return figure.digits in exchange.question.vocabulary and not is_stressed


def _numbers_an_item(reply: Text, figure: Figure) -> bool:
    opens_a_line = reply.kinds[figure.first - 1] in k.LINE + k.SYMBOL
    return opens_a_line and reply.kinds[figure.stop] in k.STOP + k.CLOSE + k.COLON and bool(reply.gaps[figure.stop + 1])


def _is_committed(exchange: Exchange, ask: Ask, answer: Answer) -> bool:
    """Whether the value is given as the answer, unlike a hint, a step of unfinished working, or an aside."""
    reply, side = exchange.reply, answer.side
    if answer.commitment != Commitment.ASSERTED:
        return answer.commitment > Commitment.ASSERTED
    first, stop = reply.sentence(side.first)
    if ask.partial or reply.words[stop] == "?" or not isinstance(side.node, Figure | Fold):
        return False
    lead = reply.words[first : side.first]
    if answer.chain is None:
        return _HINTS.isdisjoint(lead) and _DECLINES.isdisjoint(reply.words[:first])
    if _faces(answer.chain.head.node) == _faces(ask.expression):
        return True
    closes = k.WORD not in reply.kinds[stop:] and k.NUMBER not in reply.kinds[side.stop :] and _HINTS.isdisjoint(lead)
    return closes and ((len(exchange.chains) == 1 and first == 0) or not _CONCLUDES.isdisjoint(lead))
