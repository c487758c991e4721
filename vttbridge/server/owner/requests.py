"""What the owner's page may ask for."""

import asyncio
from base64 import b64encode
from pathlib import Path
from tempfile import TemporaryDirectory

from attrs import evolve

from vttbridge import __version__
from vttbridge.rules.rulesets.handout import handout
from vttbridge.rules.rulesets.options import BadRules, preset_named
from vttbridge.rules.rulesets.ruleset import PRESETS
from vttbridge.server.foundry_install import CannotInstall, install_module, installed_module
from vttbridge.server.host import command_as_host
from vttbridge.server.lobby import Lobby
from vttbridge.server.network import Phones, is_on_this_computer
from vttbridge.server.owner.listing import Listing
from vttbridge.server.owner.settings import OwnerSettings
from vttbridge.server.socket import Socket
from vttbridge.store.contract import StoreError, TableInfo, new_epoch
from vttbridge.tables.backup import back_up
from vttbridge.tables.keys import add_keys, create_table, rotate_keys
from vttbridge.wire.codec import JSON, Frame
from vttbridge.wire.errors import Refusal

FAILURES = (Refusal, StoreError, BadRules, CannotInstall, OSError)
"""Their messages are for the owner to read."""

PART_BYTES = 384 * 1024


class Requests:
    def __init__(
        self, lobby: Lobby, settings: OwnerSettings, phones: Phones, socket: Socket, key: str
    ) -> None:
        self._lobby = lobby
        self._store = lobby.store
        self._settings = settings
        self._phones = phones
        self._socket = socket
        self._key = key
        self._listing = Listing(lobby.store)
        possible = {
            "install": True,
            "practise": settings.practise,
            "stop": settings.stop,
            "phones": settings.phones_marker,
        }
        # These act on the server's own computer, so they are for an owner who sits at it.
        is_here = is_on_this_computer(socket)
        self._offers = [name for name, given in possible.items() if given and is_here]

    async def welcome(self) -> Frame:
        installed = await asyncio.to_thread(installed_module) if self._offers else None
        return {
            "version": __version__,
            "offers": self._offers,
            "installed": str(installed) if installed else None,
            "presets": [
                {"name": name, "handout": handout(rules)} for name, rules in PRESETS.items()
            ],
        }

    async def do(self, request: Frame) -> Frame | None:
        match request:
            case {"type": "ping"}:
                return None
            case {"type": "list", "search": str(), "in_play": bool(), "page": int(), "also": str()}:
                page = await self._listing.page(
                    request["search"], request["in_play"], request["page"], request["also"]
                )
                return {
                    **page,
                    "phones": self._settings.welcomes_phones,
                    "nearby": self._phones.urls,
                }
            case {"type": "create", "name": str(name), "rules": str(preset)}:
                await create_table(self._store, name, preset_named(preset))
                return None
            case {"type": "backup", "id": str(cause)}:
                return {"damaged": await self._send_backup(cause)}
            case {"table": str(name), "table_id": int(table_id)}:
                info = await self._store.find_table(name) if name.isprintable() else None
                if info is None or info.id != table_id:  # A namesake is not what the owner saw.
                    raise Refusal("bad_command", f"{name!r} has just been deleted or replaced.")
                return await self._do_to_table(info, request)
            case {"type": kind} if kind in self._offers:
                return await self._do_on_this_computer(request)
        raise _unknown()

    async def _do_to_table(self, info: TableInfo, request: Frame) -> Frame | None:
        store = self._store
        match request:
            case {"type": "keys"}:
                return {"keys": await add_keys(store, info, ["gm", "viewer"], self._key)}
            case {"type": "revoke", "access": "gm" | "viewer" as access}:
                await rotate_keys(store, info, [access])
            case {"type": "npc_hp", "value": "shown" | "hidden" as value}:
                await command_as_host(store, info, f"rules npc_hp={value}")
                if room := self._lobby.rooms.get(info.id):  # The store tells only other nodes.
                    await self._lobby.refresh(room, only_entries=True)
            case {"type": "suspend", "suspended": bool(suspended)}:
                await store.update_table(evolve(info, suspended=suspended), only=["suspended"])
            case {"type": "rebind"}:
                moved = evolve(info, world=None, epoch=new_epoch())
                await store.update_table(moved, only=["world", "epoch"])
            case {"type": "delete"}:
                await store.delete_table(info.id)
            case _:
                raise _unknown()
        return None

    async def _do_on_this_computer(self, request: Frame) -> Frame | None:
        settings = self._settings
        match request:
            case {"type": "install", "folder": str(typed)} if typed.isprintable():
                typed = typed.strip().strip('"')  # Windows copies a path with its quotes.
                folder = await asyncio.to_thread(install_module, Path(typed) if typed else None)
                return {"installed": str(folder)}
            case {"type": "practise"} if settings.practise:
                return {"link": await settings.practise()}
            case {"type": "stop"} if settings.stop:
                settings.stop()
            case {"type": "phones", "welcome": True} if settings.phones_marker:
                settings.phones_marker.touch()
                await self._phones.let_in()
            case {"type": "phones", "welcome": False} if settings.phones_marker:
                settings.phones_marker.unlink(missing_ok=True)
                await self._phones.shut_out()
            case _:
                raise _unknown()
        return None

    async def _send_backup(self, cause: str) -> list[str]:
        """In parts, over this socket: a second request might reach another node.

        Returns the names of the tables that it lacks, in whole or in part, through damage.
        """
        with TemporaryDirectory() as folder:
            path = Path(folder, "backup.sqlite3")
            findings = await back_up(self._store, path)
            with await asyncio.to_thread(path.open, "rb") as file:
                while part := await asyncio.to_thread(file.read, PART_BYTES):
                    frame = {"type": "part", "cause": cause, "base64": b64encode(part).decode()}
                    await self._socket.send(JSON.dumps(frame))
        return [finding.table for finding in findings if not finding.is_sound]


def _unknown() -> Refusal:
    return Refusal("bad_frame", "vttbridge does not take that request from here.")
