"""The words that mean something to the guard. A list that two modules need stands here, once."""
