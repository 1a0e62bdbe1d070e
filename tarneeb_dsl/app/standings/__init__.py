"""Standings: ranks pairs or players over many score sheets."""
