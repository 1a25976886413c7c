"""Equations and expressions with letters, checked by putting numbers in for the letters."""
