"""The owner's requests about tables."""

from attrs import evolve

from vttbridge.admin import doors, removing
from vttbridge.language import t
from vttbridge.rules.rulesets.options import preset_named
from vttbridge.server.host import command_as_host
from vttbridge.server.owner.frames import (
    AboutTable,
    Create,
    Delete,
    GetKeys,
    KeyPair,
    ListTables,
    Rebind,
    Revoke,
    SetNpcHp,
    Suspend,
    TablePage,
)
from vttbridge.server.owner.visit import Visit
from vttbridge.store.contract import StoreError, TableInfo
from vttbridge.tables.keys import add_keys, create_table, rotate_keys


async def list_tables(visit: Visit, request: ListTables) -> TablePage:
    site = visit.site
    return await visit.listing.page(request, site.settings.welcomes_phones, site.phones.urls)


async def create(visit: Visit, request: Create) -> None:
    rules = evolve(preset_named(request.rules), language=visit.language)
    await create_table(visit.store, request.name, rules)


async def get_keys(visit: Visit, request: GetKeys) -> KeyPair:
    keys = await add_keys(visit.store, await _table(visit, request), ["gm", "viewer"], visit.key)
    return KeyPair(gm=keys["gm"], viewer=keys["viewer"])


async def revoke(visit: Visit, request: Revoke) -> None:
    await rotate_keys(visit.store, await _table(visit, request), [request.access])


async def set_npc_hp(visit: Visit, request: SetNpcHp) -> None:
    info, lobby = await _table(visit, request), visit.site.lobby
    await command_as_host(visit.store, info, f"rules npc_hp={request.value}")
    if room := lobby.rooms.get(info.id):  # The store tells only other nodes.
        await lobby.refresh(room, only_entries=True)


async def suspend(visit: Visit, request: Suspend) -> None:
    await doors.set_suspended(visit.store, await _table(visit, request), request.suspended)


async def rebind(visit: Visit, request: Rebind) -> None:
    await doors.rebind(visit.store, await _table(visit, request), request.world)


async def delete(visit: Visit, request: Delete) -> None:
    await removing.delete_table(visit.store, await _table(visit, request))


def has_changed(name: str) -> StoreError:
    return StoreError(t("{table} has just been made, deleted or replaced. Look again.", table=name))


async def _table(visit: Visit, request: AboutTable) -> TableInfo:
    info = await visit.store.find_table(request.table)
    if info is None or info.id != request.table_id:
        raise has_changed(request.table)
    return info
