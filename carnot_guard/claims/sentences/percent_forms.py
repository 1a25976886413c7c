"""One rate in two forms: "0.13% = 13 bps", "25 basis points (0.25 percentage points)", "0.36 = 36%"."""

from collections.abc import Iterator

from carnot_guard.arithmetic.values import magnitude
from carnot_guard.claims import formulas
from carnot_guard.claims.claim import Certainty, Claim
from carnot_guard.claims.equations import claim_of, links_of
from carnot_guard.claims.sentences.sentences import HEDGE, IN_POINTS, is_in_a_calculation, per_whole, sentences_with
from carnot_guard.exchange import Exchange
from carnot_guard.lexicon.lists import words
from carnot_guard.reading.figure import Figure
from carnot_guard.reading.wordings import Found, Wording

BASIS_POINTS = words("bp bps basis basis-point")
_TWO_FORMS = Wording(
    f"""<a:figure> {IN_POINTS}? ('(' (or | i . e . ,?)? | ,? (or | which is | that is | that's | is)
        | = | ≈ | equal[s] to? | ,? is? (equal to | equivalent to | the same as)) {HEDGE} (?= <b:figure>)"""
)
_EQUATES = words("= ≈ equal equals equivalent same")
_OF_SOMETHING = Wording(f"<:figure> {IN_POINTS}? (of | in | per | on | a | an | each)")


def basis_points(exchange: Exchange) -> Iterator[Claim]:
    for sentence in sentences_with(exchange, BASIS_POINTS):
        for found in _TWO_FORMS.find_all(sentence):
            a, b = found["a"], found["b"]
            forms = {per_whole(a), per_whole(b)}
            if forms == {100, 10_000} and not is_in_a_calculation(sentence, b) and _is_a_conversion(found, a, b):
                # Basis points are usually worked out from the percentage, unless the user gave them.
                points, percent = (a, b) if per_whole(a) > per_whole(b) else (b, a)
                is_given = exchange.question.gives(points)
                yield _converted(found, *((points, percent) if is_given else (percent, points)))


def _is_a_conversion(found: Found, a: Figure, b: Figure) -> bool:
    """The second figure of "up 50 bps (4.75%)" is the new rate. The same digits show that it is the same one."""
    if a.unpadded == b.unpadded:
        return a.digits != b.digits or not is_in_a_calculation(found.sentence, a)
    is_equated = not _EQUATES.isdisjoint(found.words) and not found.is_followed_by(_OF_SOMETHING)
    return is_equated and not is_in_a_calculation(found.sentence, a)


def _converted(found: Found, given: Figure, stated: Figure) -> Claim:
    rate = given if given.percent else formulas.QUOTIENT(given, Figure(per_whole(given)))
    expression = rate if stated.percent else formulas.PRODUCT(rate, Figure(per_whole(stated)))
    names = {100: "percentage points", 10_000: "basis points"}
    wording = f"{given.written}{'%' if given.percent else f' {names[per_whole(given)]}'}"
    wording += f" in {'percent' if stated.percent else names[per_whole(stated)]}"
    return Claim(stated, expression, Certainty.WRITTEN, wording, unsigned=True, is_whole=True, start=found.start)


def decimal_percents(exchange: Exchange) -> Iterator[Claim]:
    """A decimal set equal to a percentage with the same digits, which shows that only the point is meant to move."""
    for equation in links_of(exchange):
        left, right = equation.left.node, equation.link.side.node
        if type(left) is not Figure or type(right) is not Figure or left.percent == right.percent:
            continue
        decimal = right if left.percent else left
        is_bare = not (decimal.unit or decimal.currency or decimal.scale > 1) and 0 < magnitude(decimal.face) < 1
        if is_bare and not left.unit and left.unpadded == right.unpadded:
            yield claim_of(exchange.reply, equation)
