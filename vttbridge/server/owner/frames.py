"""What the owner's page asks, and what it is told. `web/owner/frames.js` is generated from it."""

from typing import Annotated, ClassVar, Literal

from attrs import frozen

from vttbridge.rules.creature import Status
from vttbridge.store.shelf import Reason
from vttbridge.strict import Between
from vttbridge.wire.limits import MAX_FRAME_BYTES, Count, Name
from vttbridge.wire.replies import Access

Serial = Annotated[int, Between(0, 2**53 - 1)]
Offer = Literal["install", "practise", "stop", "phones"]
NpcHp = Literal["shown", "hidden"]


@frozen
class Preset:
    name: str
    handout: tuple[str, ...]


@frozen
class Module:
    """The module in a Foundry on the server's computer."""

    folder: str
    version: str


@frozen
class Greeting:
    type: ClassVar = "welcome"
    version: str
    offers: tuple[Offer, ...]
    module: Module | None
    presets: tuple[Preset, ...]
    kept_days: int


@frozen
class Connected:
    tabletops: int
    consoles: int
    viewers: int


@frozen
class Fallen:
    name: str
    status: Status


@frozen
class Play:
    """What is known only of a table that loads."""

    rules: str
    npc_hp: NpcHp
    has_creatures: bool
    down: tuple[Fallen, ...]
    more_down: int


@frozen
class Shelved:
    """An automatic backup. `table` is null for one of every table."""

    file: str
    reason: Reason
    taken: str
    table: str | None


@frozen
class TableRow:
    id: int
    name: str
    world: str | None
    former_world: str | None
    paired: bool
    suspended: bool
    connected: Connected
    play: Play | None
    damaged: bool
    last_sound: Shelved | None


@frozen
class TablePage:
    total: int
    in_play: int
    matches: int
    page: int
    pages: int
    tables: tuple[TableRow, ...]
    also: TableRow | None
    phones: bool  # Whether they are welcome.
    nearby: tuple[str, ...]  # Where they reach the server.
    backup_failure: str | None


@frozen
class KeyPair:
    gm: str
    viewer: str


@frozen
class Shelf:
    backups: tuple[Shelved, ...]


@frozen
class SavedTable:
    name: str
    last_played: float | None


@frozen
class Contents:
    tables: tuple[SavedTable, ...]
    more: int


@frozen
class BroughtBack:
    lost_entries: int
    needs_links: bool


@frozen
class Downloaded:
    """The file came before this, in `part` frames."""

    damaged: tuple[str, ...]


@frozen
class Link:
    link: str


@frozen
class Ping:
    type: ClassVar = "ping"


@frozen
class ListTables:
    type: ClassVar = "list"
    search: Name
    in_play: bool
    page: Count
    also: Name  # A table to describe, whether or not it is on the page.


@frozen
class Create:
    type: ClassVar = "create"
    name: Name
    rules: Name


@frozen
class AboutTable:
    """The id makes sure that it is the table which the owner saw, and not a namesake."""

    table: Name
    table_id: Serial


@frozen
class GetKeys(AboutTable):
    type: ClassVar = "keys"


@frozen
class Revoke(AboutTable):
    type: ClassVar = "revoke"
    access: Access


@frozen
class SetNpcHp(AboutTable):
    type: ClassVar = "npc_hp"
    value: NpcHp


@frozen
class Suspend(AboutTable):
    type: ClassVar = "suspend"
    suspended: bool


@frozen
class Rebind(AboutTable):
    type: ClassVar = "rebind"
    world: Name | None = None


@frozen
class Delete(AboutTable):
    type: ClassVar = "delete"


@frozen
class Download:
    type: ClassVar = "backup"
    id: Name


@frozen
class ListBackups:
    type: ClassVar = "backups"


@frozen
class Upload:
    """One part of a file. The one at offset 0 starts afresh."""

    type: ClassVar = "upload"
    size: Serial
    offset: Serial
    base64: Annotated[str, Between(0, MAX_FRAME_BYTES)]


@frozen
class LookInto:
    type: ClassVar = "look_into"
    file: Name | None  # None is the upload.
    search: Name


@frozen
class BringBack:
    type: ClassVar = "bring_back"
    file: Name | None
    table: Name
    replaces: Serial | None  # The id of its namesake, which the owner has agreed to replace.


@frozen
class Install:
    type: ClassVar = "install"
    folder: Annotated[str, Between(0, 4_096)]  # Empty for the usual one.


@frozen
class Practise:
    type: ClassVar = "practise"


@frozen
class Stop:
    type: ClassVar = "stop"


@frozen
class WelcomePhones:
    type: ClassVar = "phones"
    welcome: bool
