"""Figures that are laid out rather than written in sentences. Each layout is read into the same rows."""
