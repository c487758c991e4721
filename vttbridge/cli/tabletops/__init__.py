"""The commands that bring a tabletop to a sidecar."""
