"""The grammar of an expression, in symbols, LaTeX or words: a Pratt parser over the lexer's tokens."""

from dataclasses import dataclass

from carnot_guard import limits
from carnot_guard.arithmetic.tree import Call, Fold, Name, Node
from carnot_guard.arithmetic.values import ratio
from carnot_guard.lexicon.grammar import OPERATORS
from carnot_guard.lexicon.numbers import PARTS
from carnot_guard.limits import Budget, LimitExceeded
from carnot_guard.reading import kinds as k
from carnot_guard.reading import notation, phrases
from carnot_guard.reading.figure import Figure
from carnot_guard.reading.figures import UNIT_STARTS, read_figure, with_unit
from carnot_guard.reading.lexer import Text
from carnot_guard.reading.notation import FRACTION, POWER, PRODUCT, SIGN, SUM
from carnot_guard.reading.phrases import OPENS_OPERATOR
from carnot_guard.reading.suffixes import is_modulo

# A level of nesting costs up to four here: a sum, a product, a bracket and the expression in it.
_DEPTH = 4 * limits.NESTING + 4
_SIMPLE_DENOMINATOR = 12
_SIGNS = {k.PLUS: "+", k.MINUS: "-"}
_POSTFIXES = k.BANG + k.SUPERSCRIPT + k.POSTFIX
_FACTORS = k.OPEN + k.FUNCTION + k.FRAC + k.CONSTANT
"""These multiply what they follow, with no sign between."""
_NAMED_FACTORS = k.CONSTANT + k.FUNCTION
_LETTERS = k.LETTER + k.ARTICLE
_PROSE = k.WORD + k.SYMBOL
_IN_WORDS = _PROSE + k.DIVIDED + k.OF + k.TO + k.CURRENCY
_CONTINUES_A_TERM = k.TIMES + k.SLASH + k.CARET + k.PERCENT + k.MODULO + _POSTFIXES + _FACTORS + _LETTERS + _IN_WORDS
_CONTINUES = _CONTINUES_A_TERM + k.PLUS + k.MINUS
_PLAIN_OPERATORS = {k.PLUS: ("+", SUM), k.MINUS: ("-", SUM), k.TIMES: ("*", PRODUCT), k.SLASH: ("/", PRODUCT)}
"""After a space, these can mean nothing else."""
_UNWRITTEN_OPERATORS = _FACTORS + k.CURRENCY
_DRESSING = k.CURRENCY + k.NOTE_OPEN + k.BOXED
_STARTS_OPERAND = k.NUMERAL + _FACTORS + _DRESSING
_RAISES = k.CARET + k.SUPERSCRIPT
_ENDS_A_UNIT = k.WORD + k.CURRENCY
_WRAPPED_TERM = k.pattern("LINE [NUMBER CURRENCY OPEN]")
_AFTER_A_WORDED_OPERATOR = k.pattern("CURRENCY | [WORD GLUE]? [NUMBER SPELLED]")
_DASHED_FRACTION = k.NUMBER + k.MINUS + k.FRACTION
_FACTORIAL_BEFORE = k.pattern("[NUMBER CLOSE] BANG [PLUS MINUS TIMES SLASH OPEN]")
_AFTER_A_FACTORIAL = k.OPERATOR + k.CLOSE + k.EQUALITY + k.VERB + k.DIVIDED + k.MODULO
_TOUCHES_A_FACTORIAL = k.NUMBER + k.OPEN
_FROM_SUPERSCRIPT = str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "-0123456789")
_POSTFIX_POWERS = {"squared": 2, "cubed": 3}


@dataclass(slots=True)
class Expression:
    """A tree and the tokens it was read from, units included."""

    node: Node
    first: int
    stop: int
    has_names: bool
    ambiguous: bool
    """It has a second parse, such as 6 / 2(1 + 2), so it may confirm a claim and never refute one."""


class Parser:
    """Each method reads from token `at` and leaves `at` after what it read. None means that nothing could be read."""

    __slots__ = ("ambiguous", "at", "budget", "depth", "gaps", "gave_up", "has_names", "kinds", "text", "words")

    def __init__(self, text: Text, budget: Budget) -> None:
        self.text, self.budget = text, budget
        self.words, self.kinds, self.gaps = text.words, text.kinds, text.gaps
        self.at = self.depth = 0
        self.has_names = self.ambiguous = False
        self.gave_up = False
        """The last `read` passed a limit, so the parts of that expression are not worth trying."""

    def read(self, first: int) -> Expression | None:
        """The longest expression that starts at a token."""
        self.at, self.depth = first, 0
        self.has_names = self.ambiguous = self.gave_up = False
        try:
            node = self.expression(0)
        except LimitExceeded as limit:
            self.budget.passed, self.gave_up = str(limit), True
            return None
        return None if node is None else Expression(node, first, self.at, self.has_names, self.ambiguous)

    def expression(self, floor: int) -> Node | None:
        """Operands joined by operators that bind tighter than `floor`."""
        outer, kinds = self.depth, self.kinds
        self.at += kinds[self.at] == k.CURRENCY and kinds[self.at + 1] == k.NUMBER
        if kinds[self.at] == k.NUMBER:
            node: Node | None = self._number()
        else:
            self.depth += 1
            node = self.operand()
            self.depth = outer
        continues = _CONTINUES_A_TERM if floor else _CONTINUES
        if node is None or kinds[self.at] not in continues:
            return node
        self._descend()
        steps: list[tuple[str, Node]] = []
        while (kind := kinds[before := self.at]) in continues:
            if kind in _PROSE and not self._is_worded_operator(before):
                break
            self.budget.spend(8)
            if kind in _POSTFIXES and not steps:
                if (applied := self._postfix(node)) is None:
                    break
                node = applied
                self._descend()
                continue
            flags = self.has_names, self.ambiguous
            if kind in _PLAIN_OPERATORS and self.gaps[before] and kinds[before + 1] != k.LINE:
                (operator, binding), self.at = _PLAIN_OPERATORS[kind], before + 1
            else:
                operator, binding, self.at = self._operator(steps[-1][1] if steps else node)
            right = self.expression(binding - (binding == POWER)) if binding > floor else None
            if right is None:
                self.at, (self.has_names, self.ambiguous) = before, flags
                break
            if binding == POWER:
                phrases.close_power(self)
            elif kind in _UNWRITTEN_OPERATORS and steps:
                self.ambiguous |= kind == k.CURRENCY or steps[-1][0] == "/"  # 2x4 boards at $10, and 6 / 2(1 + 2)
            elif operator == "/" and kinds[self.at] in _NAMED_FACTORS and not self.gaps[self.at]:
                self.ambiguous = True  # 5π/10π
            if binding == FRACTION and not steps and (part := self._part_of_a_scale(node, right)):
                steps += part
            else:
                steps.append((operator, right))
        self.depth = outer
        return Fold(node, steps) if steps else node

    def _part_of_a_scale(self, top: Node, bottom: Node) -> list[tuple[str, Node]]:
        """The scale word of 1/2 dozen belongs to the whole fraction."""
        if type(bottom) is not Figure or bottom.scale == 1 or type(top) is not Figure or top.scale > 1:
            return []
        if top.places or bottom.places or bottom.currency or not 0 < top.face < bottom.face <= _SIMPLE_DENOMINATOR:
            return []
        self.ambiguous |= bottom.scale > 100  # 1/2 million may be one chance in two million
        return [("/", bottom._replace(scale=1, stop=bottom.end)), ("*", Figure(bottom.scale))]

    def _descend(self, levels: int = 1) -> None:
        self.depth += levels
        if self.depth > _DEPTH:
            raise LimitExceeded(limits.TOO_DEEP)

    def operand(self) -> Node | None:
        kinds, at = self.kinds, self.at
        at += self.words[at] == "*" and not self.gaps[at + 1] and kinds[at - 1] in k.EQUALITY  # *emphasis*
        while kinds[at] in _DRESSING:
            # A calculator note, <<2*3=6>>, is a claim of its own, and the sentence reads on without it.
            at = at + 1 if kinds[at] != k.NOTE_OPEN else kinds.find(k.NOTE_CLOSE, at, at + 200) + 1 or self.text.count
        kind = kinds[at]
        self.at = at
        if kind in k.NUMERAL or (kind == k.ARTICLE and (kinds[at + 1] == k.SCALE or self.words[at + 1] in PARTS)):
            return self._number()
        self.budget.spend(4)
        self._descend()
        if kind == k.OPEN:
            return notation.bracketed(self)
        if kind in _SIGNS:
            return self._signed()
        if self.words[at] == "e" and kinds[at + 1] in _RAISES:
            self.at += 1
            return Call("e", [])
        if kind in _LETTERS:
            self.at, self.has_names = at + 1, True
            return Name(self.text.plain[self.text.start(at)])
        self._descend(2)  # functions and phrases take the most stack
        return notation.symbolic(self) if notation.is_symbolic(self) else phrases.worded(self)

    def _number(self) -> Figure | None:
        number = read_figure(self.text, self.at)
        if number is None:
            return None
        stop = number.stop
        if (kind := self.kinds[stop]) == k.FRAC:
            self.at = stop
            number = notation.mixed_fraction(self, number)
            kind = self.kinds[stop := number.stop]
        if kind in UNIT_STARTS and not (self.words[stop] in OPENS_OPERATOR and self._is_worded_operator(stop)):
            number, stop = with_unit(self.text, number)
        self.at = stop if self.words[stop] != "[" else notation.after_citations(self, number, stop)
        return number

    def _is_worded_operator(self, at: int) -> bool:
        return self.words[at] in OPENS_OPERATOR and bool(_AFTER_A_WORDED_OPERATOR.match(self.kinds, at + 1))

    def _signed(self) -> Node | None:
        at = self.at
        self.at += 1
        node = self.expression(SIGN)
        if node is None or self.kinds[at] == k.PLUS:
            return node
        if isinstance(node, Figure) and k.OPEN not in self.kinds[at : node.first]:
            return node._replace(face=-node.face, first=at)
        return Call("neg", [node])

    def _postfix(self, node: Node) -> Node | None:
        at, word = self.at, self.words[self.at]
        if word == "!" and (self.gaps[at] or self._exclaims(at)):
            return None
        self.at += 1
        if word in ("!", "factorial"):
            return Call("factorial", [node])
        exponent = str(_POSTFIX_POWERS.get(word, word)).translate(_FROM_SUPERSCRIPT)
        if len(exponent) > 9 or not exponent.removeprefix("-").isdigit():
            self.at = at
            return None
        return Fold(node, [("^", Figure(int(exponent)))])

    def _exclaims(self, at: int) -> bool:
        """An exclamation mark, as in "that makes 20!", unless the calculation goes on after it."""
        goes_on = self.kinds[at + 1] in _AFTER_A_FACTORIAL or self.words[at + 1] in ("?", ".", ",", "x")
        return (
            not goes_on
            and not _FACTORIAL_BEFORE.search(self.kinds, max(at - 12, 0), at)
            and not (self.kinds[at + 1] in _TOUCHES_A_FACTORIAL and not self.gaps[at + 1])
        )

    def _operator(self, left: Node) -> tuple[str, int, int]:
        """The operator at `at`, how tightly it binds (0 if there is none) and where its right operand starts."""
        at, kinds, gaps = self.at, self.kinds, self.gaps
        kind, word = kinds[at], self.words[at]
        if kind in _SIGNS:
            if not gaps[at] and not gaps[at + 1] and not gaps[at + 2] and kinds.startswith(_DASHED_FRACTION, at - 1):
                self.ambiguous |= len(self.words[at + 1]) == 1  # 1-1/2 cups
            wraps = kinds[at + 1] == k.LINE and bool(_WRAPPED_TERM.match(kinds, at + 1))
            return _SIGNS[kind], SUM, at + 1 + wraps
        if kind == k.TIMES:
            return "*", PRODUCT, at + 1
        if kind == k.SLASH:
            # 12 ÷ 3/4 divides by three quarters.
            return "/", FRACTION if word == "/" and not gaps[at] and not gaps[at + 1] else PRODUCT, at + 1
        if kind == k.CARET:
            return "^", POWER, at + 1
        if kind == k.MODULO:
            return OPERATORS[word.lstrip("\\")], PRODUCT, at + 1
        if kind == k.PERCENT:
            return "mod", PRODUCT if is_modulo(self.text, at) else 0, at + 1
        if word in ("x", "х") and self._is_times(at):
            return "*", PRODUCT, at + 1
        if kind in _FACTORS or kind == k.LETTER or (kind == k.ARTICLE and not gaps[at]):
            return "*", self._juxtaposed(at, left), at
        return phrases.operator(self, left)

    def _is_times(self, at: int) -> bool:
        following = self.kinds[at + 1]
        if following == k.OPEN and not self.gaps[at] and not self.gaps[at + 1]:
            self.ambiguous = True  # 2x(3 + 4) may be algebra
        negative = following == k.MINUS and self.gaps[at] and self.gaps[at + 1] and not self.gaps[at + 2]
        return following in _STARTS_OPERAND or bool(negative)

    def _juxtaposed(self, at: int, left: Node) -> int:
        """2(3 + 4), 2√3 and 2x multiply. After a space, a bracket may as well be an aside."""
        if self.kinds[at - 1] in _ENDS_A_UNIT or (self.words[at] in ("i", "r") and self.gaps[at]):
            return 0
        if self.kinds[at] == k.OPEN and ((self.gaps[at] and self.kinds[at - 1] != k.CLOSE) or isinstance(left, Name)):
            self.ambiguous = True
        return PRODUCT

    def constant(self, top: int, bottom: int = 1) -> Figure:
        """A number that the wording implies, such as the 2 of "twice"."""
        return Figure(ratio(top, bottom))
