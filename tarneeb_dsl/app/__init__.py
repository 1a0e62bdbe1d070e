"""What a person does, for every front end: no I/O, no waiting, and plain data in and out."""
