"""Values given a letter and used later: A = 3 + 4 = 7, then A × 2 = 14."""

from collections.abc import Iterator

from carnot_guard.arithmetic.evaluate import value_of
from carnot_guard.arithmetic.tree import Name, Node, Number, numbers_in
from carnot_guard.arithmetic.values import Value
from carnot_guard.checks.case import Case, Finding
from carnot_guard.checks.claim import Claim, finding_for
from carnot_guard.checks.rules.equations import judge
from carnot_guard.reading.chains import Chain
from carnot_guard.reading.parser import Parser

_REWRITES = ("written", "rewritten", "rewrite", "expressed")


def named_values(case: Case) -> Iterator[Finding]:
    if not any(isinstance(chain.head.node, Name) for chain in case.chains):
        return
    names: dict[str, Value] = {}
    reused: set[str] = set()
    for chain in case.chains:
        yield from _uses(case, chain, names)
        letter, value = _letter(case, chain), value_of(chain.last.node, case.budget, names=names)
        if letter is None:
            continue
        if letter in names and case.asks and not chain.links[0].side.has_names:
            yield from _restated(case, chain, letter, names[letter])
        elif letter in names and value != names[letter]:
            reused.add(letter)  # another case of an algebra problem, or another thing altogether
        if value is None or letter in reused or not (case.asks or _is_worked_out(chain)):
            names.pop(letter, None)
        else:
            names[letter] = value


def _letter(case: Case, chain: Chain) -> str | None:
    """The capital that a chain defines. Small letters are algebra's unknowns, and change from line to line."""
    node, text = chain.head.node, case.text
    if not isinstance(node, Name) or not node.letter.isupper() or not chain.links or chain.links[0].verbal:
        return None
    before = text.kinds[chain.head.first - 1]
    whole = before in "L.,:&gwe" or (before == "-" and text.kinds[chain.head.first - 2] == "L")
    return node.letter if whole and text.kinds[chain.last.stop] in "L.,&g" else None


def _is_worked_out(chain: Chain) -> bool:
    return len(chain.links) > 1 and isinstance(chain.last.node, Number) and not chain.last.node.unit


def _uses(case: Case, chain: Chain, names: dict[str, Value]) -> Iterator[Finding]:
    left = chain.head
    for link in chain.links:
        if left.has_names and not link.side.has_names and not isinstance(left.node, Name):
            true = value_of(left.node, case.budget, names=names)
            if true is not None and value_of(link.side.node, case.budget) is not None:
                holds = judge(Claim(case, left.node, link.side.node, link.approximate, names=names), chain, left, link)
                if holds is not None:
                    yield finding_for(
                        case, holds, case.text.quote(left.first, left.stop), true, link.side, chain.head.first
                    )
        left = link.side


def _restated(case: Case, chain: Chain, letter: str, value: Value) -> Iterator[Finding]:
    """While one calculation is being worked out, a letter keeps its value."""
    side = chain.links[0].side
    stated = value_of(side.node, case.budget)
    if isinstance(value, int) and isinstance(stated, int) and not side.ambiguous and not isinstance(side.node, Number):
        yield finding_for(case, stated == value, letter, value, side, chain.head.first)


def rewritings(case: Case) -> Iterator[Finding]:
    """ "This can be written as A - B, where A = ..." must keep the value of the calculation that was asked."""
    text = case.text
    if len(case.asks) != 1 or case.asks[0].tentative or "as" not in text.words[:40]:
        return
    at = text.words.index("as")
    if set(_REWRITES).isdisjoint(text.words[max(at - 4, 0) : at]):
        return
    side = Parser(text, case.budget).read(at + 1 + (text.kinds[at + 1] in '":'))
    if side is None or side.ambiguous or text.kinds[side.stop] not in '".,L=':
        return
    parts: dict[str, Node] = {}
    for chain in case.chains:
        if letter := _letter(case, chain):
            parts.setdefault(letter, chain.links[0].side.node)
    used = [parts.get(text.plain[text.start(at)]) for at in range(side.first, side.stop) if text.kinds[at] in "va"]
    names = {letter: value for letter, node in parts.items() if (value := value_of(node, case.budget)) is not None}
    ask, stated = case.asks[0], value_of(side.node, case.budget, names=names)
    # With other operands than the prompt's, it may be a rewriting of only a part.
    operands = [number for node in (side.node, *used) if node for number in numbers_in(node)]
    whole = len(operands) == len(numbers_in(ask.node)) or (side.has_names and len(used) > 1)
    if isinstance(stated, int) and isinstance(ask.value, int) and whole:
        yield finding_for(case, stated == ask.value, ask.claim, ask.value, side, at)
