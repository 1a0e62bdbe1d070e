"""What differs between two rulesets, and positions that show it."""
