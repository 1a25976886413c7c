"""Whether the rest of a question changes a calculation in it, answers it, or asks for more."""

import re

from carnot_guard.claims.asked.questions.requests import ASKING, FURTHER_STEPS, end_of
from carnot_guard.lexicon.lists import words
from carnot_guard.reading import kinds as k
from carnot_guard.reading.instructions import PRECISION
from carnot_guard.reading.lexer import Text
from carnot_guard.reading.parser import Expression

_QUESTION_WORDS = words("what when where who why which how")
_THE_RESULT = words("it that result answer this")
_ANSWER_LABELS = words("a answer assistant output")
_EXAMPLE = re.compile(r"e\.g\b|example|such as|format|like\b|\bwords\b|sentences?\b|\blines?\b|<answer|boxed|json|####")
_LABELLED_VALUE = k.pattern("END* [ARTICLE WORD] COLON (?= [NUMBER CURRENCY MINUS WORD]) [^NUMBER]{0,10} NUMBER")
_LETTERED_OPTION = k.pattern("LINE OPEN? [LETTER ARTICLE] [STOP CLOSE] $")
_NUMBERED_OPTION = k.pattern("NUMBER CLOSE NUMBER LINE")
_NUMBERED_ITEM = k.pattern("NUMBER CLOSE [NUMBER WORD CURRENCY]")


def is_worked_example(text: Text, side: Expression) -> bool:
    """Whether its answer follows it, as in "Q: What is 8 × 7? A: 56"."""
    return bool(_LABELLED_VALUE.match(text.kinds, side.stop)) and not _ANSWER_LABELS.isdisjoint(
        text.words[side.stop : side.stop + 3]
    )


def stands_alone(text: Text, sides: list[Expression]) -> bool:
    """Whether the rest of the question adds no figure and no further step."""
    kinds, first = text.kinds, sides[0].first
    if len(sides) == 1 and kinds.count(k.NUMBER, first, sides[0].stop) == kinds.count(k.NUMBER):
        return not goes_on(text, end_of(text, sides[0]), text.count)
    opening = text.sentence(first)[0]
    if kinds[first] == k.PHRASE and ASKING.isdisjoint(text.words[opening:first]) and k.NUMBER in kinds[:first]:
        return False
    gaps = list(zip([end_of(text, s) for s in sides], [*(s.first for s in sides[1:]), text.count], strict=True))
    if any(goes_on(text, *gap) for gap in gaps):
        return False
    return all(
        is_about_format(text, at) for gap in [(opening, first), *gaps] for at in range(*gap) if kinds[at] == k.NUMBER
    )


def goes_on(text: Text, first: int, stop: int) -> bool:
    """Whether the tokens ask for a further step, as in "then double it"."""
    following = text.words[first:stop]
    return not FURTHER_STEPS.isdisjoint(following) and any(
        word in FURTHER_STEPS and not _THE_RESULT.isdisjoint(following[at + 1 : at + 4])
        for at, word in enumerate(following)
    )


def is_about_format(text: Text, at: int) -> bool:
    """Whether a number is that of a list item, a lettered option, or a part of an instruction on how to answer."""
    kinds = text.kinds
    opens_a_line = kinds[at + 1] in k.STOP + k.COLON and k.LINE in kinds[at - 1] + kinds[at - 2]
    if opens_a_line or _NUMBERED_ITEM.match(kinds, at):
        return kinds[at - 1] != k.CLOSE and not _NUMBERED_OPTION.match(kinds, at)
    if _LETTERED_OPTION.search(kinds, max(at - 4, 0), at):
        return True
    offset = text.start(at)
    near = text.lower[max(offset - 40, 0) : offset + 30]
    return bool(PRECISION.search(near) or _EXAMPLE.search(near))


def asks_more(text: Text, sides: list[Expression]) -> bool:
    """Whether there is another question beside the calculations."""
    if text.words.count("?") < 2:
        return False
    first = sides[0].first
    outside = text.words[: text.sentence(first)[0]][-40:] + text.words[sides[-1].stop : text.count]
    has_examples = k.LINE + k.ARTICLE + k.COLON in text.kinds[:first]
    return outside.count("?") > 1 and not _QUESTION_WORDS.isdisjoint(outside) and not has_examples
