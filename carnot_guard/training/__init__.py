"""Fitting and measuring an Ising model: rows → labelled bits → weights → a threshold and figures."""
