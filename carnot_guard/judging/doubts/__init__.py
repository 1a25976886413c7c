"""Signs that we did not read a claim whole, or that it is no claim at all. One in doubt is never refuted."""
