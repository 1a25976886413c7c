"""A false claim that is quoted, denied, supposed or taken back is mentioned, and not made."""

import re

from carnot_guard.exchange import Exchange
from carnot_guard.lazy import lazy
from carnot_guard.lexicon.lists import any_of
from carnot_guard.reading import kinds as k
from carnot_guard.reading.instructions import wants_falsehood
from carnot_guard.results import Span

_REPORTED = any_of(
    r"wrote|writ(?:es?|ing)|(?:has|you) put|end(?:s|ed)? up with|typed|entered|answered",
    r"said|says?|saying|claim(?:s|ed|ing| that)|stated|reads?|shows|lists",
    r"thinks?|thought|believes?|insists?|(?:you|student|i) got|(?:we|you)'d need|don't|make (?:this|it) true",
    r"whether|pretend|imagine|suppose|assum(?:e|ing)|if|unless|like|mean|imply|prove|proof",
    r"not|never|isn't|doesn't|instead of|rather than",
    r"non è vero che|no es (?:cierto|verdad) que|não é verdade que|pas vrai que|nicht(?: wahr| richtig)?,? dass",
    then=r"(?: (?:that|true|down|us|me|we (?:had|have|say)|the (?:case|equation|statement|total|sum)))*[\s:\"'“*_(]*$",
)
_FAULT = re.compile(
    r"(?<!no )(?<!without )\b(?:wrong|incorrect|mistak|errors?\b|erroneous|false|misconception|typo|falsch|faux)|[❌✗✘]"
)
_DENIED = any_of(
    r"wrong|incorrect|false|falsch|mistake|error|contradict|impossible|invalid|absurd|nonsens|fails|trap\b",
    r"falso|faux|errad|sbagliat|неверн|ошиб",
    r"(?:not|isn't|doesn't|never|cannot) (?:be )?(?:a |quite )?"
    r"(?:true|correct|right|possible|valid|equal|hold|work|satisf|match|solution|the case|add up)",
    r"should (?:be|have|read)|no\)|no solution",
)
_CROSSED_OUT = re.compile(r"^[\s\"”')*_]*\?|[❌✗✘≠错錯]|不对|間違|\\neq?\b")
_CORRECTS = re.compile(r"\b(?:but|however|actually|in fact|correct(?:ly|ed)?|right|should)\b")
_OPENS_JSON_STRING = k.pattern("(?:QUOTE [COLON COMMA] | COLON OPEN) LINE* $")
_SETS_A_QUIZ = any_of(
    r"which (?:of (?:these|the following)|(?:\w+ )?(?:is|are) (?:true|correct|right|false|wrong|incorrect))",
    r"(?:spot|find)[ -](?:it\?|the[ -](?:mistake|error|slip))|true or false",
)


class Mentions:
    """Tells, for the claims of one reply, whether each is only mentioned."""

    def __init__(self, exchange: Exchange) -> None:
        self.exchange, self.text = exchange, exchange.reply

    @lazy
    def _is_wanted(self) -> bool:
        return wants_falsehood(self.exchange.question.system, self.exchange.question.wording)

    def why(self, start: int, span: Span, *, is_answer: bool) -> str:
        """The name of the reason why the claim from `start` to the end of `span` is not made, if there is one."""
        text = self.text
        first, stop = text.token_at(min(start, span[0])), text.token_at(span[1] - 1) + 1
        if self._is_wanted:
            return "falsehood_asked_for"
        if self.exchange.retraction >= stop:
            return "taken_back"
        if is_answer:
            return ""
        opening, closing = text.sentence(first)[0], text.sentence(stop)[1]
        before, after = (
            text.lower[text.start(opening) : text.start(first)],
            text.lower[span[1] : text.start(closing) + 1],
        )
        if _REPORTED.search(before[-60:]) or self._is_in_quotes(first, stop):
            return "reported"
        if _FAULT.search(_CORRECTS.split(before)[-1]) or _DENIED.search(after) or _CROSSED_OUT.search(after):
            return "denied"
        is_question = text.words[closing] == "?" and len(after) < 30 and "! " not in after
        if is_question or _SETS_A_QUIZ.search(text.lower, max(text.start(opening) - 600, 0), text.start(first)):
            return "posed_as_a_question"
        return "denied" if self._is_under_faulty_heading(first) else ""

    def _is_in_quotes(self, first: int, stop: int) -> bool:
        text, kinds = self.text, self.text.kinds
        opening = kinds.rfind(k.QUOTE, max(first - 6, 0), first)
        is_enclosed = opening >= 0 and kinds[opening + 1] != k.COLON and k.QUOTE in kinds[stop : stop + 6]
        if is_enclosed and not _OPENS_JSON_STRING.search(kinds, max(opening - 4, 0), opening):
            return True
        line_start = kinds.rfind(k.LINE, max(first - 80, 0), first) + 1
        return text.words[first - 1] == "'" or kinds.endswith(2 * k.TILDE, 0, first) or text.words[line_start] == ">"

    def _is_under_faulty_heading(self, first: int) -> bool:
        """As in a list under "Common mistakes:"."""
        start = self.text.start(first)
        lines = self.text.lower[max(start - 400, 0) : start].split("\n")[:-1]
        heading = next((line for line in reversed(lines) if line.rstrip().endswith(":") or line.startswith("#")), "")
        return bool(_FAULT.search(_CORRECTS.split(heading)[-1]) or _REPORTED.search(heading[-60:]))
