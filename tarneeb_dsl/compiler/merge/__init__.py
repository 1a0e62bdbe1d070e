"""From a file and all that it extends to one list of parts."""
