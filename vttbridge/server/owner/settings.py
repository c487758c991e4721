"""What the command that started the server gives the owner's page."""

from collections.abc import Awaitable, Callable
from pathlib import Path

from attrs import frozen

from vttbridge.server.owner.key import KeyFile


@frozen(kw_only=True)
class OwnerSettings:
    """The page offers only what it is given."""

    key_file: KeyFile
    store_name: str
    practise: Callable[[str], Awaitable[str]] | None = None  # From a language to the table's link.
    stop: Callable[[], None] | None = None
    phones_marker: Path | None = None  # This file exists while phones are to be let in.

    @property
    def welcomes_phones(self) -> bool:
        return self.phones_marker is not None and self.phones_marker.exists()
