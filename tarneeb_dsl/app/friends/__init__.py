"""A table of friends: its seats, its matches and what each browser is sent."""
