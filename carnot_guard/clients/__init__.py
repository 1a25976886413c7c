"""Drivers of the guarded call for plain functions and for the providers' wire protocols."""

from carnot_guard.clients.plain import AsyncTextStream, Outcome, TextStream
from carnot_guard.clients.reports import report_of

__all__ = ["AsyncTextStream", "Outcome", "TextStream", "report_of"]
