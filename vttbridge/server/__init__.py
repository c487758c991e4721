"""Sockets, keys, limits and the few HTTP routes."""
