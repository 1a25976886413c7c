"""Calculations that are asked in a set phrase: "what percent of 50 is 18", "how many times does 8 go into 200"."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from carnot_guard.arithmetic.evaluate import value_of
from carnot_guard.arithmetic.tree import Fold, Node, Number
from carnot_guard.asking.question import Ask, Question
from carnot_guard.limits import Budget
from carnot_guard.reading.quantities import numbers_of


class Idiom(NamedTuple):
    pattern: re.Pattern[str]
    """Matches the whole question, with # for each number and #% for a percentage."""
    build: Callable[[Number, Number], Node]
    percent: bool = False


def _idiom(pattern: str, sign: str, *, swap: bool = False, percent: bool = False) -> Idiom:
    whole = re.compile(rf"[a-z', ]{{0,40}}?(?:{pattern})(?: ,)?(?: please)?(?: [?.])?")
    return Idiom(whole, lambda a, b: Fold(b, [(sign, a)]) if swap else Fold(a, [(sign, b)]), percent)


_CUES = frozenset({"percent", "percentage", "%", "into", "than"})
_PERCENT = "(?:percent|percentage|%)"
_IDIOMS = (
    _idiom(rf"what {_PERCENT} of # is #", "/", swap=True, percent=True),
    _idiom(rf"# is what {_PERCENT} of #|what {_PERCENT} is # (?:out )?of #", "/", percent=True),
    _idiom(rf"# (?:out of|of|/) # as a {_PERCENT}|# as a {_PERCENT} of #", "/", percent=True),
    _idiom(r"# is #% of what(?: number)?", "/"),
    _idiom(r"#% of what(?: number)? is #", "/", swap=True),
    _idiom(r"how many times (?:does|can|will) # (?:go|fit) into #", "/", swap=True),
    _idiom(
        r"(?:what is|what's|how much is|calculate) (?:an? |the )?#% "
        r"(?:tip|tax|vat|commission) (?:on|of|for) #(?: dollars)?",
        "*",
    ),
    _idiom(r"(?:what is|what's) # more than #", "+"),
    _idiom(r"(?:what is|what's) # less than #", "-", swap=True),
)


def idioms(question: Question, budget: Budget) -> Iterator[Ask]:
    text = question.text
    if text.count > 24 or _CUES.isdisjoint(text.words) or len(numbers := numbers_of(text)) != 2:
        return
    tokens = text.words[: text.count]
    for number in reversed(numbers):
        tokens[number.first - bool(number.currency) : number.stop] = ["#%" if number.percent else "#"]
    shape = " ".join(tokens).strip()
    for idiom in _IDIOMS:
        if idiom.pattern.fullmatch(shape):
            node = idiom.build(*numbers)
            if (value := value_of(node, budget)) is not None:
                yield Ask(text.quote(0, text.count), node, value, percent=idiom.percent)
            return
