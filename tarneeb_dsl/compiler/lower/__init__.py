"""From a rulebook to a machine."""
