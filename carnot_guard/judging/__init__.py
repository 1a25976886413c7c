"""Settles each claim: it holds, is false, misses what we expected, or is left alone for a reason."""
