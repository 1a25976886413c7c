"""Claims that a layout makes with no equals sign: totals, rated lines, derived columns and counts."""
