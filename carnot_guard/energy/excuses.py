"""Why a sound figure may be untraced. One that has such an excuse is no evidence against its answer."""

from carnot_guard.arithmetic.evaluate import value_of
from carnot_guard.arithmetic.tree import figures_in
from carnot_guard.arithmetic.values import middle, size_of
from carnot_guard.energy.topics import is_english
from carnot_guard.exchange import Exchange
from carnot_guard.lazy import lazy
from carnot_guard.lexicon import cues
from carnot_guard.lexicon.lists import any_of, words
from carnot_guard.limits import Budget
from carnot_guard.reading.labels import labels_in
from carnot_guard.tracing.operands import is_a_count
from carnot_guard.tracing.traced import Trace, Traced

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
_GARBLES = ("swap", "digit", "scale")
_CLAUSE, _LONG_DOCUMENT, _OWN_KNOWLEDGE = 4, 600, 8
_A_SLIP_APART = 0.03


class Excuses:
    """For the figures of one reply."""

    def __init__(self, exchange: Exchange) -> None:
        self.exchange = exchange

    def unexcused(self, trace: Trace) -> list[Traced]:
        """The untraced figures that count as evidence."""
        untraced = [traced for traced in trace.values() if traced.status == "untraced" and not traced.repeats]
        if len(untraced) > _OWN_KNOWLEDGE and not self.has_documents:  # among so many, some miss a sum by chance
            untraced = [traced for traced in untraced if traced.misses_a_claim]
        return [traced for traced in untraced if self._is_telling(traced) and not self._is_excused_by_words(traced)]

    @lazy
    def has_documents(self) -> bool:
        given = (document for document in self.exchange.sources.documents if document.role != "assistant")
        return any(document.role in ("tool", "source") or len(document.text) > _LONG_DOCUMENT for document in given)

    @lazy
    def _can_read_the_question(self) -> bool:
        """In another language, a word that we do not know may give a term that the formula lacks."""
        used = self.exchange.question.vocabulary
        return is_english(used) or all(word.isascii() or not word.isalpha() for word in used)

    def _is_telling(self, traced: Traced) -> bool:
        """A figure that is only mentioned, or that a reading may explain, is not. Nor is one in words."""
        if traced.judgement:
            return traced.misses_a_claim
        if not traced.figure.digits[-1:].isdigit() or _is_by_chance(traced):
            return False
        if traced.misfit is None:  # with no document to come from, it is general knowledge or an unknown formula
            return self.has_documents
        is_miscopied = traced.source is not None and (self.has_documents or digits_of(traced) > 2)
        return is_miscopied or self._can_read_the_question

    def _is_excused_by_words(self, traced: Traced) -> bool:
        """A long figure that garbles a source or a result is past excusing, as is one that another record holds."""
        exchange, digits = self.exchange, digits_of(traced)
        if _has_no_price(traced):
            return True
        if traced.misfit in ("other_record", "direction") or (traced.misfit in _GARBLES and digits > 3):
            return False
        first, stop = exchange.reply.sentence(exchange.reply.token_at(traced.figure.span[0]))
        said = exchange.reply.words[first:stop]
        if _PROPOSES.search(" ".join(said)):
            return True
        if traced.shared_labels < 2 and not _GENERALISES.isdisjoint(said):
            return traced.expression is None or not self.has_documents
        if self.has_documents:
            return traced.misfit is None and digits < 3 and len(exchange.figures) > 1  # an aside: "within 24 hours"
        return _brings_in_a_term(exchange, said) or _is_a_loose_fit(traced, exchange, digits)


def digits_of(traced: Traced) -> int:
    """Without the zeros that pad a round number."""
    figure = traced.figure
    return len(figure.significant if figure.places else figure.unpadded)


def _is_by_chance(traced: Traced) -> bool:
    """A short figure is one digit from many a source, and many a formula gives it."""
    if traced.misses_plainly or traced.misfit not in (None, "digit", "near"):
        return False
    digits = digits_of(traced)
    is_loose = digits <= 2 or traced.misfit == "near"
    return (is_loose and traced.fits_by_chance) or (digits <= 1 and traced.shared_labels < 2)


def _brings_in_a_term(exchange: Exchange, said: list[str]) -> bool:
    """Its sentence rests on something that the conversation never spoke of: "with your loyalty reward"."""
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
