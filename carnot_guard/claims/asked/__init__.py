"""What the question asks for, and the claims that a reply makes by answering it."""
