"""Playing a match: what each seat is shown, and the moves that it sends."""
