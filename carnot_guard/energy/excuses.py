"""Why a sound figure may be untraced. One that has such an excuse is no evidence against its answer."""

from carnot_guard.arithmetic.evaluate import value_of
from carnot_guard.arithmetic.tree import figures_in
from carnot_guard.arithmetic.values import middle, size_of
from carnot_guard.exchange import Exchange
from carnot_guard.lexicon import cues
from carnot_guard.lexicon.lists import any_of, words
from carnot_guard.limits import Budget
from carnot_guard.reading.labels import labels_in
from carnot_guard.tracing.operands import is_a_count
from carnot_guard.tracing.traced import Traced

_PROPOSES = any_of(
    r"maybe|perhaps|try|plan (?:on|for)|i(?:'d| would| can| suggest| recommend)|aim for|on (?:pace|track) for",
    r"(?:set|raise|lower) (?:the|a|your) |you(?:'ll| will) be near|feels? (?:more )?like|as some",
    then=r"\b",
)
_GENERALISES = words("usually typically typical generally often normally commonly")
_BRINGS_IN = words("with after once since because includes including plus add adding free break at charges")
_SAYS_NOTHING_NEW = labels_in(
    " ".join(cues.TOTAL | cues.PAYMENT | cues.EACH | cues.MEAN | cues.CHANGE | cues.REMAINDER | cues.HEDGES)
    + " added applied included come comes make makes bring brings price amount day week month year person that's it's"
)
_CLAUSE = 4
_A_SLIP_APART = 0.03


def is_excused(traced: Traced, exchange: Exchange, *, has_documents: bool) -> bool:
    """A long figure that garbles a source or a result is past excusing, as is one that another record holds."""
    digits = len(traced.figure.unpadded)
    if traced.misfit in ("other_record", "direction") or (traced.misfit in ("swap", "digit", "scale") and digits > 3):
        return _has_no_price(traced)
    first, stop = exchange.reply.sentence(exchange.reply.token_at(traced.figure.span[0]))
    if _PROPOSES.search(" ".join(exchange.reply.words[first:stop])) or _has_no_price(traced):
        return True
    if traced.shared_labels < 2 and not _GENERALISES.isdisjoint(exchange.reply.words[first:stop]):
        return traced.expression is None or not has_documents
    if has_documents:
        return traced.misfit is None and digits < 3 and len(exchange.figures) > 1  # an aside: "within 24 hours"
    return _brings_in_a_term(exchange, first, stop) or _is_a_loose_fit(traced, exchange, digits)


def _brings_in_a_term(exchange: Exchange, first: int, stop: int) -> bool:
    """Its sentence rests on something that the conversation never spoke of: "with your loyalty reward"."""
    said = exchange.reply.words[first:stop]
    clauses = [said[max(at - 1, 0) : at + _CLAUSE + 1] for at, word in enumerate(said) if word in _BRINGS_IN]
    named = labels_in(" ".join(word for clause in clauses for word in clause if word.isalpha())) - _SAYS_NOTHING_NEW
    known = exchange.question.instructions
    return any(label not in known for label in named - {"with", "after", "plus", "including", "include", "add"})


def _has_no_price(traced: Traced) -> bool:
    """Money is not made from counts alone, nor copied from one. The price must have come from elsewhere."""
    if not traced.figure.currency:
        return False
    if traced.source:
        return traced.shared_labels < 2 and is_a_count(traced.source.figure)
    operands = [figure for figure in figures_in(traced.expression) if figure.text] if traced.expression else []
    return bool(operands) and all(map(is_a_count, operands))


def _is_a_loose_fit(traced: Traced, exchange: Exchange, digits: int) -> bool:
    """With no claim and no document behind it, a likeness counts only if it is too close for chance."""
    if traced.judgement or traced.misses_plainly or (traced.misfit == "swap" and digits > 2):
        return False
    if traced.source or traced.expression is None:
        return traced.shared_labels < 2
    used = {size_of(figure.face) for figure in figures_in(traced.expression)}
    is_the_only_sum = used == {mention.face for mention in exchange.sources.question.amounts}
    if traced.misfit in ("digit", "swap") and (digits > 2 or is_the_only_sum):
        return False
    true = value_of(traced.expression, Budget(0))
    return true is None or abs(size_of(middle(true)) - traced.size) > _A_SLIP_APART * traced.size
