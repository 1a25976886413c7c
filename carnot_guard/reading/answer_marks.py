"""The words and signs that announce an answer, or assert a value."""

from carnot_guard.lexicon.lists import words
from carnot_guard.reading import kinds as k
from carnot_guard.reading.lexer import Text

RESULT_WORDS = words("result solution ergebnis resultado résultat")
"""These may also end a step of the working."""
_ANSWER_WORDS = words("answer ans antwort respuesta réponse resposta risposta ответ 答案 答え 答案是 答案为 答えは 答")
MARKERS = _ANSWER_WORDS | RESULT_WORDS | {"\\boxed", "\\\\boxed", "#", "a"}
ANSWER_FIELDS = words("value output total sum product quotient difference number finalanswer")
"""Keys that hold the answer in JSON."""

_STALE = words(
    "your earlier previous original first initial wrong incorrect his her their student's intermediate partial i we to"
)
"""After one of these, the word is a verb or names another answer."""
_INTRODUCES = words('> : = is " ist lautet es est') | {"\n"}
_LEADS_TO_A_VERB = words("to of would will should")
_ASSERTING = words("it's that's thats so therefore pay pays costs totals totaling totalling")
_PARTICLES = words("to out at of it")
_TAKES_A_PARTICLE = words("comes come out equal up total make amounts evaluates simplifies")
_NUMBERED_HEADING = k.pattern(". [STOP CLOSE] | .? WORD")


def after_marker(text: Text, at: int) -> int | None:
    """Where the answer starts, if token `at`, one of `MARKERS`, does announce one."""
    word, following = text.words[at], text.words[at + 1]
    if word == "#":
        return at + 1 if _closes_a_solution(text, at) else None
    if word == "a":  # "A: 12", on a short last line
        is_label = following == ":" and text.kinds[at - 1] == k.LINE and text.kinds.count(k.LINE, at, at + 8) > 3
        return at + 2 if is_label else None
    if text.kinds[at] == k.BOXED:
        return at + 1
    if text.words[at - 1] in _STALE or text.words[at - 2 : at] == ["<", "/"]:
        return None
    if following in _INTRODUCES or not word.isascii():
        return at + 1
    if following in _LEADS_TO_A_VERB:  # the answer to 3 + 4 is 7
        verb = text.kinds.find(k.VERB, at, text.sentence(at)[1])
        return verb + 1 if verb > 0 else None
    return None


def _closes_a_solution(text: Text, at: int) -> bool:
    """Whether the token ends the #### of "#### 12", unlike that of a heading such as "#### 1. Add"."""
    ends_its_line = text.kinds.startswith(k.NUMBER + k.STOP + k.LINE, at + 1)
    return text.words[at - 3 : at] == ["#"] * 3 and (ends_its_line or not _NUMBERED_HEADING.match(text.kinds, at + 1))


def closing_tag(text: Text, start: int) -> int:
    at = text.lower.find("</answer", text.start(start))
    return text.token_at(at) if at >= 0 else text.count


def is_asserted(text: Text, at: int) -> bool:
    """Whether the words before the value at a token state it, as "that comes to" does."""
    if field := field_of(text, at):
        return field in ANSWER_FIELDS
    at -= 1 + (text.kinds[at - 1] in k.HEDGE + k.QUOTE)
    if text.words[at] in _PARTICLES:
        return text.words[at - 1] in _TAKES_A_PARTICLE
    return text.kinds[at] in k.VERB + k.EQUALS + k.TILDE + k.COLON or text.words[at] in _ASSERTING


def field_of(text: Text, at: int) -> str:
    """The last word of the JSON key whose value starts at a token, if one does."""
    at -= 1 + (text.kinds[at - 1] == k.QUOTE)
    return text.words[at - 2] if at > 1 and text.kinds.startswith(k.QUOTE + k.COLON, at - 1) else ""
