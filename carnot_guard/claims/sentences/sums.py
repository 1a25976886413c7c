"""A sentence ends in the total of its other figures: "It is $385 and $640, which adds up to $1,025"."""

from collections.abc import Iterator

from carnot_guard.claims import formulas
from carnot_guard.claims.claim import Certainty, Claim
from carnot_guard.claims.sentences.sentences import (
    HEDGE,
    QUALIFIED_AFTER,
    doubt_about,
    noun_of,
    read_sentence,
    sentences_of,
)
from carnot_guard.exchange import Exchange
from carnot_guard.lexicon import cues
from carnot_guard.lexicon.lists import words
from carnot_guard.reading.figure import Figure
from carnot_guard.reading.wordings import Wording

SUMS_UP = words("totaling totalling adds add together total")
_PHRASES = ("total of", "up to", "totaling", "totalling", "together come")
_TOTAL = Wording(
    "((come[s] | coming) to a _? total of | add[s] up to | totaling | totalling | together come[s] to | a _? total of)"
    f" {HEDGE} <c:amount>"
)
_NOT_ONLY_ADDED = cues.EACH | words(
    "every times twice half off less minus from to but or not left change if between than x ."
)


def told_sums(exchange: Exchange) -> Iterator[Claim]:
    if not any(phrase in exchange.reply.lower for phrase in _PHRASES):
        return
    for first, stop, said in sentences_of(exchange):
        if said.isdisjoint(SUMS_UP) or not (found := _TOTAL.search(read_sentence(exchange, first, stop))):
            continue
        total, told = found["c"], exchange.reply.words[first : found.first]
        parts = [figure for figure in found.sentence.figures if figure.first < total.first]
        if len(parts) < 2 or any(part.percent or part.currency != total.currency for part in parts):
            continue
        nouns, scaled = {noun_of(f) for f in [*parts, total]}, {f.scale > 1 for f in [*parts, total]}
        is_listed = "and" in told and _NOT_ONLY_ADDED.isdisjoint(told)
        doubt = doubt_about(
            found,
            *parts,
            total,
            is_qualified=not is_listed or found.is_followed_by(QUALIFIED_AFTER) or _are_prices(parts, total),
            units_agree=len(scaled) == 1 and (bool(total.currency) or (len(nouns) == 1 and nouns != {""})),
        )
        yield Claim(total, formulas.total_of(parts), Certainty.IMPLIED, doubt=doubt, start=exchange.reply.start(first))


def _are_prices(parts: list[Figure], total: Figure) -> bool:
    """Two figures may be the prices of one adult and one child, and the total that of a family."""
    counts = range(1, 7) if len(parts) == 2 else ()
    return any(a * parts[0].value + b * parts[1].value == total.value for a in counts for b in counts)
