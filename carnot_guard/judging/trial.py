"""One claim where it stands, and the test of whether a version of it holds."""

from carnot_guard.arithmetic.evaluate import Leaf, as_written, value_of
from carnot_guard.arithmetic.tree import Node, figures_in, parts_of
from carnot_guard.arithmetic.values import Exact, Value, bounds, magnitude, middle, overlap, show
from carnot_guard.claims.claim import Certainty, Claim
from carnot_guard.exchange import Exchange
from carnot_guard.judging.judgement import Judgement, Version
from carnot_guard.judging.tolerance import (
    Rounding,
    Tolerance,
    is_hedged,
    is_round,
    looks_rounded,
    round_step,
    shows,
    unrounded,
)
from carnot_guard.lazy import lazy
from carnot_guard.lexicon.calendar import PERIODS_IN_A_YEAR
from carnot_guard.reading.figure import Figure
from carnot_guard.reading.instructions import Precision, precision_asked

_SENTENCE_REACH = 30


class Earlier:
    """The claims that have held so far in a reply."""

    def __init__(self) -> None:
        self.results: dict[Exact, Judgement] = {}
        """By the size of the figure that each states."""
        self.last_stated: Node | None = None

    def add(self, judgement: Judgement, claim: Claim) -> None:
        self.last_stated = claim.stated
        if type(claim.stated) is Figure:
            self.results[magnitude(claim.stated.face)] = judgement


class Trial:
    def __init__(self, claim: Claim, true: Value, exchange: Exchange, earlier: Earlier) -> None:
        self.claim, self.true, self.exchange, self.earlier = claim, true, exchange, earlier
        self.reply = exchange.reply
        self.operands, self.operators = parts_of(claim.expression)
        self.stated = figures_in(claim.stated)
        self.result = claim.stated if isinstance(claim.stated, Figure) else None
        """The stated value, if it is a single figure."""
        self.is_asked = claim.certainty is Certainty.ASKED or claim.answers
        self.is_hedged = claim.hedged or (self.result is not None and is_hedged(self.result))

    @property
    def figures(self) -> list[Figure]:
        return self.operands + self.stated

    @property
    def is_additive(self) -> bool:
        return {"+", "-"}.issuperset(self.operators)

    @property
    def follows_a_true_step(self) -> bool:
        """Whether its left side is the stated value of the link before, and that link holds."""
        return self.earlier.last_stated is self.claim.expression

    @lazy
    def sentence(self) -> str:
        """The sentence of the stated value, in lower case."""
        first, stop = self.reply.sentence(self.reply.token_at(self.claim.span[0]), _SENTENCE_REACH)
        return self.reply.lower[self.reply.start(first) : self.reply.start(stop)]

    @lazy
    def sequel(self) -> str:
        """The rest of that sentence, after the stated value."""
        end = self.claim.span[1]
        stop = self.reply.sentence(self.reply.token_at(end), _SENTENCE_REACH)[1]
        return self.reply.lower[end : self.reply.start(stop)]

    def value(self, node: Node, leaf: Leaf = as_written, *, other_convention: bool = False) -> Value | None:
        return value_of(node, self.exchange.budget, leaf, self.claim.names, other_convention=other_convention)

    def true_value(self, version: Version, leaf: Leaf = as_written) -> Value | None:
        true = self.value(version.expression, leaf, other_convention=version.other_convention)
        if true is None or not (self.claim.unsigned and isinstance(version.stated, Figure)):
            return true
        return true if (middle(true) < 0) == (version.stated.face < 0) else -true

    def holds(self, version: Version) -> bool:
        """Whether the sides agree to the precision shown, allowing for operands that were rounded on their way here."""
        true = self.true_value(version)
        if true is None or self._states(true, version.stated):
            return true is not None
        loosely = None if self.is_asked else self.true_value(version, self._carried)
        return loosely is not None and loosely != true and self._states(loosely, version.stated)

    def _states(self, true: Value, stated: Node) -> bool:
        if not isinstance(stated, Figure):
            value = self.value(stated, self._restated)
            return value is not None and overlap(true, value)
        if shows(stated, true, self._rounding(stated), hedged=self.is_hedged):
            return True
        step = self._coarser_step(stated, true) if stated.digits.endswith("0") else 0
        return bool(step) and stated.value % step == 0 and Tolerance(step, Rounding.NEAREST).admits(stated.value, true)

    @lazy
    def _precision(self) -> Precision:
        return precision_asked(self.exchange.question.instructions) if self.is_asked else Precision()

    def _rounding(self, stated: Figure) -> Rounding:
        divides = "/" in self.operators
        if self.is_asked:
            if self._precision.places is not None or self._precision.significant:
                return Rounding.NEAREST
            if divides and (stated.unit or stated.currency or any(figure.unit for figure in self.operands)):
                return Rounding.EITHER_WAY if stated.places or not stated.currency else Rounding.NEAREST
            return Rounding.NEAREST_OR_CUT if stated.places else Rounding.NEAREST
        # Boxes, instalments and taxes are rounded up, and long quotients are rounded twice.
        if divides and (not stated.places or len(stated.significant) > 2):
            return Rounding.NEAREST_OR_CUT if stated.percent and not self.claim.equation else Rounding.EITHER_WAY
        is_charge = stated.currency and stated.places and (divides or not self.claim.equation)
        return Rounding.EITHER_WAY if is_charge else Rounding.NEAREST_OR_CUT

    def _coarser_step(self, stated: Figure, true: Value) -> Exact:
        """What a figure's closing zeros may be padding for, or 0 if they are not."""
        if self.is_asked:
            return round_step(stated) if self._precision.estimate else self._precision.step_for(true)
        if not is_round(stated) or len(stated.unpadded) < 2:
            return 0
        step = round_step(stated)
        is_inexact_quotient = "/" in self.operators and not isinstance(true, int) and step >= 1000
        return step if is_inexact_quotient or not self.claim.equation else 0

    def _carried(self, operand: Figure) -> Value:
        """An operand, as the interval that it stands for if it may have been rounded."""
        if operand.places is None or self._is_given(operand):
            return operand.value
        if (
            (earlier := self.earlier.results.get(magnitude(operand.face)))
            and earlier.version
            and earlier.expected is not None
        ):
            low, high = bounds(earlier.expected)
            is_exact = low == high and magnitude(low) == magnitude(operand.value)
            if is_exact and not any(map(looks_rounded, figures_in(earlier.version.expression))):
                return operand.value
            return unrounded(operand, coarse=not operand.places)
        if self.claim.equation is None and self._is_reported_roughly(operand):
            return unrounded(operand, coarse=not operand.places and operand.scale == 1)
        is_rough = self.is_hedged and "^" not in self.operators and (operand.places or operand.scale > 1)
        return unrounded(operand) if is_rough or looks_rounded(operand) else operand.value

    def _is_given(self, operand: Figure) -> bool:
        """The prompt's own figures are exact, and so are the forms of its rates: 6% as 0.06, 1.06 and monthly 1.005."""
        question = self.exchange.question
        if question.gives(operand):
            return self.claim.equation is not None or operand.scale == 1
        if operand.places is None or operand.places < 2:
            return False
        rates = [magnitude(rate) * 100 for rate in (operand.face, magnitude(operand.face) - 1)]
        periods = (1, *PERIODS_IN_A_YEAR) if "^" in self.operators else (1,)
        return any(show(rate * count) in question.vocabulary for rate in rates for count in periods)

    def _is_reported_roughly(self, operand: Figure) -> bool:
        """A report rounds its figures, and works out their sums and changes from the unrounded ones."""
        if operand.scale > 1 or is_hedged(operand):
            return True
        if operand.percent:
            return self.is_additive or all(figure.percent for figure in self.operands)
        return is_round(operand) and len(operand.unpadded) > 2 and any(f.percent for f in self.stated)

    def _restated(self, figure: Figure) -> Value:
        """A figure in a rewritten expression, which is rounded there unless it was copied from the left."""
        is_copied = any(figure.face == operand.face for operand in self.operands)
        is_inexact = figure.places or (figure.places == 0 and (self.is_hedged or figure.scale > 1))
        return unrounded(figure, coarse=self.is_hedged) if is_inexact and not is_copied else figure.value
