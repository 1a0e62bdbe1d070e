"""Tools that study a ruleset: verify, diff, simulation and odds."""
