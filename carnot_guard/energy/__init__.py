"""From an answer to 200 bits, and from the bits to an energy."""
