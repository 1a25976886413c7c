"""A number as it is written, with all that belongs to it. Every stage of the guard speaks of figures."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from carnot_guard.arithmetic.values import Exact, power_of_ten, ratio, size_of
from carnot_guard.reading.roles import Role, role_of

if TYPE_CHECKING:
    from carnot_guard.reading.lexer import Text


class Figure(NamedTuple):
    """In "$8.41 million a year" the face is 8.41, the scale a million and the unit ("a", "year")."""

    face: Exact
    """The digits and the sign, before any percent sign or scale word."""
    places: int | None = None
    """The decimal places shown. None for a fraction or a constant, which is never a rounded value."""
    text: Text | None = None
    """Where it is written. None for a constant that the wording implies, such as the 2 of "twice"."""
    first: int = 0
    end: int = 0
    """Tokens `first` to `end` are the numeral and its sign."""
    stop: int = 0
    """The token after its scale word or percent sign, where its unit starts."""
    digits: str = ""
    """Its first token, as written."""
    scale: int = 1
    percent: bool = False
    currency: str = ""
    unit: tuple[str, ...] = ()
    """The words that follow it, such as ("miles", "per", "hour")."""

    @property
    def value(self) -> Exact:
        return self.face if self.scale == 1 and not self.percent else self.scaled(self.face)

    @property
    def step(self) -> Exact:
        """Its precision: what one in the last digit shown is worth."""
        return 0 if self.places is None else self.scaled(power_of_ten(-self.places))

    @property
    def significant(self) -> str:
        """Its digits, without separators or leading zeros."""
        return self.digits.lstrip("0") if self.digits.isdigit() else _significant(self.digits)

    @property
    def unpadded(self) -> str:
        """Its significant digits without closing zeros. The more there are, the less a likeness is chance."""
        return self.significant.rstrip("0")

    @property
    def size(self) -> float:
        """The magnitude of its value, as `size_of` gives it."""
        return size_of(self.face if self.scale == 1 and not self.percent else self.scaled(self.face))

    @property
    def role(self) -> Role:
        return role_of(self)

    @property
    def span(self) -> tuple[int, int]:
        """The characters of the numeral, in the document that `text` names."""
        if (text := self.text) is None:
            return 0, 0
        ends, first = text.ends, self.first
        return ends[first] - len(text.words[first]) + text.offset, ends[self.end - 1] + text.offset

    @property
    def ends_at(self) -> int:
        """The end of `span`, which tells one figure of a document from another."""
        return self.text.ends[self.end - 1] + self.text.offset if self.text else 0

    @property
    def written(self) -> str:
        """The numeral as it stands, without a currency sign or a scale word."""
        return "" if self.text is None else self.text.raw[slice(*self.text.span(self.first, self.end))]

    def scaled(self, face: Exact) -> Exact:
        return ratio(face * self.scale, 100) if self.percent else face * self.scale


def _significant(digits: str) -> str:
    bare = digits.replace(".", "").replace(",", "")
    return (bare if bare.isdigit() else "".join(filter(str.isdigit, bare.partition("e")[0]))).lstrip("0")
