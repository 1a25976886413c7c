"""What is known of one figure of a reply. Together these make the graph that scoring and fixing walk."""

from dataclasses import dataclass
from typing import Literal

from carnot_guard.arithmetic.tree import Node
from carnot_guard.judging.judgement import Judgement, Status
from carnot_guard.judging.likeness import Likeness
from carnot_guard.reading.figure import Figure
from carnot_guard.results import FigureStatus
from carnot_guard.sources.document import Mention

Misfit = Likeness | Literal["other_record", "direction", "far"]
"""How an untraced figure stands to what it should have been. "far" is a formula's miss with no likeness."""
ACCOUNTED_FOR: tuple[FigureStatus, ...] = ("quoted", "computed")


@dataclass(slots=True, eq=False)
class Traced:
    figure: Figure
    size: float
    """The magnitude of its value."""
    is_operand: bool = False
    """The reply's own working uses it."""
    status: FigureStatus = "untraced"
    source: Mention | None = None
    """Where it is quoted from. If it is untraced, the source that it most resembles."""
    expression: Node | None = None
    """The calculation that gives it. If it is false or untraced, the one that it misses."""
    repeats: "Traced | None" = None
    """The figure of the reply that it says again, perhaps rounded."""
    judgement: Judgement | None = None
    """The claim about it, if a rule made one."""
    is_derived: bool = False
    """No rule made a claim about it, and a search found the calculation that gives it."""
    misfit: Misfit | None = None
    misses_plainly: bool = False
    """It is a rate or a ratio beside the only two figures that could give it, and they do not."""
    shared_labels: int = 0
    """How many words its sentence shares with the source that it resembles."""
    rivals: int = 0
    """How many other sources or results it resembles as much. The more, the likelier the likeness is chance."""
    fits_by_chance: bool = False
    """Some formula gives it, but in a search so wide that one would have given a wrong figure too."""

    @property
    def misses_a_claim(self) -> bool:
        return self.misses_plainly or (self.judgement is not None and self.judgement.status is Status.MISSED)

    @property
    def origin(self) -> "Traced":
        """The first of the figures that say this value."""
        return self.repeats or self


Trace = dict[int, Traced]
"""In the order of the text, by the offset at which each figure's digits end."""
