"""Whether the words on either side of a calculation ask for its value."""

from carnot_guard.arithmetic.tree import figures_in
from carnot_guard.lexicon.lists import words
from carnot_guard.lexicon.numbers import PARTS
from carnot_guard.reading import kinds as k
from carnot_guard.reading.lexer import Text
from carnot_guard.reading.lookalikes import is_lookalike
from carnot_guard.reading.parser import Expression

SHORT_QUESTION = 24
"""In tokens."""

COMMANDS = words(
    "calculate compute evaluate solve simplify determine find work figure calc eval round perform "
    "berechne calcula calcule calculez вычисли вычислите посчитай 计算 計算"
)
ASKING = COMMANDS | words(
    "ok okay hey what what's whats wat much tell give provide know need get do try estimate gimme which siri alexa "
    "was viel wieviel cuánto cuanto combien quanto сколько скільки hoeveel wat ile vad hvad hva mennyi kolik cât berapa"
)
FURTHER_STEPS = words(
    "double halve triple half twice add subtract multiply divide square plus minus times negate convert"
)
_LEAD = words(
    "is are does the value of result answer solution to exact exactly me us out following expression fraction "
    "this you if when please can could would sum product total now and also then just quickly numerical decimal "
    "ist sind es font é for будет da fa fait vaut ergibt so i är er blir je jest wynosi face буде"
)
BEFORE_A_CALCULATION = ASKING | _LEAD
_TRAIL = words(
    "is equal equals to be make makes come comes out give gives please pls for me us exactly again now then too what"
)
_ASIDE = words(
    "rounded round to correct accurate as with without using step exactly please thanks thank and show give reply "
    "answer respond return explain only just in"
)
_MANNER = words(
    "standard decimal decimals simplest lowest scientific words full total your json digits radians degrees one a"
)
_LABELS = words(
    "input expression problem question q task exercise calculation multiplication division addition subtraction"
)
_PART_OF_A_NUMBER = frozenset({"power", "°", *PARTS})
_BREAK = k.END + k.COLON + k.COMMA
_ONLY_IN_SUMS = k.PLUS + k.TIMES + k.CARET + k.DIVIDED + k.POSTFIX + k.FUNCTION + k.FRAC
_LOOKBACK = 200

ITEM = k.pattern(
    "OPEN? [NUMBER LETTER ARTICLE] CLOSE | [NUMBER LETTER] STOP | [WORD LETTER] NUMBER [STOP COLON CLOSE] | MINUS"
)
"""What opens a list item: "(a)", "2.", "Q3:" or a dash."""
_DASH_OR_SLASH = k.pattern("[MINUS SLASH]")
_LOOSE_FIGURE = k.pattern("CURRENCY NUMBER | NUMBER PERCENT | NUMBER [WORD LETTER] (?! [WORD STOP COMMA]{0,12} LINE)")
_REMARK_OR_NEXT_ITEM = k.pattern("OPEN WORD | NUMBER CLOSE")


def end_of(text: Text, side: Expression) -> int:
    """The expression's stop, less the words that its last number took for a unit."""
    stop = side.stop
    while text.kinds[stop - 1] in k.UNIT and text.words[stop - 1] not in _PART_OF_A_NUMBER:
        stop -= 1
    return stop


def is_requested(text: Text, side: Expression) -> bool:
    at = side.first - 1
    while text.words[at] in _LEAD:
        at -= 1
    lead = text.words[max(at - 4, 0) : side.first]
    if "can" in lead and "i" in lead and "what" not in lead:
        return False  # "Can I get 15% off $240?" asks for a favour
    is_commanded = text.words[at] in COMMANDS or text.kinds[side.stop] == k.EQUALS
    has_dash_or_slash = _DASH_OR_SLASH.search(text.kinds, side.first, side.stop)
    if has_dash_or_slash and not is_commanded and (is_lookalike(text, side) or _may_be_a_date(text, side)):
        return False
    if text.words[at] not in ASKING:
        is_imperative = text.kinds[side.first] in k.PHRASE + k.WORD and text.kinds[at] in _BREAK
        opens_a_clause = text.kinds[at] in _BREAK + k.CLOSE + k.MINUS + k.QUOTE
        if not (opens_a_clause and (is_imperative or is_commanded or _is_set_out(text, side))):
            return False
    return ends_cleanly(text, end_of(text, side))


def _may_be_a_date(text: Text, side: Expression) -> bool:
    """It is a plain 9/11 or 3/4, with nothing to say that it should be worked out."""
    slash = side.first + 1
    shape = text.kinds[side.first : end_of(text, side)]
    if shape != k.NUMBER + k.SLASH + k.NUMBER or text.gaps[slash] or text.words[slash] != "/":
        return False
    top, bottom = (figure.face for figure in figures_in(side.node))
    return top <= 12 and top < bottom <= 31 and "decimal" not in text.lower


def _is_set_out(text: Text, side: Expression) -> bool:
    """With no asking words of its own, it needs a question mark, a command above it, or the page to itself."""
    first = side.first
    if text.words[side.stop] == "?" or (text.kinds[first - 1] == k.COLON and text.words[first - 2] in _LABELS):
        return True
    before = text.kinds[max(first - _LOOKBACK, 0) : first]
    if _LOOSE_FIGURE.search(before) and not ITEM.search(before[-2:]):
        return False  # it is one more figure: "Calculate my bill. Plan: $40. Extras: 3 × $5."
    if k.WORD not in before or not COMMANDS.isdisjoint(text.words[max(first - 60, 0) : first]):
        return True
    if text.count <= SHORT_QUESTION and (is_unmistakable(text, side) or before.endswith(k.NUMBER + k.CLOSE)):
        return True
    return text.kinds[first - 1] in k.COLON + k.LINE and not ASKING.isdisjoint(text.words[max(first - 12, 0) : first])


def is_unmistakable(text: Text, side: Expression) -> bool:
    """Whether it has an operator that no date, score, range or size has."""
    return any(
        text.kinds[at] in _ONLY_IN_SUMS
        or text.words[at] == "÷"
        or (text.kinds[at] == k.MINUS and text.gaps[at] and at > side.first)
        for at in range(side.first, side.stop)
    )


def ends_cleanly(text: Text, at: int) -> bool:
    """Whether the rest of the sentence, from a token on, leaves the calculation before it as it is."""
    kinds, tokens = text.kinds, text.words
    if kinds[at] == k.WORD and tokens[at] not in _ASIDE and kinds[at - 1] in k.NUMBER + k.SCALE:
        at += 1  # a unit
    while tokens[at] in _TRAIL and not (tokens[at] == "to" and kinds[at + 1] not in k.END):
        at += 1
    if kinds[at] == k.EQUALS:
        return kinds[at + 1] in k.END + k.SYMBOL or tokens[at + 1] == "what"
    if tokens[at] in ("in", "as"):
        return not _MANNER.isdisjoint(tokens[at + 1 : at + 3])
    if tokens[at] == "and":
        return kinds[at + 1] not in k.OPERAND and tokens[at + 1] not in FURTHER_STEPS and tokens[at + 1] != "then"
    if kinds[at] == k.COMMA:
        return kinds[at + 1] not in k.NUMBER + k.CURRENCY
    return kinds[at] in k.END + k.BANG + k.QUOTE or tokens[at] in _ASIDE or bool(_REMARK_OR_NEXT_ITEM.match(kinds, at))
