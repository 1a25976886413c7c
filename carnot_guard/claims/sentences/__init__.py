"""Arithmetic told in a sentence: relations, changes, comparisons and the forms of a percentage."""
