"""The kinds of question whose answer we can work out, one to a file."""
