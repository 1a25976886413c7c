"""A standard deviation or a variance, of figures that the same sentence lists."""

from collections.abc import Iterator

from carnot_guard.arithmetic.display import display
from carnot_guard.claims.asked.questions.statistics import sample_or_not
from carnot_guard.claims.claim import Certainty, Claim
from carnot_guard.claims.formulas import deviation_of, variance_of
from carnot_guard.exchange import Exchange
from carnot_guard.lexicon.cues import HEDGES
from carnot_guard.lexicon.lists import words
from carnot_guard.reading.layouts.enumerations import enumeration_in
from carnot_guard.reading.wordings import Sentence, Wording, one_of

SPREADS = words("deviation variance")
_STATED = Wording(
    f"""(standard deviation | variance) (of | for) _{{0,3}} ('(' | '[' | '{{')?
        <:figure> ((, | and | , and) <:figure>){{2,200}}
        (')' | ']' | '}}')? (is | = | ≈ | equals | comes to) {one_of(HEDGES)}? <stated:figure> (. | , | $)"""
)


def deviations(exchange: Exchange) -> Iterator[Claim]:
    reply = exchange.reply
    for first, stop in dict.fromkeys(map(reply.sentence, reply.places_of(SPREADS))):
        exchange.budget.spend(10 * (stop - first))
        found = _STATED.search(Sentence(reply, first, stop))
        listed = found and enumeration_in(reply, found.first, found["stated"].first)
        if found and listed:
            name = "variance" if found.words[0] == "variance" else "standard deviation"
            formula = variance_of if name == "variance" else deviation_of
            one, *other = (
                formula(listed.figures, of_sample=kind) for kind in sample_or_not(reply.quote(first, stop).lower())
            )
            wording = f"the {name} of {', '.join(map(display, listed.figures))}"
            yield Claim(
                found["stated"],
                one,
                Certainty.WRITTEN,
                wording,
                tuple(other),
                is_whole=True,
                start=reply.start(found.first),
            )
