"""Writes a ruleset as a library for other people's programs."""
