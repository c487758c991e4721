"""The base of the values that a table keeps."""

from msgspec import Struct


class Value(Struct, frozen=True, omit_defaults=True, gc=False):
    """Immutable, and quick to compare, to store, and to copy with `msgspec.structs.replace`.

    It is stored by field name, without its defaults. So a default must never change.
    """
