"""Exact chances, from the transitions that run the game."""
