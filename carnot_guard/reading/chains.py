"""Finds each run of expressions joined by "=", "≈" or words such as "is": a = b = c."""

import re
from dataclasses import dataclass

from carnot_guard.arithmetic.tree import Fold, Name
from carnot_guard.lexicon.grammar import KINDS
from carnot_guard.lexicon.lists import words
from carnot_guard.limits import Budget
from carnot_guard.reading.lexer import Text
from carnot_guard.reading.parser import Expression, Parser

# An equals sign, or a verb that has an operator shortly before it and a number shortly after.
_ANCHOR = re.compile(r"[=~]|e(?=[wgTre]{0,3}[-cB(]{0,3}[nNhF])")
OPERATOR = re.compile(r"[-+*/^!mSfFpb]|[nh%N)]o[wo]?[cnN(]|P[wo]{0,3}[cnN]|[nwc)]v[nc(]|[nN)]Tw|n%n|%w[cn]|Nwo[nNa]")
_CLAUSE_BREAK = re.compile(r".*(?:[L:=~<\[\]\"]|\.(?![*v][nc]))", re.DOTALL)
# Where an expression may start. A number whose words lead straight into prose starts none that matters.
START = re.compile(
    r"c?[nN](?!w*+[gw,])|[hfFkBP]|\((?![wg])|\|(?=-?[n(fF])|c(?!n)|-(?=[nNc(fF])|[va](?=[-+*/^=~S])|a(?=s)|w(?=\([-n])"
)
_VERB = re.compile(r",?(?:g{0,2})e(?:[ewgT]{0,2}?)(?=r?[-cB(]{0,3}[nNhF])")
_VERB_FILLERS = words("which that we you would will it to out us me in exactly just simply precisely actually with") | {
    word for word, kind in KINDS.items() if kind == "e"
}
_JOIN_REACH = 24


@dataclass(slots=True)
class Link:
    """One "=" of a chain: the expression after it, and how the two sides are said to relate."""

    side: Expression
    approximate: bool
    verbal: bool
    implied: bool = False
    """There is no sign between the sides: they are given to the same label on two lines."""


@dataclass(slots=True)
class Chain:
    head: Expression
    links: list[Link]
    label: str = ""
    """The words that the chain gives a value to: the "total cost" of "Total cost = 3 × 4 = 12"."""

    @property
    def last(self) -> Expression:
        return self.links[-1].side if self.links else self.head


def find_chains(text: Text, budget: Budget) -> list[Chain]:
    parser, kinds = Parser(text, budget), text.kinds
    chains: list[Chain] = []
    used: set[int] = set()
    floor = 0
    for anchor in _ANCHOR.finditer(kinds):
        at = anchor.start()
        if at in used:
            floor = at + 1
            continue
        end = _end_of_left_side(kinds, at)
        clause = _CLAUSE_BREAK.match(kinds, floor, end)
        first = clause.end() if clause else floor
        if kinds[at] == "e" and not OPERATOR.search(kinds, max(first, at - 40), at):
            continue
        floor = at + 1
        chain = _from_left_side(parser, first, at) or _from_label(parser, first, end, at)
        if chain:
            _extend(parser, chain, used)
            if not (chain.label and chains and _joins(chains[-1], chain, text)):
                chains.append(chain)
    return chains


def _end_of_left_side(kinds: str, sign: int) -> int:
    """A line that starts with "=" continues the one above."""
    end = sign
    while kinds[sign] != "e" and end > 0 and sign - end < 4 and kinds[end - 1] == "L":
        end -= 1
    return end


def _from_left_side(parser: Parser, first: int, sign: int) -> Chain | None:
    """The chain whose first expression ends at the sign."""
    kinds = parser.kinds
    while (start := START.search(kinds, first, sign + 1)) and start.start() < sign:
        first = start.start()
        # A dash with a space after it is a bullet or a separator.
        side = None if kinds[first] == "-" and parser.gaps[first + 1] else parser.read(first)
        if side and (relation := _relation(parser, side.stop)) and relation[0] > sign:
            return Chain(side, [], side.node.letter if isinstance(side.node, Name) else "")
        if parser.gave_up:
            return None
        first = side.stop if side and side.stop <= sign else first + 1
    return None


def _from_label(parser: Parser, first: int, end: int, sign: int) -> Chain | None:
    """The chain that starts after the sign, where what stands before it is no expression."""
    relation = _relation(parser, sign) if parser.kinds[sign] != "e" else None
    side = parser.read(relation[0]) if relation else None
    return Chain(side, [], " ".join(parser.words[first:end])) if side else None


def _extend(parser: Parser, chain: Chain, used: set[int]) -> None:
    stop = chain.head.stop
    while relation := _relation(parser, stop):
        start, approximate, verbal = relation
        if (verbal and chain.links) or not (side := parser.read(start)):
            break
        used.update(range(stop, start))
        chain.links.append(Link(side, approximate, verbal))
        stop = side.stop


def _relation(parser: Parser, at: int) -> tuple[int, bool, bool] | None:
    """If an equality starts here: where its right side starts, whether it is hedged, and whether it is in words."""
    kinds = parser.kinds
    if kinds[at] not in "=~L,ge":
        return None
    sign = at
    while kinds[sign] == "L" and sign - at < 4:
        sign += 1
    verbal = kinds[sign] not in "=~"
    if not verbal:
        start = sign + 1 + (kinds[sign + 1] == "L")
    elif (verb := _VERB.match(kinds, at)) and _VERB_FILLERS.issuperset(
        parser.words[at + (kinds[at] == ",") : verb.end()]
    ):
        start = verb.end()
    else:
        return None
    hedged = kinds[start] in "r~"
    return start + hedged, hedged or kinds[sign] == "~", verbal


def _joins(previous: Chain, chain: Chain, text: Text) -> bool:
    """Joins "Cost = 50 × 5" and "Cost = 250" on the next line into one chain."""
    between = text.kinds[previous.last.stop : chain.head.first]
    if (
        previous.label != chain.label
        or not between.startswith("L")
        or len(between) > chain.label.count(" ") + _JOIN_REACH
    ):
        return False
    if chain.head.has_names and not chain.links:
        return False
    if not isinstance(previous.last.node, Fold) or previous.last.has_names:
        return False
    named = isinstance(chain.head.node, Name)
    sign = text.kinds[chain.head.first - 1]
    first, *rest = chain.links if named else [Link(chain.head, sign == "~", False), *chain.links]
    first.implied = True
    previous.links += [first, *rest]
    return True
