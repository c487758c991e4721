"""A sidecar that runs the dying rules for virtual tabletops.

The public Python API is `vttbridge.client` and `vttbridge.connector`. The rest is internal.
"""

__all__ = ["__version__"]
__version__ = "2.0.0"
