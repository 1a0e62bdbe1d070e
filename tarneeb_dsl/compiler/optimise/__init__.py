"""Rewrites machine expressions into faster ones with the same values and faults."""
