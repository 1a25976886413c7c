"""Amounts in one unit that are given in another."""
