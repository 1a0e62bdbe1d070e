"""The C back end: from a machine to C, and from C to a library in this process."""
