"""The one search for positions: ways to deal and play, goals, and whole matches in bulk."""
