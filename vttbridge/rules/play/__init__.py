"""Transitions. Each takes a creature and a `Context`, and returns the next creature."""
