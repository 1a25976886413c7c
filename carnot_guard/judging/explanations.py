"""Explain first, accuse last: before a figure is called false, the whole conversation may account for it."""

import re
from collections.abc import Iterator
from fractions import Fraction
from itertools import accumulate, combinations, product

from carnot_guard.arithmetic.terms import joined
from carnot_guard.arithmetic.tree import Call, Fold, Node
from carnot_guard.arithmetic.values import Exact, magnitude, middle, size_of
from carnot_guard.claims import formulas
from carnot_guard.claims.claim import Certainty
from carnot_guard.judging.judgement import Version
from carnot_guard.judging.tolerance import shows
from carnot_guard.judging.trial import Trial
from carnot_guard.lexicon.ledger import CHARGES, CREDITS, SUMS_UP, words_in
from carnot_guard.lexicon.lists import any_of, words
from carnot_guard.lexicon.units import UNITS
from carnot_guard.reading import kinds as k
from carnot_guard.reading.figure import Figure
from carnot_guard.reading.figures import quantities_in
from carnot_guard.reading.roles import Role
from carnot_guard.sources.document import Mention

_TERMS = CHARGES | CREDITS | words("charge surcharge extra each per cost costs")
_GIVES_A_RESULT = SUMS_UP | words("amount charged billed comes makes that so answer got")
_FEW_FIGURES = 30
_ADJUSTS = any_of(r"with\b|after\b|incl|once\b|net of|before\b|excl|inclusive|counting")
_UNSTATED_TERM = any_of(r"discount|off\b|coupon|promo|saving|deal\b|free\b|break|lunch|both ends|inclusive")
_AGREES = re.compile(
    r"\W*(?:yes|yep|correct|right|exactly|great|perfect|well done|good job|that(?:'s| is) (?:right|correct))"
)
_CONTRAST = words("but however not right correct should instead really")
_MOST_TERMS_SEARCHED = 8
_REPLY_REACH, _SOURCE_REACH, _NEARBY = 150, 100, 25


def explanation_of(trial: Trial) -> tuple[str, Version | None] | None:
    """Why a mismatch is no proof, with the calculation that does give the stated value if we found one."""
    result = trial.result
    if result is None:
        return None
    if _is_put_right(trial, result):
        return "put_right", None
    if _is_sources_own(trial, result):
        return "quoted_from_a_source", None
    if isinstance(trial.claim.expression, Figure) and trial.claim.expression.text is None and not trial.is_asked:
        return None  # a count of our own, whose gap some small number would always close
    is_adjusted = bool(_ADJUSTS.search(trial.sequel[:24]))
    if (_is_spelled_out(trial) and not is_adjusted) or "mod" in trial.operators:
        return None
    for name, expressions in (("some_of_the_terms", _other_terms), ("one_more_step", _one_more_step)):
        for expression in expressions(trial, result):
            if (value := trial.value(expression)) is not None and shows(result, value):
                return name, Version(expression, result)
    is_reduced = 0 < result.value < middle(trial.true) or magnitude(result.value - middle(trial.true)) <= 1
    if is_adjusted and is_reduced and _UNSTATED_TERM.search(trial.sequel) and _leaves_term_out(trial):
        return "unstated_term", None
    return None


def _is_spelled_out(trial: Trial) -> bool:
    """An equation or a conversion says all that goes into its result. A bill may leave a fee to the conversation."""
    claim = trial.claim
    is_a_bill = trial.is_additive and any(figure.currency or figure.places == 2 for figure in trial.operands)
    return bool(claim.equation) or (claim.is_whole and claim.certainty is Certainty.WRITTEN and not is_a_bill)


def _leaves_term_out(trial: Trial) -> bool:
    """The words speak of a deduction for which neither they nor the working give a figure."""
    is_in_working = any(figure.value < 1 for figure in trial.operands) or (
        "-" in trial.operators and any(figure.currency for figure in trial.operands)
    )
    is_followed_by_working = any(figure.span > trial.claim.span for figure in trial.operands)
    said = trial.sequel.partition("(")[0] if is_followed_by_working else trial.sequel
    return not is_in_working and not (any(map(str.isdigit, said)) and any(f.currency for f in trial.operands))


def _is_put_right(trial: Trial, result: Figure) -> bool:
    """The true value follows as a contrast, or in the same sentence, as in "7 × 9 = 61, but it is 63"."""
    reply = trial.reply
    if trial.is_asked or not trial.claim.equation:
        return False
    closing = reply.sentence(result.stop)[1]
    for figure in quantities_in(reply, result.stop, min(result.stop + _NEARBY, reply.count)):
        if figure.value == trial.true:
            between = reply.words[result.stop : figure.first]
            is_set_against = (
                figure.stop == closing and "," in between and k.NUMBER not in reply.kinds[result.stop : figure.first]
            )
            return not _CONTRAST.isdisjoint(between) or (is_set_against and "so" not in between)
    return False


def _is_sources_own(trial: Trial, result: Figure) -> bool:
    """A source's own error, faithfully quoted, is not the model's. An equation has to stand there whole."""
    if trial.is_asked or result.places is None:
        return False
    size = size_of(result.face)
    mentions = [
        m
        for m in trial.exchange.sources.between(size, size)
        if m.percent == result.percent and m.document.role != "assistant"
    ]
    if not trial.claim.equation:
        is_operand = any(magnitude(figure.face) == magnitude(result.face) for figure in trial.operands)
        return (
            bool(mentions)
            and not is_operand
            and (len(result.significant) > 2 or result.percent or _stands_whole(trial, mentions))
        )
    return not _AGREES.match(trial.reply.lower) and _stands_whole(trial, mentions)


def _stands_whole(trial: Trial, results: list[Mention]) -> bool:
    """Whether the claim's figures stand together in a source, in order, and with the last given as a result."""
    wanted = [size_of(figure.face) for figure in trial.figures if figure.text]
    for mention in results:
        before = list(mention.document.mentions_in(max(mention.start - _SOURCE_REACH, 0), mention.end))
        if len(wanted) > 2 and [other.face for other in before][-len(wanted) :] == wanted:
            link = mention.document.lower[before[-2].end : mention.start]
            if ". " not in link or not _GIVES_A_RESULT.isdisjoint(words_in(link)):
                return True
    return False


def _other_terms(trial: Trial, result: Figure) -> Iterator[Node]:
    """A sum or a mean may leave some of its terms out, or take one off."""
    node, is_mean = trial.claim.expression, False
    if (
        isinstance(node, Fold)
        and isinstance(node.head, Fold)
        and node.steps == [("/", Figure(len(node.head.steps) + 1))]
    ):
        node, is_mean = node.head, True
    if not isinstance(node, Fold) or trial.claim.is_whole or not all(sign in "+-" for sign, _ in node.steps):
        return
    terms = [node.head, *(part if sign == "+" else Call("neg", [part]) for sign, part in node.steps)]
    values = [middle(value) for term in terms if (value := trial.value(term)) is not None]
    if len(values) < len(terms):
        return
    trial.exchange.budget.spend(2 ** min(len(terms), _MOST_TERMS_SEARCHED) * 4 + 20 * len(terms))
    for chosen, total in _selections(values):
        if shows(result, total / len(chosen)) if is_mean else total == result.value:
            some = [terms[at] for at in chosen]
            yield formulas.mean_of(some) if is_mean else formulas.total_of(some)
    whole = sum(values)
    for at, value in enumerate(values):
        if not is_mean and len(values) > 2 and whole - 2 * value == result.value:
            yield Fold(joined("+", terms[:at] + terms[at + 1 :]), [("-", terms[at])])


def _selections(values: list[Exact]) -> Iterator[tuple[range | tuple[int, ...], Fraction]]:
    """Any few of a short list. Of a long one, only its start or its end, since more would match by chance."""
    count = len(values)
    if count <= _MOST_TERMS_SEARCHED:
        for size in range(count - 1, 1, -1):
            yield from ((some, Fraction(sum(values[at] for at in some))) for some in combinations(range(count), size))
        return
    running = list(accumulate(values))
    for at in range(1, count - 1):
        yield range(at + 1), Fraction(running[at])
        yield range(at, count), Fraction(running[-1] - running[at - 1])


def _one_more_step(trial: Trial, result: Figure) -> Iterator[Node]:
    """A fee, a rate or a count from elsewhere in the conversation leads from the true value to the stated one."""
    expression = trial.claim.expression
    for other in _other_figures(trial, result):
        if other.percent:
            yield from (
                formula(expression, other) for formula in (formulas.PLUS_RATE, formulas.LESS_RATE, formulas.BEFORE_RATE)
            )
        elif not result.percent:
            yield from (formula(expression, other) for formula in (formulas.PRODUCT, formulas.QUOTIENT))
            if _measure_of(other) in ("", _measure_of(result)) or not (_measure_of(result) or trial.claim.is_whole):
                yield from (formula(expression, other) for formula in (formulas.SUM, formulas.DIFFERENCE))
                yield formulas.DIFFERENCE(other, expression)


def _measure_of(figure: Figure) -> str:
    """Money, or the known unit that it is counted in. Grams are not added to calories, nor to dollars."""
    word = figure.text.words[figure.stop] if figure.text else ""
    return "money" if figure.currency else word.removesuffix("s") if word in UNITS else ""


def _other_figures(trial: Trial, result: Figure) -> Iterator[Figure]:
    """Those near the claim in the reply, and those of the sources that would close the gap."""
    reply, used = trial.reply, {magnitude(figure.value) for figure in trial.figures} | {0, 1}
    at = reply.token_at(result.span[0])
    trial.exchange.budget.spend(2_000)
    # The user's own calculation is whole: neither the working for it nor the rest of the question adds a step.
    is_spelled_out = trial.is_asked and trial.claim.is_whole
    reach = (max(at - _REPLY_REACH, 0), min(at + _REPLY_REACH, reply.count))
    near = quantities_in(reply, *reply.sentence(at) if is_spelled_out else reach)
    true, stated = size_of(middle(trial.true)), result.size
    sources = trial.exchange.sources
    documents = [each for each in sources.documents if not (is_spelled_out and each is sources.question)]
    if true and stated and documents:
        blur = size_of(result.step)
        gaps = [
            (abs(stated - true), blur / 2),
            (stated + true, blur / 2),
            (stated / true, blur / true),
            (true / stated, 1e-9),
        ]
        rates = [(100 * abs(stated / true - 1), 100 * blur / true), (100 * abs(true / stated - 1), 100 * blur / stated)]
        found = [
            mention
            for sizes, percent in ((gaps, False), (rates, True))
            for (size, slack), document in product(sizes, documents)
            for mention in document.between(size - slack, size + slack)
            if mention.percent == percent
        ]
        near += [mention.figure for mention in found[:12] if _may_be_a_term(mention)]
    return (figure for figure in near if magnitude(figure.value) not in used and figure.role is Role.QUANTITY)


def _may_be_a_term(mention: Mention) -> bool:
    """In a long document some number closes any small gap by chance, so there it must be called a fee or the like."""
    document = mention.document
    if (not document.is_long and len(document.mentions) <= _FEW_FIGURES) or len(f"{mention.face:g}".strip("0.")) > 2:
        return True
    return not _TERMS.isdisjoint(words_in(document.lower[max(mention.start - 60, 0) : mention.end + 40]))
