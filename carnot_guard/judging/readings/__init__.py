"""Other fair ways to read a claim. It is false only if it holds under none of them."""
