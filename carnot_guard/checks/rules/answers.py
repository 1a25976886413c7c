"""The response's answer, against the value that the prompt asks for."""

from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal

from carnot_guard.arithmetic.tree import Fold, Number, numbers_in
from carnot_guard.arithmetic.values import Exact, magnitude, middle, power_of_ten, show
from carnot_guard.asking.question import Ask
from carnot_guard.asking.wording import precision_asked, sets_other_task, wants_estimate
from carnot_guard.checks.case import Case, Finding
from carnot_guard.checks.claim import Claim, finding_for
from carnot_guard.checks.doubts.other_senses import has_other_operator
from carnot_guard.checks.readings import holds_somehow, likeliest_value
from carnot_guard.checks.rounding import rounds_to, shows
from carnot_guard.reading.answers import Answer, Commitment, listed_answers
from carnot_guard.reading.parser import Expression
from carnot_guard.reading.quantities import numbers_of
from carnot_guard.reading.units import unit_of
from carnot_guard.reading.vocabulary import words

_CONCLUDES = words("so therefore thus hence finally final total altogether")
_HINTS = words("first start begin hint try step round")
_DECLINES = words("can't cannot unable won't")
_SEARCHED_TOKENS = 400
_OPENING_TOKENS = 12


def asked_values(case: Case) -> Iterator[Finding]:
    if case.asks and case.asks[0].topic:
        return  # asked in words, so the reply is read as a report
    if len(case.asks) == 1:
        pairs = [(case.asks[0], case.answer)]
    else:
        listed = listed_answers(case.text, case.chains, case.budget) if case.asks else []
        pairs = list(zip(case.asks, listed if len(listed) == len(case.asks) else [None] * len(case.asks), strict=True))
    for ask, answer in pairs:
        if finding := _judge(case, ask, answer):
            finding.answers = True
            yield finding


def _judge(case: Case, ask: Ask, answer: Answer | None) -> Finding | None:
    if answer is None or answer.side.has_names or _only_repeats(ask, answer):
        return _stated_elsewhere(case, ask)
    side = answer.side
    if isinstance(side.node, Number) and side.node.value == ask.value:
        return finding_for(case, True, ask.claim, ask.value, side, side.first)
    claim = Claim(case, ask.node, side.node, answer.approximate, asked=True, known=ask.value)
    ok = holds_somehow(claim) or _is_as_asked(claim, ask)
    # We may have picked the wrong number for the answer, so look for the right one among the rest.
    unsure = answer.commitment < Commitment.MARKED or (not ok and case.last_retraction >= side.stop)
    if not ok and (right := _stated_elsewhere(case, ask) if unsure else _stated_first(case, ask, side)):
        return right
    if not ok and (not _is_committed(case, ask, answer) or _may_mean_otherwise(claim, ask, side)):
        return None
    in_points = ask.percent and all(not number.percent and magnitude(number.face) > 1 for number in claim.results)
    true = ask.value * 100 if in_points else likeliest_value(claim, ask.value)
    return finding_for(case, ok, ask.claim, true, side, side.first)


def _only_repeats(ask: Ask, answer: Answer) -> bool:
    """ "47 × 28" is no answer to 47 × 28, though 3/4 is one to 3 ÷ 4."""
    node = answer.side.node
    if isinstance(node, Number) or (isinstance(node, Fold) and [sign for sign, _ in node.steps] == ["/"]):
        return False
    return [number.face for number in numbers_in(node)] == [number.face for number in numbers_in(ask.node)]


def _is_as_asked(claim: Claim, ask: Ask) -> bool:
    """Whether the answer is the true value in the form that the prompt wants: as a percentage, or rounded."""
    stated, true = claim.right, ask.value
    if not isinstance(stated, Number):
        return False
    if ask.percent and not stated.percent and shows(replace(stated, percent=True), true, approximate=claim.approximate):
        return True
    if not stated.digits.endswith("0"):
        return False  # it shows its own precision, to which it has been held already
    precision = precision_asked(claim.case.question.instructions)
    step: Exact
    if precision.estimate:
        return shows(stated, true, approximate=True)
    if precision.significant:
        step = power_of_ten(Decimal(show(middle(true), 3)).adjusted() + 1 - precision.significant)
    elif precision.places is not None:
        step = power_of_ten(-precision.places)
    else:
        return False
    return stated.value % step == 0 and rounds_to(stated.value, step, true)


def _stated_elsewhere(case: Case, ask: Ask) -> Finding | None:
    numbers = numbers_of(case.text, max(case.text.count - _SEARCHED_TOKENS, 0))
    return next(filter(None, (_confirmed(case, ask, number) for number in reversed(numbers))), None)


def _stated_first(case: Case, ask: Ask, last: Expression) -> Finding | None:
    """The response opens with the right value, and never takes it back: its last answer is to something else."""
    at = case.text.kinds.find("n", 0, min(last.first, _OPENING_TOKENS))
    right = next((_confirmed(case, ask, number) for number in numbers_of(case.text, max(at, 0), at + 1)), None)
    return right if right and case.last_retraction < at else None


def _confirmed(case: Case, ask: Ask, number: Number) -> Finding | None:
    """A finding if the number is the value asked for, and not so by chance: as an operand, or a step's number."""
    if ask.tentative or (number.value != ask.value and not (number.places and shows(number, ask.value))):
        return None
    text = case.text
    before, after = text.kinds[number.first - 1], text.kinds[number.stop]
    is_operand = before in "+*/^" or after in "+-*/^v"
    is_listed = before in "L#" and after in ".):" and text.gaps[number.stop + 1]
    is_stressed = before in "e=" or text.raw.endswith("**", 0, text.start(number.first))
    is_repeated = number.digits in case.given and not is_stressed
    if is_operand or is_listed or is_repeated or text.words[number.first - 1] in ("not", "step"):
        return None
    return finding_for(case, True, ask.claim, ask.value, number, number.first)


def _is_committed(case: Case, ask: Ask, answer: Answer) -> bool:
    """Whether the value is given as the answer, unlike a hint, a step of unfinished working, or an aside."""
    text = case.text
    if answer.commitment != Commitment.ASSERTED:
        return answer.commitment > Commitment.ASSERTED
    first, stop = text.sentence(answer.side.first)
    if ask.partial or text.words[stop] == "?" or not isinstance(answer.side.node, Number | Fold):
        return False
    sentence = text.words[first : answer.side.first]
    if answer.chain is None:
        return _HINTS.isdisjoint(sentence) and _DECLINES.isdisjoint(text.words[:first])
    asked = [number.value for number in numbers_in(ask.node)]
    if [number.value for number in numbers_in(answer.chain.head.node)] == asked:
        return True
    closes = "w" not in text.kinds[stop:] and "n" not in text.kinds[answer.side.stop :] and _HINTS.isdisjoint(sentence)
    return closes and ((len(case.chains) == 1 and first == 0) or not _CONCLUDES.isdisjoint(sentence))


def _may_mean_otherwise(claim: Claim, ask: Ask, stated: Expression) -> bool:
    question, kinds = claim.case.question, claim.case.text.kinds
    if ask.tentative or stated.ambiguous or claim.value(claim.right) is None or has_other_operator(claim):
        return True
    priced = any(number.currency for number in claim.results) and not any(n.currency for n in claim.operands)
    if priced and any(
        number.unit and number.unit[0].endswith("s") and not unit_of(number) for number in claim.operands
    ):
        return True  # "how much is 3 + 2 tickets" wants their price
    repeating = kinds.endswith(("n.", "n.("), 0, stated.first) and not claim.case.text.gaps[stated.first]  # 0.(3)
    if repeating or (kinds[stated.stop] in "+-*/^t" and kinds[stated.stop + 1] not in "wg"):
        return True  # we could not read it whole
    after_dash = any(kinds[at] == "-" and claim.case.text.gaps[at + 1] for at in (stated.first - 1, stated.first))
    if after_dash and claim.states(-ask.value, claim.right):
        return True  # the dash may be a bullet or a sign
    wording = question.wording.replace(ask.claim.lower(), "")
    return wants_estimate(wording) or sets_other_task(question.system, wording)
