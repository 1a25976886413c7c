"""An expansion, a factorisation or a simplification that the reply states: (x + 3)(x - 4) = x² - x - 12."""

from collections.abc import Iterator
from itertools import pairwise

from carnot_guard.claims.algebra.findings import rewriting
from carnot_guard.claims.algebra.substitution import along, are_identical
from carnot_guard.claims.claim import Finding
from carnot_guard.exchange import Exchange
from carnot_guard.lexicon.lists import any_of, words
from carnot_guard.reading import kinds as k
from carnot_guard.reading.algebra import MOST_RUNS, Side, Statement
from carnot_guard.reading.wordings import Sentence, Wording

REWRITING = words(
    "expand expands expanded expanding expansion foil distribute distributing simplify simplifies simplified "
    "simplifying factor factors factored factoring factorise factorises factorised factorising factorisation "
    "factorize factorizes factorized factorizing factorization"
)
_LEADS_TO = Wording(
    ",? (which | this)? (simplifies | expands | factors | factorises | factorizes) (to | as | into) :?",
    ",? which? can be (simplified | expanded | factored | factorised | factorized) (to | as | into) :?",
)
_GIVES = Wording(",? (gives | yields | we get | to get) us? :?")
_ON_CONDITIONS = any_of(
    r"mod(?:ulo)?\b", r"pmod", "congruen", "matri", "vector", "commut", "boolean", r"gf\(", "approximat"
)
_BRINGS_IN = words("given condition constraint since because substituting substitute")
_ANNOUNCED_WITHIN = 12
_PRODUCT = k.pattern("CLOSE [OPEN SUPERSCRIPT CARET] | [NUMBER LETTER] OPEN")


def identities(exchange: Exchange) -> Iterator[Finding]:
    algebra, reply = exchange.algebra, exchange.reply
    for before, run in pairwise([None, *algebra.runs[-2 * MOST_RUNS :]]):
        assert run is not None
        signs = algebra.signs_in(run)
        if signs and _PRODUCT.search(algebra.kinds, *run):
            statement = algebra.statement(run)
            for old, new in pairwise(statement.sides):
                yield from _findings(exchange, old, new, is_said=_is_said_to_rewrite(exchange, statement, old, new))
        elif not signs and before and not algebra.signs_in(before) and _is_rewritten_in_words(exchange, before, run):
            old, new = algebra.statement(before).sides[0], algebra.statement(run).sides[0]
            is_whole = reply.words[old.first - 1] not in ("by", "of", "from", "into", "and", "with", "in", "to")
            yield from _findings(exchange, old, new, is_said=is_whole)


def _findings(exchange: Exchange, old: Side, new: Side, *, is_said: bool) -> Iterator[Finding]:
    """With other letters on one side, something was put in for them."""
    if not is_said or not old.letters or old.letters != new.letters or new.is_approximate:
        return
    reply, ok = exchange.reply, are_identical(old, new, exchange.budget)
    lead = reply.words[max(old.first - 2 * _ANNOUNCED_WITHIN, 0) : old.first]
    uses_a_relation = len(old.letters) > 1 and not _BRINGS_IN.isdisjoint(lead)
    if ok or (ok is not None and not uses_a_relation and not exchange.mentions(_ON_CONDITIONS)):
        finding = rewriting(reply, reply.quote(old.first, old.stop), old, new, exchange.budget, ok=ok)
        finding.start = reply.start(old.first)
        yield finding


def _is_rewritten_in_words(exchange: Exchange, before: tuple[int, int], run: tuple[int, int]) -> bool:
    if run[0] - before[1] > 8:
        return False
    between = Sentence(exchange.reply, before[1], run[0])
    lead = exchange.reply.words[before[0] - 1]
    return bool(_LEADS_TO.fullmatch(between) or (lead in REWRITING and _GIVES.fullmatch(between)))


def _is_said_to_rewrite(exchange: Exchange, statement: Statement, old: Side, new: Side) -> bool:
    """An equals sign may as well set a condition. A product and a sum with the same leading terms hardly do."""
    kinds, budget = exchange.algebra.kinds, exchange.budget
    products = [bool(_PRODUCT.search(kinds, side.first, side.stop)) for side in (old, new)]
    if old.node is None or new.node is None or old.letters != new.letters or products[0] == products[1]:
        return False
    one, other = along(old.node, old.letters, budget), along(new.node, new.letters, budget)
    if not one or not other or len(one) != len(other) or one[-1] != other[-1]:
        return False
    return one == other or _is_set_out_as_a_result(exchange, statement, new if products[0] else old)


def _is_set_out_as_a_result(exchange: Exchange, statement: Statement, expanded: Side) -> bool:
    """Unlike the equation of "Expanding (x + 1)² = x² + 25 gives ...", which is yet to be worked on."""
    reply = exchange.reply
    opening = max(reply.sentence(statement.first)[0] - _ANNOUNCED_WITHIN, 0)
    is_announced = not REWRITING.isdisjoint(reply.words[opening : statement.first])
    is_object = reply.words[statement.first - 1] in REWRITING or "equation" in reply.words[opening : statement.first]
    signs = expanded.spelled.count("+") + expanded.spelled[1:].count("-")
    if signs > 1:
        return (is_announced and not is_object) or len(statement.sides) > 2
    is_asked_for = not REWRITING.isdisjoint(exchange.question.vocabulary) and "=" not in exchange.question.vocabulary
    return signs == 1 and is_asked_for and not is_object
