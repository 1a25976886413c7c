"""One rule for each kind of claim."""
