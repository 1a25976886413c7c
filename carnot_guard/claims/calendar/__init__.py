"""Dates and times of day: the time between two, one that follows from another, and weekdays."""
