"""Deposits and loans: their terms, and the claims that a reply makes about them."""
