"""What the sentence around a figure says that the figure is."""

from carnot_guard.arithmetic.tree import figures_in
from carnot_guard.claims.asked.ask import Ask
from carnot_guard.claims.asked.topics import NAMES
from carnot_guard.exchange import Exchange
from carnot_guard.lexicon.cues import FUNCTION_WORDS, HEDGES
from carnot_guard.lexicon.lists import words
from carnot_guard.lexicon.units import UNITS
from carnot_guard.reading import kinds as k
from carnot_guard.reading.answer_marks import ANSWER_FIELDS, field_of
from carnot_guard.reading.figure import Figure
from carnot_guard.reading.lexer import Text
from carnot_guard.reading.parser import Expression
from carnot_guard.reading.roles import Role

_ABOUT_THE_RESULT = (
    (FUNCTION_WORDS - {"not", "if", "than"})
    | HEDGES
    | words(
        "therefore thus hence finally final total altogether overall answer result resulting product sum difference "
        "quotient value expression calculation numbers equation it's that's you'll you'd equals equal makes "
        "gives giving making comes come works out get gets them all up exactly simply just short other words correct "
        "right actually sure yes ok okay well simplifies simplified evaluates "
        "multiplication addition division subtraction "
        "remainder r multiplying adding dividing subtracting "
        "das sind ist ergibt macht son es el resultado é são dá c'est cela ça fait font est fa это будет равно"
    )
)
_HINTS = words("first start begin hint try step round should")
_DECLINES = words("can't cannot unable won't couldn't")
_LINK = k.pattern(
    "(?:[^COMMA AND OPEN]* [VERB COLON EQUALS TILDE] [TO WORD QUOTE HEDGE TILDE]{0,2} | OF? HEDGE?) CURRENCY?"
)
_OPERATOR_AFTER = k.pattern("[WORD CURRENCY CLOSE]? OPERATOR [CURRENCY OPEN]? NUMBER")
_OPERATOR_BEFORE = k.pattern("NUMBER [WORD CURRENCY PERCENT CLOSE]? OPERATOR [CURRENCY OPEN]? $")
_SECOND_PART = k.pattern("AND? NUMBER")
_NAME_REACH = 12


def states_the_result(exchange: Exchange, ask: Ask, side: Expression) -> bool:
    """Whether its sentence speaks of nothing but the result and the question, as "So the product is 1326" does."""
    reply, asked = exchange.reply, exchange.question.vocabulary
    if field := field_of(reply, side.first):
        return field in ANSWER_FIELDS or field in ask.topic
    figure = side.node if isinstance(side.node, Figure) else None
    if figure and figure.percent and not ask.is_share and "%" not in asked:
        return False
    first = reply.sentence(side.first)[0]
    first = max((at for at in range(first, side.first) if reply.words[at] == "so"), default=first)
    lead = [reply.words[at] for at in range(first, side.first) if reply.kinds[at] != k.VERB]
    lead = [word for word in lead if word[0].isalnum() and word not in _ABOUT_THE_RESULT]
    is_measured = ask.topic or any(operand.unit or operand.currency for operand in figures_in(ask.expression))
    noun = figure.unit[0] if figure and figure.unit else reply.words[side.stop]
    is_counted = (
        noun.isascii() and noun.isalpha() and noun not in _ABOUT_THE_RESULT and not (is_measured and noun in UNITS)
    )
    return all(w in asked or w in ask.topic or f"{w}s" in asked for w in [*lead, *[noun] * is_counted])


def is_named(exchange: Exchange, ask: Ask, figure: Figure, *, is_new: bool) -> bool:
    """Whether the nearest name before the figure is the ask's own, as in "your average is 84.5"."""
    reply = exchange.reply
    first = max(reply.sentence(figure.first)[0], figure.first - _NAME_REACH)
    names = (at for at in range(figure.first - 1, first - 1, -1) if reply.words[at] in NAMES | ask.topic)
    at = next(names, None)
    if at is None or reply.words[at] not in ask.topic:
        return False
    link = reply.kinds[at + 1 : figure.first]
    if any(w[0].isdigit() and w not in exchange.question.vocabulary for w in reply.words[at : figure.first]):
        return False
    # One of the question's own figures is the answer only if the name is right beside it, as a median's is.
    is_a_line = link == k.COLON and reply.kinds[figure.stop] == k.LINE
    is_beside = is_a_line or (len(link) < 3 and k.OF not in link and k.VERB in link)
    return bool(_LINK.fullmatch(link)) and (is_new or is_beside)


def is_withheld(reply: Text, at: int) -> bool:
    """Whether the value at a token stands in a question, a hint or a refusal."""
    first, stop = reply.sentence(at)
    is_hint = not _HINTS.isdisjoint(reply.words[first:at])
    return reply.words[stop] == "?" or is_hint or not _DECLINES.isdisjoint(reply.words[:at])


def is_part_of_a_measure(reply: Text, side: Expression) -> bool:
    """Whether it is only the hours or only the minutes of "2 hours 30 minutes"."""
    if not isinstance(side.node, Figure) or reply.words[side.node.stop] not in UNITS:
        return False
    follows_a_unit = reply.words[side.first - 1] in UNITS and reply.kinds[side.first - 2] == k.NUMBER
    return follows_a_unit or bool(_SECOND_PART.match(reply.kinds, side.stop))


def is_operand(reply: Text, figure: Figure) -> bool:
    before = _OPERATOR_BEFORE.search(reply.kinds, max(figure.first - 5, 0), figure.first)
    return bool(before or _OPERATOR_AFTER.match(reply.kinds, figure.stop))


def is_incidental(exchange: Exchange, figure: Figure) -> bool:
    """Whether it is an operand, the number of a step, denied, or one of the question's own figures."""
    reply = exchange.reply
    if is_operand(reply, figure) or reply.kinds[figure.stop] == k.LETTER or reply.words[figure.first - 1] == "not":
        return True
    if figure.role is Role.CITATION or (figure.role is Role.ORDINAL and (figure.first or figure.face == 1)):
        return True
    is_stated = reply.kinds[figure.first - 1] in k.VERB + k.EQUALS
    is_bold = reply.raw.endswith("**", 0, reply.start(figure.first))
    return figure.digits in exchange.question.vocabulary and not (is_stated or is_bold)
