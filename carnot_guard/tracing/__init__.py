"""Accounts for every quantity in a reply, and links each to the figures that it came from."""
