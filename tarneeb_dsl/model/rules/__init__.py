"""The merged, typed model of a ruleset, which remembers where each part came from."""
