"""The ways in: the command line, the terminal and the language server."""
