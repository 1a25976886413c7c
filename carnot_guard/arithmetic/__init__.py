"""Exact arithmetic on expression trees: rationals, and intervals where a value is irrational or rounded."""
