"""Searches a ruleset for faults. `search.verify` is the way in."""
