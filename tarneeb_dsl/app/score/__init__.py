"""Keeps the score of a game played with real cards, from the answers to the rules' questions."""
