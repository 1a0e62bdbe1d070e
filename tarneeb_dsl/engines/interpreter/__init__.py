"""The reference interpreter, which is the definition of the language."""
