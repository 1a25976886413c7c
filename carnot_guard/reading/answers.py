"""Finds the answer that a response commits to."""

import re
from collections.abc import Container
from dataclasses import dataclass
from enum import IntEnum
from itertools import compress, islice

from carnot_guard.lexicon.lists import words
from carnot_guard.limits import Budget
from carnot_guard.reading.chains import Chain
from carnot_guard.reading.figure import Figure
from carnot_guard.reading.figures import read_figures
from carnot_guard.reading.lexer import Text
from carnot_guard.reading.parser import Expression, Parser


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


_ANSWER_WORDS = words("answer ans antwort respuesta réponse resposta risposta ответ 答案 答え 答案是 答案为 答えは 答")
_RESULT_WORDS = words("result solution ergebnis resultado résultat")
_MARKERS = _ANSWER_WORDS | _RESULT_WORDS | {"\\boxed", "\\\\boxed", "#", "a"}
_STALE = words(
    "your earlier previous original first initial wrong incorrect his her their student's intermediate partial"
)
_VALUE = re.compile(r"[nNhF]|[-c(B]+[nNhF(fk]|[fk]")
_BARE = re.compile(r"L*(?P<tag><w<L*)?(?P<value>-?n)[.L]*(?:</w<L*)?")
_NUMBER = re.compile(r"[nNh]")
_LINE = re.compile(r"(?:\(?[nva]\)(?!L)|[nv]\.(?!L))?([^L]+)")
_ASSERTING = words("it's that's thats so therefore pay pays costs totals totaling totalling")
_ASSERTS_WITH_PARTICLE = words("comes come out equal up total make amounts evaluates simplifies")
_ANSWER_FIELDS = words("value output total sum product quotient difference number finalanswer")
_SHORT_REPLY = 12
_REACH = 30


def find_answer(text: Text, chains: list[Chain], given: Container[str], budget: Budget) -> Answer | None:
    """`given` holds the tokens of the question, whose numbers a closing sentence tends to repeat."""
    parser = Parser(text, budget)
    bare = _BARE.fullmatch(text.kinds) if text.count < 16 else None
    if (
        bare
        and (not bare["tag"] or text.words[bare.start("tag") + 1] == "answer")
        and (side := parser.read(bare.start("value")))
    ):
        return Answer(side, Commitment.MARKED)
    last_first = compress(range(len(text.words) - 1, -1, -1), map(_MARKERS.__contains__, reversed(text.words)))
    for at in islice(last_first, 40):
        start = _after_marker(text, at)
        answer = None if start is None else _marked_value(parser, chains, start, given)
        if answer is None:
            continue
        # "The result is 12" often ends a step, and "Answer:" may open the working, so what follows them wins.
        weak = text.words[at] in _RESULT_WORDS or answer.commitment < Commitment.MARKED or answer.chain
        if not (weak and chains and chains[-1].head.first >= answer.side.stop):
            return answer
    return _closing_value(parser, chains, given)


def listed_answers(text: Text, chains: list[Chain], budget: Budget) -> list[Answer | None]:
    """One answer for each numbered line ("2. 156"), or else for each line that holds a number."""
    parser = Parser(text, budget)
    answers = []
    lines = list(_LINE.finditer(text.kinds))
    for line in [line for line in lines if line.start(1) > line.start()] or lines:
        first, stop = line.span(1)
        if _NUMBER.search(text.kinds, first, stop):
            answer = _among(parser, chains, first, stop, ())
            if answer and answer.side.first == first:
                answer.commitment = Commitment.MARKED
            answers.append(answer)
    return answers


def _after_marker(text: Text, at: int) -> int | None:
    """Where the answer starts, if token `at` announces one."""
    word, kinds, following = text.words[at], text.kinds, text.words[at + 1]
    if word == "#":
        alone = text.words[at - 3 : at] == ["#"] * 3 and "w" not in kinds[at : at + 3] and kinds[at + 2] not in ".)"
        return at + 1 if alone or (kinds.startswith("n.L", at + 1) and text.words[at - 3] == "#") else None
    if word == "a":
        return at + 2 if following == ":" and kinds[at - 1] == "L" and text.kinds.count("L", at, at + 8) > 3 else None
    if kinds[at] == "B":
        return at + 1
    if text.words[at - 1] in _STALE or text.words[at - 2 : at] == ["<", "/"]:
        return None
    if following in (">", ":", "=", "is", '"', "\n", "ist", "lautet", "es", "est") or not word.isascii():
        return at + 1
    if following in ("to", "of", "would", "will", "should"):  # the answer to 3 + 4 is 7
        verb = kinds.find("e", at, text.sentence(at)[1])
        return verb + 1 if verb > 0 else None
    return None


def _marked_value(parser: Parser, chains: list[Chain], start: int, given: Container[str]) -> Answer | None:
    text, kinds = parser.text, parser.kinds
    tagged = parser.words[start] == ">"
    while kinds[start] in ':"<=eLB' and start < text.count:
        start += 1
    stop = _tag_end(text, start) if tagged else text.sentence(start, _REACH)[1]
    value = _VALUE.search(kinds, start, stop + 1)
    if not value or not {'"', "<", "not"}.isdisjoint(parser.words[start : value.start()]):
        return None
    answer = _at(parser, chains, value.start()) if value.start() - start <= 2 else None
    commitment = Commitment.NAMED if "w" in kinds[start : value.start()] else Commitment.MARKED
    if answer is None or (_NUMBER.search(kinds, answer.side.stop, stop) and (tagged or answer.chain)):
        # An answer given as a sentence may open with the question's own figures, or with more working.
        last = max(kinds.rfind("n", start, stop), value.start())
        answer = _among(parser, chains, max(text.sentence(last, 4 * _REACH)[0], start), stop, given)
        commitment = Commitment.NAMED
    if answer is not None:
        is_algebra = "v" in kinds[start : value.start()] and not answer.chain and kinds[value.start() - 1] != "="
        is_choice = parser.words[answer.side.stop] == "or" and kinds[answer.side.stop + 1] in "nc-" and not answer.chain
        answer.commitment = Commitment.GUESSED if is_algebra else Commitment.NAMED if is_choice else commitment
    return answer


def _tag_end(text: Text, start: int) -> int:
    at = text.lower.find("</answer", text.start(start))
    return text.token_at(at) if at >= 0 else text.count


def _at(parser: Parser, chains: list[Chain], start: int) -> Answer | None:
    """The value at a token, or the result of the chain that passes through it."""
    for chain in reversed(chains):
        if chain.last.stop <= start - 20:
            break
        if chain.links and chain.head.first - 1 <= start < chain.last.stop:
            return Answer(chain.last, Commitment.ASSERTED, chain.links[-1].approximate, chain)
    side = parser.read(start)
    while side is None and parser.kinds[start] in "(B":  # \boxed{12 apples, roughly}
        start += 1
        side = parser.read(start)
    return Answer(side, Commitment.GUESSED, parser.kinds[start - 1] in "r~") if side else None


def _closing_value(parser: Parser, chains: list[Chain], given: Container[str]) -> Answer | None:
    """The value of the last sentence that holds one."""
    text, kinds = parser.text, parser.kinds
    last = max(kinds.rfind("n"), kinds.rfind("h"))
    last = last if last >= 0 else kinds.rfind("N")
    if last < 0:
        return None
    first, stop = text.sentence(last, 4 * _REACH)
    if kinds[first : stop + 1] in ("n.", "n)") and stop + 1 < text.count and kinds[stop + 1] != "L":
        return None  # the number of a list item
    answer = _among(parser, chains, first, stop, given)
    if answer and not _NUMBER.search(kinds, 0, answer.side.first) and not _NUMBER.search(kinds, answer.side.stop):
        is_one_sentence = text.count <= _SHORT_REPLY and first == 0 and stop >= text.count - 1 and '"' not in kinds
        if _is_bare(text, answer.side):
            answer.commitment = Commitment.MARKED
        elif is_one_sentence and parser.words[answer.side.first] not in given:
            answer.commitment = Commitment.ASSERTED
    return answer


def _is_bare(text: Text, side: Expression) -> bool:
    rest = text.kinds[: side.first] + text.kinds[side.stop : text.count]
    return not rest.strip('L.!r~="#()<') and (not isinstance(side.node, Figure) or len(side.node.unit) <= 2)


def _among(parser: Parser, chains: list[Chain], first: int, stop: int, given: Container[str]) -> Answer | None:
    """The likeliest answer in a sentence: bold, then new, then asserted, then late."""
    text, kinds = parser.text, parser.kinds
    best, best_rank = None, (False, False, False, False)
    while value := _VALUE.search(kinds, first, stop):
        first = value.start()
        answer = None if _is_dash(text, first) else _at(parser, chains, first)
        if answer is None:
            first += 1
            continue
        side = answer.side
        bold = "**" in text.raw[max(text.start(side.first) - 4, 0) : text.start(side.first)]
        if _is_asserted(text, side.first) or bold or _opens_statement(text, side):
            answer.commitment = Commitment.ASSERTED
        new = any(word not in given for word in parser.words[side.first : side.stop] if word[0].isdigit())
        aside = best is not None and kinds[side.first - 1] == "(" and not answer.chain
        rank = (bold and new, not aside, new or answer.chain is not None, answer.commitment > Commitment.GUESSED)
        if (
            rank >= best_rank
            and parser.words[side.first - 1] != "not"
            and not (best and remainder_after(text, best.side))
        ):
            best, best_rank = answer, rank
        first = max(side.stop, first + 1)
    return best


def remainder_after(text: Text, quotient: Expression) -> Figure | None:
    """The 2 of "3 remainder 2", "3 R2" and "3 with a remainder of 2"."""
    if not isinstance(quotient.node, Figure):
        return None
    first = quotient.node.stop
    following = text.words[first : first + 5]
    at = following.index("remainder") if "remainder" in following else 0 if following[0] == "r" else -1
    if at < 0 or not {",", "with", "a", "and", "("}.issuperset(following[:at]):
        return None
    at += first + 1
    at += text.words[at] == "of"
    return next(iter(read_figures(text, at, at + 1)), None)


def _opens_statement(text: Text, side: Expression) -> bool:
    """ "12 is the total", or 12 on a line of its own."""
    following = text.words[side.stop : side.stop + 2]
    alone = following[0] in ("\n", ".", "(") and isinstance(side.node, Figure) and not side.node.unit
    return text.kinds[side.first - 1] in "L." and (
        alone or following in (["is", "the"], ["is", "your"]) or bool(remainder_after(text, side))
    )


def _is_dash(text: Text, at: int) -> bool:
    return text.words[at] in ("-", "–") and bool(text.gaps[at + 1] or (text.kinds[at - 1] == "w" and not text.gaps[at]))


def _is_asserted(text: Text, at: int) -> bool:
    at -= 1 + (text.kinds[at - 1] in 'r"')
    word = text.words[at]
    if word in ("to", "out", "at", "of", "it"):
        return text.words[at - 1] in _ASSERTS_WITH_PARTICLE
    if text.kinds.startswith('":', at - 1):  # a JSON field
        return text.words[at - 2] in _ANSWER_FIELDS
    return text.kinds[at] in "e=~:" or word in _ASSERTING
