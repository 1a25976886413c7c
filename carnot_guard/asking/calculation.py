"""A calculation that the question spells out: "What is 47 × 28?", "add up 13, 5 and 9"."""

import re
from collections.abc import Iterator
from dataclasses import replace

from carnot_guard.arithmetic.evaluate import value_of
from carnot_guard.arithmetic.tree import Call, Number, numbers_in
from carnot_guard.asking.question import Ask, Question
from carnot_guard.asking.wording import PRECISION
from carnot_guard.limits import Budget
from carnot_guard.reading.chains import OPERATOR, START
from carnot_guard.reading.lexer import Text
from carnot_guard.reading.lookalikes import is_lookalike
from carnot_guard.reading.parser import Expression, Parser
from carnot_guard.reading.vocabulary import PARTS, words

_COMMANDS = words(
    "calculate compute evaluate solve simplify determine find work figure calc eval round perform "
    "berechne calcula calcule calculez вычисли вычислите посчитай 计算 計算"
)
_ASKING = _COMMANDS | words(
    "ok okay hey what what's whats wat much tell give provide know need get do try estimate gimme which siri alexa "
    "was viel cuánto combien quanto сколько"
)
_LEAD = words(
    "is are does the value of result answer solution to exact exactly me us out following expression fraction "
    "this you if when "
    "please can could would sum product total now and also then just quickly numerical decimal "
    "ist sind es font é for будет da fa fait vaut ergibt so i"
)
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
_FOLLOW_ON = words(
    "then double halve triple half twice add subtract multiply divide square plus minus times negate convert"
)
_PART_OF_A_NUMBER = frozenset({"power", "°", *PARTS})
_OTHER_QUESTION = words("what when where who why which how")
_LABELS = words(
    "input expression problem question q task exercise calculation multiplication division addition subtraction"
)
_SHORT_QUESTION = 24
_LOOKBACK = 200
_EXAMPLE = re.compile(r"e\.g\b|example|such as|format|like\b|\bwords\b|sentences?\b|\blines?\b|<answer|boxed|json|####")
_LETTERED_OPTION = re.compile(r"L\(?[va][.)]$")
_START = re.compile(rf"{START.pattern}|[nN]|w(?=c?[nN]|oc?n|bg)")
_LOOSE_FIGURE = re.compile(r"cn|n%|n[wv](?![w.,]{0,12}L)")
_ITEM = re.compile(r"(?:\(?[nva]\)|[nv]\.|[wv]n[.:)]|-)")


def calculations(question: Question, budget: Budget) -> Iterator[Ask]:
    text = question.text
    if not OPERATOR.search(text.kinds) and "P" not in text.kinds and text.count > _SHORT_QUESTION:
        return
    sides = [side for side in _expressions(text, budget) if _is_requested(text, side) and not _is_answered(text, side)]
    if not sides or not _stands_alone(text, sides):
        return
    partial = _asks_more(text, sides[0].first, sides[-1].stop)
    for side in sides:
        value = value_of(side.node, budget)
        if value is not None:
            yield Ask(
                text.quote(side.first, _end(text, side)),
                side.node,
                value,
                tentative=side.ambiguous or _may_end_in_factorial(text, side),
                partial=partial,
            )


def calculation_in_passing(question: Question, budget: Budget) -> Iterator[Ask]:
    """The only figures of a short question, in wording that we do not know: "explain carrying in 58 + 67"."""
    text = question.text
    if text.count > _SHORT_QUESTION or "=" in text.kinds or not OPERATOR.search(text.kinds):
        return
    for side in _expressions(text, budget, anywhere=True):
        is_whole = text.kinds.count("n", side.first, side.stop) == text.kinds.count("n") and not side.ambiguous
        if is_whole and _is_unmistakable(text, side) and (value := value_of(side.node, budget)) is not None:
            yield Ask(text.quote(side.first, _end(text, side)), side.node, value, tentative=True)


def _expressions(text: Text, budget: Budget, *, anywhere: bool = False) -> Iterator[Expression]:
    parser, kinds, at = Parser(text, budget), text.kinds, 0
    while start := _START.search(kinds, at):
        at = start.start()
        if (
            kinds[at - 1] == "L"
            and (item := _ITEM.match(kinds, at))
            and text.gaps[item.end()]
            and kinds[item.end()] in "nc(f"
        ):
            at = item.end()
            continue
        opens = anywhere or kinds[at - 1] in 'L.:,=)"e-' or text.words[at - 1] in _BEFORE
        side = parser.read(at) if opens else None
        at = side.stop if side else at + 1
        if side and isinstance(side.node, Number) and text.words[side.stop] == "!" and not text.gaps[side.stop]:
            side = replace(side, node=Call("factorial", [side.node]), stop=side.stop + 1)
        if (
            side
            and not side.has_names
            and not isinstance(side.node, Number)
            and "at" not in text.words[side.first : side.stop]
        ):
            yield side


_BEFORE = _ASKING | _LEAD


def _may_end_in_factorial(text: Text, side: Expression) -> bool:
    return text.words[side.stop] == "!" and len(text.words[side.stop - 1]) == 1


def _end(text: Text, side: Expression) -> int:
    """The expression's stop, less the words that its last number took for a unit."""
    stop = side.stop
    while text.kinds[stop - 1] in "waTo" and text.words[stop - 1] not in _PART_OF_A_NUMBER:
        stop -= 1
    return stop


def _is_requested(text: Text, side: Expression) -> bool:
    at = side.first - 1
    while text.words[at] in _LEAD:
        at -= 1
    lead = text.words[max(at - 4, 0) : side.first]
    if "can" in lead and "i" in lead and "what" not in lead:
        return False  # "Can I get 15% off $240?" asks for a favour
    commanded = text.words[at] in _COMMANDS or text.kinds[side.stop] == "="
    if not commanded and (is_lookalike(text, side) or _is_plain_fraction(text, side)):
        return False
    if text.words[at] not in _ASKING:
        imperative = text.kinds[side.first] in "Pw" and text.kinds[at] in "L.:,"
        if text.kinds[at] not in 'L.:,)-"' or not (imperative or commanded or _is_set_out(text, side)):
            return False
    return _ends_cleanly(text, _end(text, side))


def _is_plain_fraction(text: Text, side: Expression) -> bool:
    """9/11 or 3/4, with nothing to say that it should be worked out."""
    if (
        text.kinds[side.first : _end(text, side)] != "n/n"
        or text.gaps[side.first + 1]
        or text.words[side.first + 1] != "/"
    ):
        return False
    top, bottom = (number.face for number in numbers_in(side.node))
    return top <= 12 and top < bottom <= 31 and "decimal" not in text.lower


def _is_set_out(text: Text, side: Expression) -> bool:
    """With no asking words of its own, it needs a question mark, a command above it, or the page to itself."""
    if text.words[side.stop] == "?" or (text.kinds[side.first - 1] == ":" and text.words[side.first - 2] in _LABELS):
        return True
    # After other figures, it is more likely one more of them: "Calculate my bill. Plan: $40. Extras: 3 × $5."
    before = text.kinds[max(side.first - _LOOKBACK, 0) : side.first]
    if _LOOSE_FIGURE.search(before) and not _ITEM.search(before[-2:]):
        return False
    return (
        not _COMMANDS.isdisjoint(text.words[max(side.first - 60, 0) : side.first])
        or "w" not in before
        or (
            text.count <= _SHORT_QUESTION and (_is_unmistakable(text, side) or text.kinds.endswith("n)", 0, side.first))
        )
        or (
            text.kinds[side.first - 1] in ":L"
            and not _ASKING.isdisjoint(text.words[max(side.first - 12, 0) : side.first])
        )
    )


def _is_unmistakable(text: Text, side: Expression) -> bool:
    """Whether it has an operator that no date, score, range or size has."""
    return any(
        text.kinds[at] in "+*^bpfF"
        or text.words[at] == "÷"
        or (text.kinds[at] == "-" and text.gaps[at] and at > side.first)
        for at in range(side.first, side.stop)
    )


def _ends_cleanly(text: Text, at: int) -> bool:
    """Whether the rest of the sentence leaves the calculation as it is."""
    kinds, tokens = text.kinds, text.words
    if kinds[at] == "w" and tokens[at] not in _ASIDE and kinds[at - 1] in "ns":
        at += 1  # a unit
    while tokens[at] in _TRAIL and not (tokens[at] == "to" and kinds[at + 1] not in ".L"):
        at += 1
    if kinds[at] == "=":
        return kinds[at + 1] in ".L#" or tokens[at + 1] == "what"
    if kinds.startswith(("(w", "n)"), at):
        return True
    if tokens[at] in ("in", "as"):
        return not _MANNER.isdisjoint(tokens[at + 1 : at + 3])
    if tokens[at] == "and":
        return kinds[at + 1] not in "nNc(" and tokens[at + 1] not in _FOLLOW_ON
    return kinds[at] in '.L!"' or tokens[at] in _ASIDE or (kinds[at] == "," and kinds[at + 1] not in "nc")


def _is_answered(text: Text, side: Expression) -> bool:
    """A worked example: "Q: What is 8 × 7? A: 56"."""
    after = text.kinds[side.stop : side.stop + 8].lstrip(".L")
    return (
        after[:2] in ("a:", "w:")
        and after[2:3] in ("n", "c", "-", "w")
        and "n" in text.kinds[side.stop : side.stop + 14]
        and (not {"a", "answer", "assistant", "output"}.isdisjoint(text.words[side.stop : side.stop + 3]))
    )


def _stands_alone(text: Text, sides: list[Expression]) -> bool:
    """Whether the rest of the question adds no figure and no further step."""
    kinds = text.kinds
    if len(sides) == 1 and kinds.count("n", sides[0].first, sides[0].stop) == kinds.count("n"):
        return not _goes_on(text, _end(text, sides[0]), text.count)
    start = text.sentence(sides[0].first)[0]
    # Figures in the sentence before may be the real subject: "I have 12 eggs. Add 3 and 4."
    if (
        kinds[sides[0].first] == "P"
        and not _ASKING & set(text.words[start : sides[0].first])
        and "n" in kinds[: sides[0].first]
    ):
        return False
    stops = [_end(text, side) for side in sides]
    gaps = [(start, sides[0].first), *zip(stops, [side.first for side in sides[1:]] + [text.count], strict=True)]
    for first, stop in gaps:
        if first > start and _goes_on(text, first, stop):
            return False
        at = kinds.find("n", first, stop)
        while at >= 0:
            if not _is_about_format(text, at):
                return False
            at = kinds.find("n", at + 1, stop)
    return True


def _goes_on(text: Text, first: int, stop: int) -> bool:
    following = text.words[first:stop]
    return not _FOLLOW_ON.isdisjoint(following) and any(
        word in _FOLLOW_ON - {"then"}
        and not {"it", "that", "result", "answer", "this"}.isdisjoint(following[at + 1 : at + 4])
        for at, word in enumerate(following)
    )


def _is_about_format(text: Text, at: int) -> bool:
    kinds = text.kinds
    if (kinds[at + 1] in ".:" and "L" in kinds[at - 1] + kinds[at - 2]) or kinds.startswith(("n)n", "n)w", "n)c"), at):
        return kinds[at - 1] != ")" and not kinds.startswith("n)nL", at)  # an item's number, but not an option's
    if _LETTERED_OPTION.search(kinds, max(at - 4, 0), at):
        return True
    offset = text.start(at)
    near = text.lower[max(offset - 40, 0) : offset + 30]
    return bool(PRECISION.search(near) or _EXAMPLE.search(near))


def _asks_more(text: Text, first: int, stop: int) -> bool:
    if text.words.count("?") < 2:
        return False
    outside = text.words[: max(text.sentence(first)[0], 0)][-40:] + text.words[stop : text.count]
    return (
        "?" in outside[:-1]
        and outside.count("?") > 1
        and not _OTHER_QUESTION.isdisjoint(outside)
        and not _has_examples(text, first)
    )


def _has_examples(text: Text, first: int) -> bool:
    return "La:" in text.kinds[:first]
