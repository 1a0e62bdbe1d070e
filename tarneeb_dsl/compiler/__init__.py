"""From the text of rules to a flat machine: syntax, merge, check, lower, optimise."""
