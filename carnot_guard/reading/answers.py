"""Finds the answer that a response commits to."""

from collections.abc import Container
from dataclasses import dataclass
from enum import IntEnum
from itertools import compress, islice
from typing import NamedTuple

from carnot_guard.lexicon.lists import words
from carnot_guard.limits import Budget
from carnot_guard.reading import kinds as k
from carnot_guard.reading.answer_marks import MARKERS, RESULT_WORDS, after_marker, closing_tag, is_asserted
from carnot_guard.reading.chains import Chain
from carnot_guard.reading.figure import Figure
from carnot_guard.reading.figures import read_figures
from carnot_guard.reading.lexer import Text
from carnot_guard.reading.parser import Expression, Parser
from carnot_guard.reading.roles import Role


class Commitment(IntEnum):
    GUESSED = 0
    """Merely the likeliest number."""
    ASSERTED = 1
    """The value of a closing statement: "that comes to 12"."""
    NAMED = 2
    """The likeliest value in a passage that is named as the answer."""
    MARKED = 3
    """Named as the answer, or standing alone."""


@dataclass(slots=True)
class Answer:
    side: Expression
    commitment: Commitment
    approximate: bool = False
    chain: Chain | None = None
    """The chain that it ends, if it ends one."""


class _Rank(NamedTuple):
    """What makes one value of a sentence a likelier answer than another, the weightiest first."""

    is_bold_and_new: bool = False
    is_outside_brackets: bool = False
    is_new: bool = False
    is_asserted: bool = False


_VALUE = k.pattern(
    "[NUMERAL FRAC FUNCTION CONSTANT] | [MINUS CURRENCY OPEN BOXED]+ [NUMERAL FRAC OPEN FUNCTION CONSTANT]"
)
_BARE = k.pattern(
    """LINE* (?P<lead>RELATION WORD RELATION | WORD WORD VERB)? LINE* (?P<value>MINUS? NUMBER)
       END* (?:RELATION SLASH WORD RELATION LINE*)?"""
)
_BARE_LEADS = ("< answer >", "the answer is")
_NUMERAL = k.pattern("NUMERAL")
_LINE = k.pattern("(?:OPEN? [NUMBER LETTER ARTICLE] CLOSE (?!LINE) | [NUMBER LETTER] STOP (?!LINE))? ([^LINE]+)")
_ITEM_NUMBER = k.pattern("NUMBER [STOP CLOSE] (?!LINE)")
_AFTER_A_MARKER = k.COLON + k.QUOTE + k.RELATION + k.EQUALS + k.VERB + k.LINE + k.BOXED
_DECORATION = k.END + k.BANG + k.HEDGE + k.TILDE + k.EQUALS + k.QUOTE + k.SYMBOL + k.OPEN + k.CLOSE + k.RELATION
_BEFORE_A_REMAINDER = words(", with a and (")
_MOST_MARKERS = 40
_SHORT_REPLY = 12
_REACH = 30


def find_answer(text: Text, chains: list[Chain], given: Container[str], budget: Budget) -> Answer | None:
    """`given` holds the tokens of the question, whose numbers a closing sentence tends to repeat."""
    search = _Search(text, chains, given, budget)
    return search.bare() or search.marked() or search.closing()


def listed_answers(text: Text, chains: list[Chain], budget: Budget) -> list[Answer | None]:
    """One answer for each numbered line ("2. 156"), or else for each line that holds a number."""
    search, answers = _Search(text, chains, (), budget), []
    lines = list(_LINE.finditer(text.kinds))
    for line in [line for line in lines if line.start(1) > line.start()] or lines:
        first, stop = line.span(1)
        if _NUMERAL.search(text.kinds, first, stop):
            answer = search.likeliest(first, stop)
            if answer and answer.side.first == first:
                answer.commitment = Commitment.MARKED
            answers.append(answer)
    return answers


def remainder_after(text: Text, quotient: Expression) -> Figure | None:
    """The 2 of "3 remainder 2", "3 R2" and "3 with a remainder of 2"."""
    if not isinstance(quotient.node, Figure):
        return None
    first = quotient.node.stop
    following = text.words[first : first + 5]
    at = following.index("remainder") if "remainder" in following else 0 if following[0] == "r" else -1
    if at < 0 or not _BEFORE_A_REMAINDER.issuperset(following[:at]):
        return None
    at += first + 1
    at += text.words[at] == "of"
    return next(iter(read_figures(text, at, at + 1)), None)


class _Search:
    def __init__(self, text: Text, chains: list[Chain], given: Container[str], budget: Budget) -> None:
        self.text, self.kinds, self.words = text, text.kinds, text.words
        self.chains, self.given, self.parser = chains, given, Parser(text, budget)

    def bare(self) -> Answer | None:
        """A number that is the whole reply, but for an <answer> tag or "The answer is"."""
        bare = _BARE.fullmatch(self.kinds) if self.text.count < 16 else None
        if not bare or (bare["lead"] and " ".join(self.words[slice(*bare.span("lead"))]) not in _BARE_LEADS):
            return None
        side = self.parser.read(bare.start("value"))
        return Answer(side, Commitment.MARKED) if side else None

    def marked(self) -> Answer | None:
        """The value after the last word or sign that announces the answer."""
        last_first = compress(range(len(self.words) - 1, -1, -1), map(MARKERS.__contains__, reversed(self.words)))
        for at in islice(last_first, _MOST_MARKERS):
            start = after_marker(self.text, at)
            answer = None if start is None else self._announced(start)
            if answer is None:
                continue
            # "The result is 12" often ends a step, and "Answer:" may open the working, so what follows them wins.
            is_weak = self.words[at] in RESULT_WORDS or answer.commitment < Commitment.MARKED or answer.chain
            if not (is_weak and self.chains and self.chains[-1].head.first >= answer.side.stop):
                return answer
        return None

    def _announced(self, start: int) -> Answer | None:
        text, kinds = self.text, self.kinds
        is_tagged = self.words[start] == ">"
        while kinds[start] in _AFTER_A_MARKER and start < text.count:
            start += 1
        stop = closing_tag(text, start) if is_tagged else text.sentence(start, _REACH)[1]
        value = _VALUE.search(kinds, start, stop + 1)
        if not value or not {'"', "<", "not"}.isdisjoint(self.words[start : value.start()]):
            return None
        lead = kinds[start : value.start()]
        answer = self._at(value.start()) if len(lead) <= 2 else None
        commitment = Commitment.NAMED if k.WORD in lead else Commitment.MARKED
        if answer is None or (_NUMERAL.search(kinds, answer.side.stop, stop) and (is_tagged or answer.chain)):
            # An answer given as a sentence may open with the question's own figures, or with more working.
            last = max(kinds.rfind(k.NUMBER, start, stop), value.start())
            answer = self.likeliest(max(text.sentence(last, 4 * _REACH)[0], start), stop)
            commitment = Commitment.NAMED
        if answer is None:
            return None
        if not answer.chain and k.LETTER in lead and not lead.endswith(k.EQUALS):
            commitment = Commitment.GUESSED  # the 3 of "x + 3"
        elif not answer.chain and self.words[answer.side.stop] == "or" and _VALUE.match(kinds, answer.side.stop + 1):
            commitment = Commitment.NAMED
        answer.commitment = commitment
        return answer

    def closing(self) -> Answer | None:
        """The value of the last sentence that holds one."""
        text, kinds = self.text, self.kinds
        last = self._last_numeral()
        if last < 0:
            return None
        first, stop = text.sentence(last, 4 * _REACH)
        if stop == first + 1 and _ITEM_NUMBER.match(kinds, first):
            return None
        answer = self.likeliest(first, stop)
        if answer and self._is_the_only_value(answer.side, last):
            is_one_sentence = text.count <= _SHORT_REPLY and first == 0 and stop >= text.count - 1
            if self._is_alone(answer.side):
                answer.commitment = Commitment.MARKED
            elif is_one_sentence and k.QUOTE not in kinds and self.words[answer.side.first] not in self.given:
                answer.commitment = Commitment.ASSERTED
        return answer

    def _last_numeral(self) -> int:
        """A number in words counts only where there is none in digits, and a citation mark never does."""
        last = self.kinds.rfind(k.NUMBER)
        while last > 0 and self._is_citation(last):
            last = self.kinds.rfind(k.NUMBER, 0, last)
        last = max(last, self.kinds.rfind(k.VULGAR))
        return last if last >= 0 else self.kinds.rfind(k.SPELLED)

    def _is_citation(self, at: int) -> bool:
        is_bracketed = "]" in self.words[at + 1 : at + 6]
        return is_bracketed and any(figure.role is Role.CITATION for figure in read_figures(self.text, at, at + 1))

    def _is_the_only_value(self, side: Expression, last: int) -> bool:
        return last < side.stop and not _NUMERAL.search(self.kinds, 0, side.first)

    def _is_alone(self, side: Expression) -> bool:
        rest = self.kinds[: side.first] + self.kinds[side.stop : self.text.count]
        return not rest.strip(_DECORATION) and (not isinstance(side.node, Figure) or len(side.node.unit) <= 2)

    def likeliest(self, first: int, stop: int) -> Answer | None:
        """The likeliest answer in a sentence. Of equals, the last."""
        best, best_rank = None, _Rank()
        while value := _VALUE.search(self.kinds, first, stop):
            first = value.start()
            answer = None if self._is_dash(first) or self._is_citation(value.end() - 1) else self._at(first)
            if answer is None:
                first += 1
                continue
            rank = self._ranked(answer, is_first=best is None)
            is_remainder = best is not None and remainder_after(self.text, best.side) is not None
            if rank >= best_rank and self.words[answer.side.first - 1] != "not" and not is_remainder:
                best, best_rank = answer, rank
            first = max(answer.side.stop, first + 1)
        return best

    def _ranked(self, answer: Answer, *, is_first: bool) -> _Rank:
        """Also raises the answer's commitment, if its sentence asserts it."""
        text, side = self.text, answer.side
        is_bold = "**" in text.raw[max(text.start(side.first) - 4, 0) : text.start(side.first)]
        if is_bold or is_asserted(text, side.first) or self._opens_statement(side):
            answer.commitment = Commitment.ASSERTED
        is_new = any(word not in self.given for word in self.words[side.first : side.stop] if word[0].isdigit())
        is_aside = not is_first and self.kinds[side.first - 1] == k.OPEN and not answer.chain
        return _Rank(is_bold and is_new, not is_aside, is_new or bool(answer.chain), bool(answer.commitment))

    def _at(self, start: int) -> Answer | None:
        """The value at a token, or the result of the chain that passes through it."""
        for chain in reversed(self.chains):
            if chain.last.stop <= start - 20:
                break
            if chain.links and chain.head.first - 1 <= start < chain.last.stop:
                return Answer(chain.last, Commitment.ASSERTED, chain.links[-1].approximate, chain)
        side = self.parser.read(start)
        while side is None and self.kinds[start] in k.OPEN + k.BOXED:  # \boxed{12 apples, roughly}
            start += 1
            side = self.parser.read(start)
        return Answer(side, Commitment.GUESSED, self.kinds[start - 1] in k.HEDGE + k.TILDE) if side else None

    def _opens_statement(self, side: Expression) -> bool:
        """Whether it opens a sentence such as "12 is the total", or stands on a line of its own."""
        if self.kinds[side.first - 1] not in k.END:
            return False
        following = self.words[side.stop : side.stop + 2]
        is_alone = following[0] in ("\n", ".", "(") and isinstance(side.node, Figure) and not side.node.unit
        return is_alone or following in (["is", "the"], ["is", "your"]) or bool(remainder_after(self.text, side))

    def _is_dash(self, at: int) -> bool:
        gaps = self.text.gaps
        return self.words[at] in ("-", "–") and bool(gaps[at + 1] or (self.kinds[at - 1] == k.WORD and not gaps[at]))
