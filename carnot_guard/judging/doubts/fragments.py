"""We read only a part of an equation, or could have parsed it another way."""

import unicodedata

from carnot_guard.arithmetic.tree import Fold
from carnot_guard.claims.claim import Equation
from carnot_guard.judging.judgement import Version
from carnot_guard.judging.trial import Trial
from carnot_guard.lexicon.cues import CHANGE
from carnot_guard.lexicon.lists import words
from carnot_guard.reading import kinds as k
from carnot_guard.reading.figure import Figure
from carnot_guard.reading.figures import quantities_in
from carnot_guard.reading.lexer import Text

_TAKES_AN_OPERAND = words(
    "of off times than twice double triple half third quarter by per over squared root sqrt log between each every "
    "x de von из от por par veces на"
)
_MAKES_UP = words("total sum subtotal up consists consisting composed balance bill profit difference")
_AMOUNTS_TO = words("est sont était sera serait donc alors es son era será sería fue é foi")
_LEADS_UP_TO = {"of": _MAKES_UP | CHANGE, "by": CHANGE | {"divisible"}, "de": _AMOUNTS_TO}
"""Here a preposition takes no operand: "a total of 3 + 4 = 7", "grew by 9 - 5 = 4", "le prix est de 3 + 4 = 7"."""
_UNSPACED_IS = ("は", "为", "為", "是")
"""These end the words that say what follows, in scripts with no spaces."""
_INTRODUCES = words("that's it's thats cost costs total totals pay pays owe owes")
_ITEM_NUMBER = k.pattern("(?:^|[LINE STOP COLON]) OPEN? [NUMBER LETTER ARTICLE] CLOSE $")
_ABSOLUTE_VALUE = k.pattern("BAR [^BAR WORD LINE]* LETTER [^BAR WORD LINE]* BAR $")
_LAST_OF_A_LIST = k.pattern("[NUMBER LETTER] COMMA [^WORD COMMA]{0,3} [NUMBER LETTER] COMMA $")
_OPEN_EXPRESSION = k.pattern(
    """[PLUS MINUS TIMES SLASH] [WORD ARTICLE LETTER OF TO PHRASE CURRENCY OPEN]* $
     | [NUMERAL PERCENT] [WORD CURRENCY SCALE]{0,3} [AND TO]? $"""
)
_WITHIN_AN_EXPRESSION = (
    k.OPERATOR
    + k.MODULO
    + k.FUNCTION
    + k.FRAC
    + k.CONSTANT
    + k.CLOCK
    + k.VULGAR
    + k.SUPERSCRIPT
    + k.PERCENT
    + k.POSTFIX
)
_ENDS_AN_OPERAND = k.NUMBER + k.SPELLED + k.CLOSE + k.BAR + k.DIVIDED


def opens_chain(equation: Equation) -> bool:
    """Nothing stands before the left side but prose, so it may be a label."""
    return equation.left is equation.chain.head and not equation.chain.label


def ambiguous(trial: Trial, equation: Equation) -> bool:
    """A side has two parses, as 6 / 2(1 + 2) has."""
    return equation.left.ambiguous or equation.link.side.ambiguous


def cut_off_on_the_left(trial: Trial, equation: Equation) -> bool:
    """Something that we cannot read joins on before it, as in "half of 10 + 2 = 7"."""
    text, first = trial.reply, equation.left.first
    kinds, before = text.kinds, first - 1
    kind, word, touches = kinds[before], text.words[before], not text.gaps[first]
    if kinds[first] == k.BAR and kind in k.WORD + k.NUMBER and text.gaps[first]:
        return True  # the wall of a table's cell, which we took for an absolute value
    if kind == k.BAR and kinds[first] == k.MINUS and _ABSOLUTE_VALUE.search(kinds, max(first - 12, 0), first):
        return True
    if equation.link.verbal and _LAST_OF_A_LIST.search(kinds, max(first - 8, 0), first):
        return True  # "the x of 9, x, 3^4 is 45" says nothing of 3^4
    if kind == k.OPEN and kinds[before - 1] not in k.WORD + k.LETTER + k.OPERATOR:
        return False
    if kind == k.COLON and text.gaps[before] and kinds[before - 1] in k.NUMBER + k.CLOSE:
        return True  # 12 : 4 divides
    if kind == k.LINE:
        return kinds[before - 1] in k.OPERATOR + k.OPEN and kinds[before - 2] not in k.MINUS + k.TIMES + k.LINE
    if _is_bullet(text, before) or _introduces(text, before):
        return False
    if kind in _WITHIN_AN_EXPRESSION + _ENDS_AN_OPERAND or (kind == k.BANG and touches) or word in _TAKES_AN_OPERAND:
        return not _ITEM_NUMBER.search(kinds, max(first - 4, 0), first)
    if kind == k.SYMBOL:
        return _is_mathematical(word) or (word == "#" and touches)
    if (kind in k.WORD + k.ARTICLE + k.COMMA and touches and word.isascii()) or (kind == k.LETTER and word != "i"):
        return True
    if _is_rest_of_a_number(text, first):
        return True
    # Words that we do not know may join an earlier number on: "3 boxes at 4 + 2 = 14".
    return opens_chain(equation) and bool(_OPEN_EXPRESSION.search(kinds, max(first - 6, 0), first))


def _introduces(text: Text, at: int) -> bool:
    word = text.words[at]
    return word in _INTRODUCES or word.endswith(_UNSPACED_IS) or text.words[at - 1] in _LEADS_UP_TO.get(word, ())


def term_in_words(trial: Trial, equation: Equation) -> bool:
    """An "and" adds a figure from earlier in the sentence, as in "3 lamps in the hall and 5 rooms × 2 = 13"."""
    text, first = trial.reply, equation.left.first
    if text.kinds[first - 1] != k.AND or trial.result is None:
        return False
    earlier = quantities_in(text, text.sentence(first)[0], first)
    return bool(earlier) and trial.holds(Version(Fold(earlier[-1], [("+", equation.left.node)]), trial.result))


def _is_rest_of_a_number(text: Text, first: int) -> bool:
    """A space has broken a number: 12, 500 or 0. 0125."""
    lead, digits = text.kinds[max(first - 2, 0) : first], text.words[first]
    if lead == k.NUMBER + k.COMMA:
        return len(digits) == 3
    return lead == k.PLUS + k.STOP or (lead == k.NUMBER + k.STOP and text.words[first - 2] == "0")


def cut_off_on_the_right(trial: Trial, equation: Equation) -> bool:
    """Something that we cannot read joins on after it, as in "= 5 + the rest" and "= 2 more than 6"."""
    text, right = trial.reply, equation.link.side
    stop = right.stop
    kind, word, following, touches = text.kinds[stop], text.words[stop], text.kinds[stop + 1], not text.gaps[stop]
    if text.kinds[right.first - 1] == k.LINE and word in (".", ")") and following in k.OPERAND + k.WORD:
        return True  # after a blank to fill in, the next item's number
    if kind in k.OPEN + k.ARTICLE:
        return (touches and not text.words[stop + 1].isdigit()) or (touches and word != "[")
    if kind == k.DIVIDED or word == "by":
        return text.kinds[stop + 1 + (text.words[stop + 1] == "by")] in k.OPERAND + k.LETTER
    if kind == k.OF or word == "than":
        return text.kinds[stop - 1] != k.WORD or following in k.OPERAND
    if kind == k.QUOTE:
        return touches and (following == k.NUMBER or text.words[stop + 1] == "x")  # inches
    if kind == k.NUMBER or (kind == k.SPELLED and word != "one"):
        return not trial.stated or len(trial.stated[-1].unit) <= 2  # past that, the sentence has moved on
    if kind == k.TIMES:
        return following not in k.END  # else it closes an emphasis
    if kind == k.SYMBOL:
        return _is_mathematical(word)
    if kind == k.COMMA:  # a broken number, or a list of results for a list of calculations
        is_listed = text.kinds[equation.left.first - 1] == k.COMMA and following in k.NUMBER + k.MINUS
        return is_listed or (following == k.NUMBER and not text.gaps[stop + 1])
    return kind in _WITHIN_AN_EXPRESSION + k.LETTER or kind + following == k.LINE + k.PLUS


def rate_per_several(trial: Trial, equation: Equation) -> bool:
    """A slash belongs to a unit, as in 3 calls/20 minutes × 3 = 9 calls/hour."""
    text = trial.reply
    return len(trial.operators) > 1 and any(
        figure.unit and text.kinds.endswith(k.WORD + k.SLASH, 0, figure.first) and not text.gaps[figure.first]
        for figure in trial.operands
    )


def dash_after_a_label(trial: Trial, equation: Equation) -> bool:
    """The dash sets off a label, as in "For 6 adults - 6 × 7 = 42"."""
    node = equation.left.node
    if not isinstance(node, Fold) or not opens_chain(equation) or [sign for sign, _ in node.steps] != ["-"]:
        return False
    is_labelled = isinstance(node.head, Figure) and bool(node.head.unit) and isinstance(node.steps[0][1], Fold)
    return is_labelled and trial.holds(Version(node.steps[0][1], trial.claim.stated))


def restated_label(trial: Trial, equation: Equation) -> bool:
    """Two lines give values to one label, but the second is another solution, a part, or at a new price."""
    text, right = trial.reply, equation.link.side
    if not equation.link.implied:
        return False
    is_worked_on = text.kinds[right.stop] in k.EQUALS + k.TILDE
    names_a_price = k.CURRENCY + k.NUMBER in text.kinds[equation.left.stop : right.first]
    return (
        is_worked_on or names_a_price or not {"or", "and", "_"}.isdisjoint(text.words[equation.left.stop : right.first])
    )


def _is_mathematical(symbol: str) -> bool:
    """Whether a symbol that we cannot read may be part of the expression, unlike a bullet or an emoji."""
    return symbol[0] in "\\_.…@&′″‰" or unicodedata.category(symbol[0]) in ("Sm", "No")


def _is_bullet(text: Text, at: int) -> bool:
    """A bullet, the long dash after a label, or the wall of a table's cell."""
    kinds = text.kinds
    if kinds[at] == k.BAR:
        return kinds[kinds.rfind(k.LINE, max(at - 200, 0), at) + 1] == k.BAR and bool(text.gaps[at + 1])
    return (kinds[at] in k.MINUS + k.TIMES and kinds[at - 1] == k.LINE) or (
        text.words[at] == "–" and kinds[at - 1] == k.WORD
    )
