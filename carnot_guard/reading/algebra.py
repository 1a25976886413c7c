"""Algebra as it stands in a text: 2xy + 3(x - 4) = 31.

The parser takes a letter after a number for a unit and a lone x for a times sign. So a run of symbols is first spelled
again, with every product written out, and only a run that is algebra from end to end is read.
"""

from collections.abc import Iterator
from typing import NamedTuple

from carnot_guard.arithmetic.tree import Node, figures_in
from carnot_guard.lexicon.cues import FUNCTION_WORDS
from carnot_guard.lexicon.grammar import KINDS
from carnot_guard.lexicon.lists import words
from carnot_guard.limits import Budget
from carnot_guard.reading import kinds as k
from carnot_guard.reading.lexer import Text
from carnot_guard.reading.parser import Parser

_UNKNOWN = k.pattern(
    "LETTER (?: (?![WORD VERB]) | (?<=[OPERATOR EQUALS] LETTER) ) | ARTICLE [OPERATOR EQUALS CLOSE SUPERSCRIPT]"
)
_RUN = k.pattern(
    "(?: [NUMBER LETTER ARTICLE OPERATOR SUPERSCRIPT OPEN CLOSE FRAC FUNCTION CONSTANT BAR BOXED EQUALS TILDE]"
    " | LINE{1,3} (?= EQUALS) )+"
)
_SIGN = k.pattern("LINE* [EQUALS TILDE]")
_MARK = k.pattern("NUMBER CLOSE | OPEN [NUMBER ARTICLE LETTER] CLOSE (?! [OPERATOR OPEN EQUALS SUPERSCRIPT])")
_BESIDE_A_TERM = k.OPERATOR + k.EQUALS + k.SUPERSCRIPT
_ENDS_A_TERM = k.NUMBER + k.LETTER + k.CLOSE + k.SUPERSCRIPT + k.CONSTANT + k.ARTICLE
_STARTS_A_TERM = k.NUMBER + k.LETTER + k.OPEN + k.FRAC + k.FUNCTION + k.CONSTANT + k.ARTICLE
_BESIDE = k.END + k.COMMA + k.COLON + k.QUOTE + k.WORD + k.GLUE + k.VERB + k.AND + k.TO + k.OF + k.PHRASE + k.CURRENCY
ARROWS = words("=> -> → ⇒ ⟹ \\implies \\rightarrow \\\\implies \\\\rightarrow")
_NOT_UNKNOWNS = words("i e")
_NAMES_OF_FUNCTIONS = words("f g h p q")
_LETTERS = frozenset(word for word, kind in KINDS.items() if kind in k.LETTER + k.ARTICLE)
_LONGEST = 120
MOST_RUNS = 40
"""Only the last so many equations of a reply are worked through, which leaves work for the other rules."""


class Side(NamedTuple):
    node: Node | None
    """None where it cannot be read, as f(x) cannot."""
    letters: frozenset[str]
    spelled: str
    first: int
    stop: int
    is_approximate: bool = False


class Statement(NamedTuple):
    """One expression, or several with an equals sign between each two."""

    sides: tuple[Side, ...]

    @property
    def first(self) -> int:
        return self.sides[0].first

    @property
    def stop(self) -> int:
        return self.sides[-1].stop

    @property
    def letters(self) -> frozenset[str]:
        return frozenset().union(*(side.letters for side in self.sides))

    @property
    def is_read(self) -> bool:
        return all(side.node is not None for side in self.sides)


class Algebra:
    """Finds the runs of symbols in a text, and reads one when it is asked for."""

    def __init__(self, text: Text, budget: Budget, decimal_mark: str = ".") -> None:
        self.text, self.budget, self.decimal_mark = text, budget, decimal_mark
        self.kinds = _with_products_as_letters(text)
        found = _RUN.finditer(self.kinds) if _UNKNOWN.search(self.kinds) else ()
        self.runs = [run for match in found if (run := self._trimmed(*match.span()))]
        """The first and stop tokens of each that has a letter in it."""
        self._read: dict[tuple[int, int], Statement] = {}

    def statement(self, run: tuple[int, int]) -> Statement:
        if run not in self._read:
            self._read[run] = Statement(tuple(self._sides(*run)))
        return self._read[run]

    def signs_in(self, run: tuple[int, int]) -> int:
        return self.kinds.count(k.EQUALS, *run) + self.kinds.count(k.TILDE, *run)

    def _trimmed(self, first: int, stop: int) -> tuple[int, int] | None:
        """Without a bullet or the mark of an item, an article, a box, or a bracket that belongs to the prose."""
        kinds, gaps = self.kinds, self.text.gaps
        if stop - first < 2 or (k.LETTER not in kinds[first:stop] and k.ARTICLE not in kinds[first:stop]):
            return None
        if kinds[first - 1] == k.LINE and (mark := _MARK.match(kinds, first)) and gaps[mark.end()]:
            first = mark.end()
        elif kinds[first - 1] == k.LINE and kinds[first] in k.MINUS + k.TIMES and gaps[first + 1]:
            first += 1
        if kinds[first] == k.ARTICLE and gaps[first + 1] and kinds[first + 1] in _STARTS_A_TERM:
            first += 1
        if kinds[stop - 1] == k.OPEN or (
            kinds[stop - 1] == k.ARTICLE and gaps[stop - 1] and kinds[stop - 2] in _ENDS_A_TERM
        ):
            stop -= 1
        if kinds.startswith(k.BOXED + k.OPEN, first) and kinds[stop - 1] == k.CLOSE:
            first, stop = first + 2, stop - 1
        return (first, stop) if 1 < stop - first <= _LONGEST else None

    def _sides(self, first: int, stop: int) -> Iterator[Side]:
        self.budget.spend(10 * (stop - first))
        start, is_approximate = first, False
        for sign in [*_SIGN.finditer(self.kinds, first, stop), None]:
            end = sign.start() if sign else stop
            is_whole = (start > first or self._opens(first)) and (sign is not None or self._closes(stop))
            if self.kinds.startswith(k.BOXED + k.OPEN, start) and self.kinds[end - 1] == k.CLOSE:
                start, end = start + 2, end - 1
            spelled = self._spelled(start, end) if is_whole else ""
            letters = frozenset(word for word in spelled.split() if len(word) == 1 and word.isalpha() and word != "π")
            yield Side(self._parsed(spelled), letters, spelled, start, end, is_approximate)
            if sign:
                start, is_approximate = sign.end(), sign[0].endswith(k.TILDE)

    def _opens(self, first: int) -> bool:
        """Whether nothing before it belongs to it, as \\sum, a subscript or "angle" would."""
        text, before = self.text, first - 1
        word, kind = text.words[before], self.kinds[before]
        if kind in k.OPEN + k.CLOSE + k.MINUS + k.TIMES + k.ARTICLE or word in ARROWS:
            return True  # what was trimmed off
        is_prose = kind in _BESIDE and (bool(text.gaps[first]) or not word.isalpha()) and word[0] not in "\\^°"
        starts_with_a_sign = self.kinds[first] == k.PLUS or (
            self.kinds[first] == k.MINUS and bool(text.gaps[first + 1])
        )
        return is_prose and not starts_with_a_sign

    def _closes(self, stop: int) -> bool:
        text = self.text
        word, kind = text.words[stop], self.kinds[stop]
        if kind == k.LINE:
            return self.kinds[stop + 1] != k.PLUS
        if kind in k.OPEN + k.CLOSE + k.ARTICLE or word in ARROWS:
            return bool(text.gaps[stop]) or kind != k.OPEN
        return (
            kind in _BESIDE and kind != k.OF and (bool(text.gaps[stop]) or not word.isalpha()) and word[0] not in "\\^°"
        )

    def _spelled(self, first: int, stop: int) -> str:
        """With a times sign in every product. Nothing, if it could be read in two ways."""
        text, kinds, pieces = self.text, self.kinds, []
        for at in range(first, stop):
            if at > first and kinds[at - 1] in _ENDS_A_TERM and kinds[at] in _STARTS_A_TERM:
                if text.words[at - 1] in "}]" and text.words[at] == "{":
                    pass  # the second argument of \frac
                elif self._is_unclear_product(first, at):
                    return ""
                else:
                    pieces.append("×")
            if kinds[at] in k.LETTER + k.ARTICLE:
                if not _NOT_UNKNOWNS.isdisjoint(text.words[at]):
                    return ""
                pieces.append(" × ".join(text.plain[text.start(at) : text.ends[at]]))
            else:
                pieces.append(text.words[at])
        return " ".join(pieces)

    def _is_unclear_product(self, first: int, at: int) -> bool:
        """f(x), 1/2x, 3 x 4, x2, √2x, 2 1/2 and a bracket after a space."""
        text, kinds = self.text, self.kinds
        before, kind = kinds[at - 1], kinds[at]
        if kind == k.NUMBER or (before == k.NUMBER and kind == k.FRAC):
            return True
        if kind == k.OPEN and before in k.LETTER + k.ARTICLE:
            name = text.plain[text.start(at - 1)]
            is_coefficient = kinds[at - 2] == k.NUMBER or text.words[at - 1] in text.words[at + 1 : at + 6]
            if not is_coefficient or name.isupper() or (name in _NAMES_OF_FUNCTIONS and text.words[at + 1] != name):
                return True
        if text.gaps[at] and before != k.CLOSE and (kind == k.OPEN or at == first + 1):
            return True
        is_root = kinds[at - 2] == k.FUNCTION
        return at - 2 >= first and (is_root or (kinds[at - 2] == k.SLASH and before != k.CLOSE))

    def _parsed(self, spelled: str) -> Node | None:
        if not spelled:
            return None
        text = Text(spelled, self.decimal_mark)
        side = Parser(text, self.budget).read(0)
        is_whole = side is not None and side.stop == text.count and not side.ambiguous
        return side.node if side and is_whole and not any(f.unit for f in figures_in(side.node)) else None


def _with_products_as_letters(text: Text) -> str:
    """The kinds of a text, in which a word such as the xy of 2xy + 1 is a letter, and "plus" no operator."""
    tokens, letters = text.words, _LETTERS & text.vocabulary
    short = [word for word in text.vocabulary if 1 < len(word) < 4] if len(letters) > 1 else ()
    products = frozenset(filter(letters.issuperset, short))
    if not products:
        return text.kinds
    kinds = list(text.kinds)
    for at in text.places_of(products):
        is_tight = not text.gaps[at] and kinds[at - 1] in k.NUMBER + k.SUPERSCRIPT + k.CLOSE
        is_spaced_alike = text.gaps[at + 1] == text.gaps[at + 2]
        is_operand = kinds[at - 1] in _BESIDE_A_TERM or (kinds[at + 1] in _BESIDE_A_TERM and is_spaced_alike)
        if kinds[at] in k.WORD + k.VERB + k.GLUE and (
            is_tight or (is_operand and tokens[at] not in FUNCTION_WORDS and kinds[at] == k.WORD)
        ):
            kinds[at] = k.LETTER
    return "".join(kinds)
