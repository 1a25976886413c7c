"""An operator or an equals sign means something other than it does in arithmetic."""

import re

from carnot_guard.arithmetic.tree import with_operator
from carnot_guard.claims.claim import Equation
from carnot_guard.judging.doubts.fragments import opens_chain
from carnot_guard.judging.judgement import Version
from carnot_guard.judging.trial import Trial
from carnot_guard.lexicon.calendar import TIME_OF_DAY
from carnot_guard.lexicon.lists import words
from carnot_guard.reading import kinds as k
from carnot_guard.reading.lookalikes import is_lookalike

_LEADS_A_CLAIM = words("now next first second finally also again sure yes well okay ok exactly indeed know means total")
_WORKS_OUT = words("calculating computing evaluating")
_PROGRAMMING = re.compile(r"xor|bitwise|python|javascript|java\b|c\+\+|\brust\b|sql|concat|boolean")
_SLOGANS = (["1", "1", "3"], ["2", "2", "5"])


def date_or_code(trial: Trial, equation: Equation) -> bool:
    """A side is a date, a time of day or a phone number."""
    text, stop = trial.reply, equation.link.side.stop
    is_timed = text.words[stop + 1 : stop + 3] == [".", "m"] or any(
        f.unit[0] in TIME_OF_DAY for f in trial.figures if f.unit
    )
    return is_timed or is_lookalike(text, equation.left) or is_lookalike(text, equation.link.side)


def range_or_score(trial: Trial, equation: Equation) -> bool:
    """The dash marks a range or a score, as in 90-100 = 4.0."""
    if trial.operators != ["-"] or len(trial.operands) != 2:
        return False
    text, (low, high) = trial.reply, trial.operands
    is_tight = not text.gaps[low.stop] and not text.gaps[low.stop + 1]
    if low.face <= high.face and all(figure.face >= 0 for figure in trial.stated):
        has_lost_sign = trial.value(trial.claim.stated) == high.value - low.value
        heads_a_row = opens_chain(equation) and text.kinds[equation.left.first - 1] in k.LINE + k.COLON + k.MINUS
        return is_tight or text.words[low.stop] == "–" or (heads_a_row and not has_lost_sign)
    return is_tight and (equation.link.verbal or (low.face < 10 and any(figure.unit for figure in trial.stated)))


def described_in_words(trial: Trial, equation: Equation) -> bool:
    """The verb describes and does not equate, as in "a 2 x 4 is $5"."""
    if not equation.link.verbal:
        return False
    tokens, kinds, left = trial.reply.words, trial.reply.kinds, equation.left
    before = left.first - 1 - (tokens[left.first - 1] == "the")
    is_worked_out = tokens[before] in _WORKS_OUT and kinds[before - 1] not in k.UNIT
    is_object = kinds[before] in k.UNIT and tokens[before] not in _LEADS_A_CLAIM and not is_worked_out
    is_second_of_two = kinds[before] == k.AND and kinds[before - 1] in k.NUMBER + k.BANG + k.CLOSE
    is_wordy = tokens[left.stop] == "are" or any(len(f.unit) > 3 or "at" in f.unit for f in trial.operands)
    goes_on = not trial.result or kinds[equation.link.side.stop] in k.RELATION + k.EQUALS + k.TILDE
    return any((is_object, is_second_of_two, tokens[before] == "than", is_wordy, goes_on))


def approximation_by_form(trial: Trial, equation: Equation) -> bool:
    """22/7 ≈ π shows no digits to hold it to."""
    return equation.link.approximate and not trial.result and not any(figure.places for figure in trial.stated)


def slogan(trial: Trial, equation: Equation) -> bool:
    """1 + 1 = 3 is about synergy, and 2 + 2 = 5 about tyranny."""
    digits = [figure.digits for figure in trial.figures]
    return trial.operators == ["+"] and digits in _SLOGANS and not trial.exchange.question.asks


def other_operator(trial: Trial) -> bool:
    """In Python 5 ^ 3 is 6, in JavaScript "1" + 1 is 11, and "20% off $50 is $10" gives the saving."""
    if "off" in trial.operators:
        return trial.holds(Version(with_operator(trial.claim.expression, "off", "of"), trial.claim.stated))
    joined = "".join(figure.digits for figure in trial.operands)
    concatenates = trial.operators == ["+"] and [figure.digits for figure in trial.stated] in ([joined], ["1"])
    return ("^" in trial.operators or concatenates) and trial.exchange.mentions(_PROGRAMMING)
