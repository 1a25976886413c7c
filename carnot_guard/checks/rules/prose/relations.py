"""The wordings in which a sentence says that two figures, a and b, give a third, c."""

from collections.abc import Callable
from operator import add, mul, sub
from typing import NamedTuple

from carnot_guard.arithmetic.values import Value, divide
from carnot_guard.reading.shapes import HEDGE, SURCHARGE
from carnot_guard.reading.vocabulary import words


class Relation(NamedTuple):
    claim: str
    compute: Callable[[Value, Value], Value]
    rival: Callable[[Value, Value], Value]
    """What the same words may also mean."""
    cues: tuple[frozenset[str], ...]
    """Its wordings are tried only on a sentence with a word from each set."""
    wordings: tuple[str, ...]
    """Each is a `wording_pattern`."""


_IS = (
    r"(?: [,(—–-])?(?: so| which| that| and that)?(?: will| would)?"
    r"(?: (?:comes?|came|works?|adds?|amounts?)(?: out| up)? to| (?:costs?|be|totals?|makes?|gives?)(?: you)?"
    r"| that's| it's| you(?:'ll|'d)? pay| (?:the|your) total is| is| are| equals?| totall?ing|(?: for)? a total of"
    rf"| so| =| :)(?: a total of)?{HEDGE}"
)
_PERCENT = words("% percent pct cent")
_THE = r"(?: an?| the| your| our)?"
_NOUN = r"(?: <w:1,2>)?"
_EACH = r"(?:each|apiece|ea|(?:per|an?|/) (?P<per>[a-z]+))"
_SO_MANY_AT = rf"\( <a#>{_NOUN} (?:[×x@]|at) <b$>(?: {_EACH})? \)"
_OFF = r"<b%> (?:off|discount)"
_BRINGS = r" brings (?:it|that|the price|the total)(?: down)? to"
_A_RATE_OF = rf" (?:for |giving )?an?{_NOUN} (?:rate|share) of"
_PART_OF_WHOLE = rf"<a>{_NOUN} (?:out )?of{_THE} <b>(?: <w:1,4>)?"

RELATIONS = (
    Relation(
        "{a} × {b}",
        mul,
        divide,
        (words("each apiece ea per @ at ("), words("at @ of costing priced with × x *")),
        (
            rf"<a#>(?: [x×])?(?: <w:1,3>)? (?:at|@|of|costing|priced at|with) <b>(?: <w:1,1>)? {_EACH}{_IS} <c>",
            rf"<a#>(?: [x×])? <w:1,4> @ <b>{_IS} <c>|<a#>(?: [x×])? <w:1,3> at <b$>{_IS} <c$>",
            rf"\bat <b$> {_EACH} , <a#> <w:1,2>{_IS} <c$>",
            rf"{_SO_MANY_AT}(?: [:—–=-])? <c$>",
            rf"<c$> {_SO_MANY_AT}",
            rf"<c$>(?: <w:1,4>)? (?:is for|covers) <a#> <w:1,3> at <b$> {_EACH}",
            rf"\( <b$>(?: {_EACH})? [×x] <a#>{_NOUN} \)(?: [:—–=-])? <c$>",
        ),
    ),
    Relation(
        "{a} - {b}",
        sub,
        add,
        (words("leaving leaves profit"), words("spent paid used costs expenses")),
        (
            r"(?:had|have|started with|budget (?:is|was|of)) <a$>(?: ,)? and(?: you| we)?(?: have)? (?:spent|paid|used)"
            rf" <b$> ,(?: which)? (?:leaving|leaves)(?: you)?(?: with)?{HEDGE} <c$>",
            r"(?:revenue|sales) (?:is|was|were|of) <a$> and (?:costs|expenses) (?:are|were|of) <b$>(?: ,)?"
            rf" (?:for|leaving|leaves|giving|gives) a profit of{HEDGE} <c$>",
        ),
    ),
    Relation(
        "{a} ÷ {b}",
        divide,
        lambda a, b: 1 - divide(a, b),
        (words("of"), _PERCENT),
        (
            rf"{_PART_OF_WHOLE}(?: \(| is| [,—–-](?: or| which is| that's|{_A_RATE_OF})"
            rf"| \. that(?:'s| is)){HEDGE} <c%>",
            rf"{_PART_OF_WHOLE} ,(?: for)? an? <c%> \w+ rate",
            rf"out of <b>{_NOUN} , <a>(?: <w:1,3>)? ,(?: or|{_A_RATE_OF}){HEDGE} <c%>",
            rf"<c%>(?: <w:1,3>)? \( {_PART_OF_WHOLE} \)",
        ),
    ),
    Relation(
        "{a} less {b}",
        lambda a, b: a * (1 - b),
        mul,
        (words("off discount"), _PERCENT),
        (
            rf"(?:with|after|at){_THE} {_OFF}(?: ,)?{_THE} <a$>{_NOUN}(?:{_IS}| drops to| becomes) <c$>",
            rf"<a$>{_NOUN} (?:with|after|less|at){_THE} {_OFF}{_IS} <c$>",
            rf"(?:price is|costs) <a$> , (?:so|and){_THE} {_OFF}{_BRINGS} <c$>",
            rf"<b%> (?:off|discount on){_THE} <a$>{_NOUN}(?:{_BRINGS}| leaves) <c$>",
        ),
    ),
    Relation(
        "{a} plus {b}",
        lambda a, b: a * (1 + b),
        lambda a, b: divide(a, 1 + b),
        (words("tip tax vat gst service gratuity"), _PERCENT),
        (
            rf"<a$>{_NOUN} (?:plus|with){_THE} <b%> {SURCHARGE}{_IS} <c$>",
            rf"(?:with|adding){_THE} <b%> {SURCHARGE} (?:,|to){_THE} <a$>{_NOUN}(?:{_IS}|{_BRINGS}) <c$>",
        ),
    ),
    Relation(
        "{b} of {a}",
        mul,
        lambda a, b: divide(a * b, 1 + b),
        (words("tip tax vat gst service gratuity discount commission deposit fee"), _PERCENT),
        (rf"<b%> (?:{SURCHARGE}|discount|commission|deposit|fee) on{_THE} <a$>{_NOUN}(?:{_IS}| saves(?: you)?) <c$>",),
    ),
    Relation(
        "{a} ÷ {b}",
        divide,
        mul,
        (words("split shared divided spread across"), words("each apiece per into")),
        (
            rf"<a>{_NOUN} (?:split|shared|divided|spread)(?: evenly| equally)?(?: between| among| across| over)?"
            rf" <b#> <w:1,1>{_IS} <c>{_NOUN} (?:each|apiece|per person)",
            r"<a$>(?: <w:1,2>)? (?:split|divided) into <b#> <w:1,3> of <c$>",
            rf"<a>{_NOUN} across <b#> <w:1,1> ,(?: for)? an average of{HEDGE} <c>{_NOUN} (?:each|per (?P<one>\w+))",
        ),
    ),
)

SUMS_TO = (
    r"(?: [,(—–-])?(?: which| that| together| so)?(?: they| that)? (?:adds? up to|totall?ing|together comes? to"
    rf"|(?:for |making |comes? to |coming to )?a (?:combined |grand )?total of){HEDGE} <c>"
)
"""Closes a sentence whose other figures are the parts."""
