"""Figures that are laid out rather than written in sentences: tables, records and lists."""
