"""For an ask whose answer is a measure, a date or a root: which of those in the reply is the answer."""

from collections.abc import Callable, Iterable, Sequence
from typing import Generic, NamedTuple, Protocol, TypeVar

from carnot_guard.claims.asked.ask import Ask
from carnot_guard.claims.asked.questions.surroundings import goes_on, is_about_format
from carnot_guard.claims.asked.statements import is_withheld
from carnot_guard.exchange import Exchange, Question
from carnot_guard.lexicon.lists import words
from carnot_guard.reading import kinds as k
from carnot_guard.reading.instructions import sets_other_task, wants_estimate

_NAMES_THE_ANSWER = words("answer so therefore thus hence \\boxed")


class Placed(Protocol):
    @property
    def first(self) -> int: ...
    @property
    def stop(self) -> int: ...


class Place(NamedTuple):
    first: int
    stop: int


_Thing = TypeVar("_Thing", bound=Placed)


class Choice(NamedTuple, Generic[_Thing]):
    answer: _Thing
    is_sure: bool
    """It is what a reader takes away, and not merely the likeliest."""
    doubt: str = ""


def is_all_that_is_asked(question: Question, used: Iterable[Placed]) -> bool:
    """Whether the question has no other number, further step or second question."""
    text = question.text
    taken = {at for each in used for at in range(each.first, each.stop)}
    others = (at for at in range(text.count) if text.kinds[at] in k.NUMBER + k.CLOCK + k.VULGAR and at not in taken)
    is_one_question = text.words.count("?") < 2 or "=" in question.vocabulary
    last = max(taken, default=0)
    return is_one_question and all(is_about_format(text, at) for at in others) and not _asks_more(question, last)


def _asks_more(question: Question, last: int) -> bool:
    text = question.text
    return "then" in text.words[last:] or (goes_on(text, last, text.count) and "convert" not in text.words[last:])


def choose(
    exchange: Exchange, ask: Ask, candidates: Sequence[_Thing], is_right: Callable[[_Thing], bool]
) -> Choice[_Thing] | None:
    """A right one, unless a wrong one is set out as the answer after it. Else the one that is set out, or the last."""
    values = [each for each in candidates[-40:] if not _is_an_operand(exchange, each)]
    if not values:
        return None
    stressed = [each for each in values if is_set_out(exchange, each)]
    right = [each for each in values if is_right(each)]
    if right:
        is_overridden = (
            stressed and stressed[-1].first > right[-1].first and not set(map(id, right)) & set(map(id, stressed))
        )
        return Choice(right[-1], not is_overridden)
    answer = (stressed or values)[-1]
    is_sure = (
        (answer is values[-1] or len(stressed) == 1)
        if stressed
        else len(values) == 1 and _ends_the_working(exchange, answer)
    )
    return Choice(answer, is_sure and not is_withheld(exchange.reply, answer.first), ask.doubt or other_task(exchange))


def _ends_the_working(exchange: Exchange, thing: Placed) -> bool:
    """Whether no new number follows it, other than in an aside."""
    reply, given = exchange.reply, exchange.question.vocabulary
    rest = reply.kinds.find(k.CLOSE, thing.stop) + 1 if reply.kinds[thing.stop] == k.OPEN else thing.stop
    return not any(word[0].isdigit() and word not in given for word in reply.words[max(rest, thing.stop) :])


def _is_an_operand(exchange: Exchange, thing: Placed) -> bool:
    kinds, signs = exchange.reply.kinds, k.PLUS + k.TIMES + k.SLASH
    is_bullet = kinds[thing.first - 2] == k.LINE
    return (kinds[thing.first - 1] in signs and not is_bullet) or kinds[thing.stop] in signs


def is_set_out(exchange: Exchange, thing: Placed) -> bool:
    """Whether it is in bold, or its sentence is named as the answer or the conclusion."""
    reply = exchange.reply
    opening, start = reply.sentence(thing.first)[0], reply.start(thing.first)
    is_bold = reply.raw.count("**", reply.raw.rfind("\n", 0, start) + 1, start) % 2 == 1
    return is_bold or not _NAMES_THE_ANSWER.isdisjoint(reply.words[opening : thing.first])


def other_task(exchange: Exchange) -> str:
    """The name of the reason why the reply need not give the exact answer, if there is one."""
    question = exchange.question
    if wants_estimate(question.wording):
        return "estimate_asked_for"
    return "other_task" if sets_other_task(question.system, question.wording) else ""
