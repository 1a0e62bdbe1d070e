"""The shipped games and house rules as a list to choose from, and the file of a choice."""
