"""All that a request from the owner's page may draw on."""

from pathlib import Path

from attrs import field, frozen

from vttbridge.admin.keeper import Keeper
from vttbridge.server.lobby import Lobby
from vttbridge.server.network import Phones
from vttbridge.server.owner.listing import Listing
from vttbridge.server.owner.settings import OwnerSettings
from vttbridge.server.socket import Socket
from vttbridge.store.contract import Store


@frozen(kw_only=True)
class Site:
    """The server, as every visit sees it."""

    lobby: Lobby
    keeper: Keeper
    phones: Phones
    settings: OwnerSettings


@frozen(kw_only=True)
class Visit:
    """One connection that has shown the owner's key."""

    site: Site
    socket: Socket
    key: str = field(repr=False)
    language: str
    listing: Listing
    upload: Path  # In a folder that goes when the visit ends.

    @property
    def store(self) -> Store:
        return self.site.lobby.store
