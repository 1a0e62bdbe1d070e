"""Reading the handbook, the table card and the blank sheet."""
