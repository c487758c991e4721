"""Making tables, and the keys that open them.

A table keeps only its keys' hashes, oldest first. One that was added later is marked until it
first connects, and only a marked key is ever dropped to make room. The store remembers
each revoked key, under its table's name, so that no backup brings it back.
"""

import hashlib
import hmac
import re
import secrets
from collections.abc import Collection
from typing import get_args

from attrs import evolve, frozen

from vttbridge.language import t
from vttbridge.rules.rulesets.ruleset import RuleSet
from vttbridge.store.contract import Fenced, Store, StoreError, TableInfo, new_epoch
from vttbridge.tables.journal.stored import pack
from vttbridge.tables.table import Header
from vttbridge.wire.replies import Access

LONGEST_NAME = 100
# Joiners, a flag's tags, and emoji that may be newer than this Python's tables.
ALSO_PRINTABLE = re.compile("[\u200c\u200d\U000e0020-\U000e007f\U0001f000-\U0001faff]")
KEY_BYTES = 20
MAX_KEYS = 100  # Of each kind, for one table.
UNUSED = "unused:"
PRACTICE_WORLD = "vttbridge-practice"


class TooManyKeys(StoreError):
    def __init__(self, access: Access) -> None:
        kind = "GM" if access == "gm" else access
        super().__init__(
            f"This table has {MAX_KEYS} {kind} keys in use, which is the most. "
            "Revoking them makes room, and disconnects everyone who uses one."
        )
        self.access = access


@frozen
class Keys:
    """A pair of keys. Only their hashes are stored, so this is the one chance to show them."""

    table: str
    gm_key: str
    viewer_key: str

    @property
    def by_access(self) -> dict[Access, str]:
        return {"gm": self.gm_key, "viewer": self.viewer_key}


def new_key() -> str:
    return secrets.token_hex(KEY_BYTES)


def key_hash(key: str) -> str:
    # Keys are long and random, so a slow password hash would add nothing.
    return hashlib.sha256(key.encode()).hexdigest()


def require_valid_name(name: str) -> None:
    is_printable = ALSO_PRINTABLE.sub("", name).isprintable()
    is_trimmed = name == name.strip(" \u200c\u200d")
    if not (0 < len(name) <= LONGEST_NAME and is_printable and is_trimmed):
        raise StoreError(
            t(
                "{name} cannot name a table. Use 1 to 100 printable characters, "
                "with no space at either end.",
                name=repr(name),
            )
        )


async def create_table(store: Store, name: str, rules: RuleSet, world: str | None = None) -> Keys:
    require_valid_name(name)
    keys = Keys(name, new_key(), new_key())
    info = TableInfo(name=name, epoch=new_epoch(), keys=_hashed(keys.by_access), world=world)
    await store.create_table(info, pack(Header(rules)))
    return keys


async def rotate_keys(
    store: Store, info: TableInfo, accesses: Collection[Access]
) -> dict[Access, str]:
    """Replace every key of these kinds with one new key each, and return those."""
    fresh = {access: new_key() for access in accesses}
    while True:
        kept = {entry: access for entry, access in info.keys.items() if access not in fresh}
        await store.revoke([_mark(info.name, entry) for entry in info.keys if entry not in kept])
        if await store.swap_keys(info, kept | _hashed(fresh)):
            break
        info = await _read_again(store, info)
    if "gm" in fresh:
        await store.update_table(evolve(info, unpaired=True), only=["unpaired"])
    return fresh


def revoked_kinds(info: TableInfo, revoked: Collection[str], *aliases: str) -> set[Access]:
    """Keys are revoked by the kind, so one that was shows that its fellows are as old."""
    return {
        access
        for entry, access in info.keys.items()
        if any(_mark(name, entry) in revoked for name in (info.name, *aliases))
    }


def missing_kinds(info: TableInfo) -> set[Access]:
    return set(get_args(Access)) - set(info.keys.values())


def locked_out(info: TableInfo, accesses: Collection[Access]) -> TableInfo:
    """With one key of each of these kinds, which nobody holds, in place of those that it has."""
    kept = {entry: access for entry, access in info.keys.items() if access not in accesses}
    keys = kept | _hashed({access: new_key() for access in accesses})
    return evolve(info, keys=keys, unpaired=info.unpaired or "gm" in accesses)


async def drop_revoked_keys(store: Store) -> None:
    """A backup that is copied over the store brings them back."""
    if revoked := await store.revoked():
        for info in await store.tables():
            if stale := revoked_kinds(info, revoked):
                await rotate_keys(store, info, stale)


async def add_keys(
    store: Store, info: TableInfo, accesses: Collection[Access], secret: str | None = None
) -> dict[Access, str]:
    """One more key of each of these kinds. The others go on working.

    The same `secret` gets the same keys, until that kind is rotated.
    """
    while True:
        fresh = {kind: _derived(info, kind, secret) if secret else new_key() for kind in accesses}
        keys = dict(info.keys)
        for hashed, access in _hashed(fresh).items():
            if hashed not in keys and UNUSED + hashed not in keys:
                _make_room(keys, access)
                keys[UNUSED + hashed] = access
        if keys == info.keys or await store.swap_keys(info, keys):
            return fresh
        info = await _read_again(store, info)


async def use_key(store: Store, info: TableInfo, hashed: str) -> TableInfo:
    """The table, with this hash among its keys if it is the hash of one."""
    while UNUSED + hashed in info.keys:
        keys = dict(info.keys)
        keys[hashed] = keys.pop(UNUSED + hashed)
        await store.swap_keys(info, keys)
        info = await _read_again(store, info)
    return info


def _make_room(keys: dict[str, Access], access: Access) -> None:
    entries = [entry for entry in keys if keys[entry] == access]
    if len(entries) >= MAX_KEYS:
        unused = next((entry for entry in entries if entry.startswith(UNUSED)), None)
        if unused is None:
            raise TooManyKeys(access)
        del keys[unused]


def _derived(info: TableInfo, access: Access, secret: str) -> str:
    # A table whose keys were damaged has none.
    oldest = next((entry for entry, kind in info.keys.items() if kind == access), new_key())
    return hmac.digest(secret.encode(), oldest.encode(), "sha256")[:KEY_BYTES].hex()


async def _read_again(store: Store, info: TableInfo) -> TableInfo:
    found = await store.find_table(info.name)
    if found is None or found.id != info.id:
        raise Fenced
    return found


def _mark(table: str, entry: str) -> str:
    # With the name, since revoking the keys of an imported copy must leave the original's alone.
    return key_hash(entry.removeprefix(UNUSED) + table)


def _hashed(keys: dict[Access, str]) -> dict[str, Access]:
    return {key_hash(key): access for access, key in keys.items()}


def is_paired(info: TableInfo) -> bool:
    """Whether a game has its sheets. The practice table's world only keeps games out."""
    return info.world not in (None, PRACTICE_WORLD)
