"""Everyday sums on two or three figures: a split bill, a discount, a tip, a price for several, a change."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from carnot_guard.arithmetic.evaluate import value_of
from carnot_guard.arithmetic.tree import Fold, Node, Number
from carnot_guard.asking.question import Ask, Question
from carnot_guard.asking.topics import CHANGE, CLOSING, CONDITIONS, DIFFERENCE, EACH, PRICE, SHARE
from carnot_guard.limits import Budget
from carnot_guard.reading.marks import under_each_mark
from carnot_guard.reading.shapes import SURCHARGE, figures_in, shape_of, wording_pattern
from carnot_guard.reading.units import UNITS
from carnot_guard.reading.vocabulary import words

_ONE = Number(1, None, 0, 0)
_CUES = words("split divide share difference change more less fewer % percent percentage rate each apiece per")
_LONGEST = 40


class Sum(NamedTuple):
    pattern: str
    """Matches the whole question."""
    claim: str
    build: Callable[..., Node]
    topic: frozenset[str]
    allows: frozenset[str] = frozenset()
    """Words that set a condition elsewhere, and are part of this question."""
    rival: Callable[..., Node] | None = None
    """What a reply may give instead: the saving, or the tip alone."""


def _times(a: Node, b: Node) -> Node:
    return Fold(a, [("*", b)])


def _over(a: Node, b: Node) -> Node:
    return Fold(a, [("/", b)])


def _plus_rate(a: Node, b: Node) -> Node:
    return _times(a, Fold(_ONE, [("+", b)]))


def _less_rate(a: Node, b: Node) -> Node:
    return _times(a, Fold(_ONE, [("-", b)]))


def _difference(a: Node, b: Node) -> Node:
    return Fold(b, [("-", a)])


_WHAT = r"(?:what's|whats|what is|what was|calculate|find)"
_THEN = r" (?:[.,?] )?(?:so |and )?"
_EACH_PAYS = (
    rf"(?:{_THEN}(?:how much|what)(?: does| do| is| will| should)?(?: it| we)? (?:each|per|everyone)"
    rf"(?: person| one| of us)?(?: pay| owe| get)?|{_THEN}what's each (?:person's )?share)"
)
_AMONG = (
    r"(?: evenly| equally)?(?: between| among| amongst| across)? <b#>"
    r"(?: ways| people| friends| of us| roommates| guests)(?: evenly| equally)?"
)
_TO_PAY = (
    rf"{_THEN}(?:(?:what|how much) (?:do|will|would) (?:i|we) (?:pay|owe)|how much (?:is|does) it(?: cost)?(?: now)?"
    rf"|{_WHAT} (?:the|my) (?:(?:final|sale|new|discounted|total) (?:price|cost|bill|amount)|total|price))"
)
_PERCENT_CHANGE = r"(?:percent(?:age)?|%) (?:change|increase|decrease|growth|drop)"
_A_PRICE = r"(?:<w:1,4> (?:is|was|costs?|comes to|came to) |an? )?<a$>(?: <w:1,1>)?"
# A figure after one of these is a measure, and not part of a name such as "iPhone 15".
_MEASURED = (
    r"(?:(?:is|was|are|were|read|reads|at|to|from|of|costs?|got|scored|had|has|sold|weighs?|and|now|month|week|year) "
    r"|(?=\$))"
)
_SUMS = (
    Sum(
        rf"(?:can you |please )?(?:split|divide|share)(?: a| the| our)?(?: bill of)? <a>"
        rf"(?: <w:1,2>)?{_AMONG}{_EACH_PAYS}?"
        rf"|{_A_PRICE}{_THEN}split(?: it)?{_AMONG}{_EACH_PAYS}?"
        rf"|{_A_PRICE}{_THEN}(?:there are|there were|we are|we're) <b#>(?: of us| people){_EACH_PAYS}"
        r"|(?:i|we) (?:spent|paid) <a$> (?:for|on) <b#> <w:1,3>"
        rf"{_THEN}{_WHAT} the (?:average )?(?:price|cost) (?:per|(?:for|of) each) (?P<per>\w+)",
        "{a} ÷ {b}",
        _over,
        EACH,
        words("each per will should ways"),
    ),
    Sum(
        rf"(?:split |divide )?(?:the )?{_A_PRICE} (?:plus|with)(?: an?)? <c%> {SURCHARGE}"
        rf"(?:{_THEN}split(?: it)?)?{_AMONG}{_EACH_PAYS}?",
        "{a} plus {c}, ÷ {b}",
        lambda a, b, c: _over(_plus_rate(a, c), b),
        EACH,
        words("each per plus tip tax will should ways"),
    ),
    Sum(
        rf"{_A_PRICE}{_THEN}(?:with|at|it's|it is|now|there's|i have|i get)?(?: an?)? ?<b%> "
        rf"(?:off|discount|coupon){_TO_PAY}"
        rf"|(?:{_WHAT}|how much is) {_A_PRICE} (?:with|after|less)(?: an?)? <b%> (?:off|discount)"
        rf"|(?:if )?<w:1,3> is <b%> off <a$>{_TO_PAY}",
        "{a} less {b}",
        _less_rate,
        PRICE,
        words("off discount after if will would new"),
        _times,
    ),
    Sum(
        rf"add(?: an?)? <b%> {SURCHARGE} to(?: an?| my| the)? <a>(?: <w:1,1>)?(?:{_TO_PAY})?"
        rf"|(?:{_WHAT} |how much is )?{_A_PRICE} plus(?: an?)? <b%> {SURCHARGE}(?:{_TO_PAY})?",
        "{a} plus {b}",
        _plus_rate,
        PRICE,
        words("plus tip tax will would"),
        _times,
    ),
    Sum(
        r"(?:(?:what|how much) (?:do|would|will|are|is|for)"
        r"|(?:what's |what is )?(?:the )?(?:total|price|cost)(?: cost| price)? (?:for|of)) "
        r"<a#> <w:1,2>(?: cost)? (?:at|@) <b$> (?:each|apiece)(?: cost| come to)?",
        "{a} × {b}",
        _times,
        PRICE,
        words("each apiece will would"),
    ),
    Sum(
        rf"(?:<w:1,8> )??{_MEASURED}<a>(?: <w:1,8>)? {_MEASURED}<b>(?: <w:1,4>)?{_THEN}"
        rf"(?:{_WHAT} the (?:difference|change)(?: between (?:them|the two))?"
        rf"|how (?:many|much) (?:more|less|fewer) is that)",
        "the difference between {a} and {b}",
        _difference,
        DIFFERENCE,
        words("last"),
    ),
    Sum(
        rf"(?:<w:1,6> )?from <a>(?: <w:1,3>)? to <b>(?: <w:1,3>)?{_THEN}"
        rf"(?:(?:{_WHAT} the )?{_PERCENT_CHANGE}"
        rf"|what {_PERCENT_CHANGE} is (?:that|this))"
        rf"|(?:<w:1,4> )?<a>(?: <w:1,1>)? last (?P<period>\w+)(?: ,)?(?: and)? <b>(?: <w:1,1>)? this "
        rf"(?P=period){_THEN}{_WHAT} the {_PERCENT_CHANGE}"
        rf"|{_WHAT} the {_PERCENT_CHANGE} from <a> to <b>",
        "the change from {a} to {b}",
        lambda a, b: _over(_difference(a, b), a),
        CHANGE,
        words("last drop dropped"),
    ),
    Sum(
        rf"(?:<w:1,3> )?<a#>(?: <w:1,2>)? (?:out )?of <b#>(?: <w:1,4>)?{_THEN}what (?:percent(?:age)?|%) is "
        rf"(?:that|this)",
        "{a} ÷ {b}",
        _over,
        SHARE,
    ),
)


def everyday_sums(question: Question, budget: Budget) -> Iterator[Ask]:
    text, conversation = question.text, question.conversation
    if (
        text.count > _LONGEST
        or not 1 < text.kinds.count("n") + text.kinds.count("N") < 5
        or _CUES.isdisjoint(text.words)
    ):
        return
    conditions = CONDITIONS.intersection(text.words)
    sums = [kind for kind in _SUMS if conditions <= kind.allows]
    if not sums or conversation.after or under_each_mark(text)[0].decimal_mark != text.decimal_mark:
        return
    shape = shape_of(text, 0, text.count)
    for kind in sums:
        if match := wording_pattern(f"(?:{kind.pattern}){CLOSING}").fullmatch(shape.wording):
            figures = figures_in(match, shape)
            if (per := match.groupdict().get("per")) and not text.words[figures["b"].stop].startswith(per):
                return  # 12 gallons, and the price per litre
            node, compares = kind.build(**figures), kind.topic in (DIFFERENCE, CHANGE)
            if (compares and not _are_alike(question, figures["a"], figures["b"])) or (
                value := value_of(node, budget)
            ) is None:
                return
            rival = value_of(kind.rival(**figures), budget) if kind.rival else None
            claim = kind.claim.format(**{name: text.quote(n.first, n.stop) for name, n in figures.items()})
            rivals = () if rival is None else (rival,)
            yield Ask(
                claim, node, value, kind.topic in (CHANGE, SHARE), topic=kind.topic, rivals=rivals, unsigned=compares
            )
            return


def _are_alike(question: Question, a: Number, b: Number) -> bool:
    units = {UNITS.get(question.text.words[number.stop]) for number in (a, b)} - {None}
    return a.currency == b.currency and len(units) < 2 and (a.scale > 1) == (b.scale > 1)
