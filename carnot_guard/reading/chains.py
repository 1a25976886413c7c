"""Finds each run of expressions joined by "=", "≈" or words such as "is": a = b = c."""

from dataclasses import dataclass

from carnot_guard.arithmetic.tree import Fold, Name
from carnot_guard.lexicon.grammar import KINDS
from carnot_guard.lexicon.lists import words
from carnot_guard.limits import Budget
from carnot_guard.reading import kinds as k
from carnot_guard.reading.lexer import Text
from carnot_guard.reading.parser import Expression, Parser

# An equals sign, or a verb that has an operator shortly before it and a number shortly after.
_A_VALUE = "[MINUS CURRENCY BOXED OPEN]{0,3} [NUMERAL FRAC]"
_ANCHOR = k.pattern(f"[EQUALITY VERB] (?: (?<!VERB) | (?= [WORD GLUE TO HEDGE VERB]{{0,3}} {_A_VALUE}) )")
OPERATOR = k.pattern(
    "|".join(
        (
            "[OPERATOR BANG MODULO SUPERSCRIPT FUNCTION FRAC POSTFIX DIVIDED]",
            "[NUMERAL PERCENT CLOSE] OF [WORD OF]? [CURRENCY NUMBER SPELLED OPEN]",  # 20% of the 50
            "PHRASE [WORD OF]{0,3} [CURRENCY NUMBER SPELLED]",  # sum of 3
            "[NUMBER WORD CURRENCY CLOSE] LETTER [NUMBER CURRENCY OPEN]",  # 3 x 4
            "[NUMBER SPELLED CLOSE] TO WORD",  # 2 to the fifth
            "NUMBER PERCENT NUMBER",  # 17 % 5
            "PERCENT WORD [CURRENCY NUMBER]",  # 20% de 50
            "SPELLED WORD OF [NUMBER SPELLED ARTICLE]",  # two thirds of 9
        )
    )
)
"""Any sign of a calculation."""
# Matches up to the last break. The point of "64 hrs. × $185" is none.
_CLAUSE_BREAK = k.pattern(
    ".* (?: [LINE COLON EQUALITY RELATION NOTE_OPEN NOTE_CLOSE QUOTE] | STOP (?! [TIMES LETTER] [NUMBER CURRENCY]) )"
)
START = k.pattern(
    "|".join(
        (
            "CURRENCY? [NUMBER SPELLED] (?! WORD*+ [GLUE COMMA])",  # unless its words lead straight into prose
            "[VULGAR FUNCTION FRAC CONSTANT BOXED PHRASE]",
            "OPEN (?! [WORD GLUE])",
            "BAR (?= MINUS? [NUMBER OPEN FUNCTION FRAC])",
            "CURRENCY (?! NUMBER)",
            "MINUS (?= [NUMBER SPELLED CURRENCY OPEN FUNCTION FRAC])",
            "[LETTER ARTICLE] (?= [OPERATOR EQUALITY SUPERSCRIPT])",
            "LETTER (?= FUNCTION)",  # b log 9
            "ARTICLE (?= SCALE)",  # a million
            "WORD (?= OPEN [MINUS NUMBER])",  # max(3, 4)
        )
    )
)
"""Where an expression may start."""
_VERB = k.pattern(f"COMMA? GLUE{{0,2}} VERB [VERB WORD GLUE TO]{{0,2}}? (?= HEDGE? {_A_VALUE})")
_OPENS_A_RELATION = k.EQUALITY + k.LINE + k.COMMA + k.GLUE + k.VERB
_HEDGES = k.HEDGE + k.TILDE
_BEFORE_A_SIDE = _HEDGES + k.LINE
_Relation = tuple[int, bool, bool]
"""Where the right side of an equality starts, whether it is hedged, and whether it is in words."""
_VERB_FILLERS = words("which that we you would will it to out us me in exactly just simply precisely actually with") | {
    word for word, kind in KINDS.items() if kind == k.VERB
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
    floor = read_to = 0
    for anchor in _ANCHOR.finditer(kinds):
        at, first, floor = anchor.start(), floor, anchor.end()
        if at < read_to:
            continue
        end = _end_of_left_side(kinds, at) if kinds[at - 1] == k.LINE else at
        start = clause.end() if (clause := _CLAUSE_BREAK.match(kinds, first, end)) else first
        if kinds[at] == k.VERB and not OPERATOR.search(kinds, max(start, at - 40), at):
            floor = first
        elif chain := _from_left_side(parser, start, at) or _from_label(parser, start, end, at):
            read_to = chain.links[-1].side.first if chain.links else 0
            if not (chain.label and chains and _joins(chains[-1], chain, text)):
                chains.append(chain)
    return chains


def _end_of_left_side(kinds: str, sign: int) -> int:
    """A line that starts with "=" continues the one above."""
    end = sign
    while kinds[sign] != k.VERB and end > 0 and sign - end < 4 and kinds[end - 1] == k.LINE:
        end -= 1
    return end


def _from_left_side(parser: Parser, first: int, sign: int) -> Chain | None:
    """The chain whose first expression ends at the sign."""
    kinds = parser.kinds
    while (start := START.search(kinds, first, sign + 1)) and start.start() < sign:
        first = start.start()
        # A dash with a space after it is a bullet or a separator.
        side = None if kinds[first] == k.MINUS and parser.gaps[first + 1] else parser.read(first)
        if side and (relation := _relation(parser, side.stop)) and relation[0] > sign:
            return Chain(side, _links(parser, relation), side.node.letter if type(side.node) is Name else "")
        if parser.gave_up:
            return None
        first = side.stop if side and side.stop <= sign else first + 1
    return None


def _from_label(parser: Parser, first: int, end: int, sign: int) -> Chain | None:
    """The chain that starts after the sign, where what stands before it is no expression."""
    relation = _relation(parser, sign) if parser.kinds[sign] != k.VERB else None
    side = parser.read(relation[0]) if relation else None
    return (
        Chain(side, _links(parser, _relation(parser, side.stop)), " ".join(parser.words[first:end])) if side else None
    )


def _links(parser: Parser, relation: _Relation | None) -> list[Link]:
    """Each side from this equality on. Only the first equality may be in words."""
    links: list[Link] = []
    while relation and not (relation[2] and links) and (side := parser.read(relation[0])):
        links.append(Link(side, relation[1], relation[2]))
        relation = _relation(parser, side.stop)
    return links


def _relation(parser: Parser, at: int) -> _Relation | None:
    """The equality that starts here, if one does."""
    kinds = parser.kinds
    if kinds[at] == k.EQUALS and kinds[at + 1] not in _BEFORE_A_SIDE:
        return at + 1, False, False
    if kinds[at] not in _OPENS_A_RELATION:
        return None
    sign = at
    while kinds[sign] == k.LINE and sign - at < 4:
        sign += 1
    verbal = kinds[sign] not in k.EQUALITY
    if not verbal:
        start = sign + 1 + (kinds[sign + 1] == k.LINE)
    elif (verb := _VERB.match(kinds, at)) and _VERB_FILLERS.issuperset(
        parser.words[at + (kinds[at] == k.COMMA) : verb.end()]
    ):
        start = verb.end()
    else:
        return None
    hedged = kinds[start] in _HEDGES
    return start + hedged, hedged or kinds[sign] == k.TILDE, verbal


def _joins(previous: Chain, chain: Chain, text: Text) -> bool:
    """Joins "Cost = 50 × 5" and "Cost = 250" on the next line into one chain."""
    between = text.kinds[previous.last.stop : chain.head.first]
    if (
        previous.label != chain.label
        or not between.startswith(k.LINE)
        or len(between) > chain.label.count(" ") + _JOIN_REACH
    ):
        return False
    if chain.head.has_names and not chain.links:
        return False
    if not isinstance(previous.last.node, Fold) or previous.last.has_names:
        return False
    named = isinstance(chain.head.node, Name)
    sign = text.kinds[chain.head.first - 1]
    first, *rest = chain.links if named else [Link(chain.head, sign == k.TILDE, False), *chain.links]
    first.implied = True
    previous.links += [first, *rest]
    return True
