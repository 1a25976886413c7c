"""A value that the question asks for."""

from dataclasses import dataclass

from carnot_guard.arithmetic.tree import Node


@dataclass(slots=True)
class Ask:
    wording: str
    expression: Node
    partial: bool = False
    """The question also asks for something that we cannot compute."""
