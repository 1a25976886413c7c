"""Text to numbers and expressions, with spans: markup, then the lexer, the parser, and chains of equals signs."""
