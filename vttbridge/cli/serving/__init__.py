"""The commands that run the sidecar: `start` and `serve`."""
