"""Plays many deals or matches, and turns what it counts into figures with intervals."""
