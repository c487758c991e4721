"""The part of a connector that its author writes, and that the kit calls."""

import logging
from abc import ABC, abstractmethod
from collections.abc import Iterable

from vttbridge.client import LinkStatus, Sheet
from vttbridge.connector.changes import Change
from vttbridge.connector.messages import Message

logger = logging.getLogger(__name__)


class Author(ABC):
    @abstractmethod
    def sheets(self) -> Iterable[Sheet]:
        """Every creature in play, as it is now, with its true maximum."""

    @abstractmethod
    async def apply(self, change: Change) -> None:
        """Put a change on its sheet, return as soon as it is there, and do not report it back."""

    @abstractmethod
    async def say(self, message: Message) -> None:
        """Show plain text to the message's audience, and to nobody else."""

    def on_status(self, status: LinkStatus, reason: str) -> None:
        """The link to the sidecar has changed."""
        logger.info("Link to the sidecar: %s%s", status, f" ({reason})" if reason else "")
