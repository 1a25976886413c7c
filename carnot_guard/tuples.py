"""A quick way to make a named tuple, for the few that are made once for every number of a text."""

from_fields = tuple.__new__
"""`from_fields(Cell, (text, start))` takes half the time of `Cell(text, start)`. Every field must be given."""
