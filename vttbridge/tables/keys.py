"""Making tables, and the keys that open them."""

import hashlib
import re
import secrets
from collections.abc import Collection

from attrs import evolve, frozen

from vttbridge.rules.ruleset import RuleSet
from vttbridge.store.contract import Store, StoreError, TableInfo, new_epoch
from vttbridge.tables.stored import pack
from vttbridge.tables.table import Setting
from vttbridge.wire.replies import Access

TABLE_NAME = re.compile(r"\S(.{0,98}\S)?")


@frozen
class Keys:
    """A new table's keys. Only their hashes are stored, so this is the one chance to show them."""

    table: str
    gm_key: str
    viewer_key: str

    @property
    def by_access(self) -> dict[Access, str]:
        return {"gm": self.gm_key, "viewer": self.viewer_key}


def new_key() -> str:
    return secrets.token_hex(20)


def key_hash(key: str) -> str:
    # Keys are long and random, so a slow password hash would add nothing.
    return hashlib.sha256(key.encode()).hexdigest()


def require_valid_name(name: str) -> None:
    if not TABLE_NAME.fullmatch(name) or not name.isprintable():
        raise StoreError(
            f"{name!r} cannot name a table. Use 1 to 100 printable characters, "
            "with no space at either end."
        )


async def create_table(store: Store, name: str, rules: RuleSet, world: str | None = None) -> Keys:
    require_valid_name(name)
    keys = Keys(name, new_key(), new_key())
    info = TableInfo(name=name, epoch=new_epoch(), keys=_hashed(keys.by_access), world=world)
    await store.create_table(info, pack(Setting(rules)))
    return keys


async def rotate_keys(
    store: Store, info: TableInfo, accesses: Collection[Access]
) -> dict[Access, str]:
    """Replace every key of these kinds with one new key each, and return those."""
    fresh = {access: new_key() for access in accesses}
    kept = {hashed: access for hashed, access in info.keys.items() if access not in fresh}
    await store.update_table(evolve(info, keys=kept | _hashed(fresh)), only=["keys"])
    return fresh


def _hashed(keys: dict[Access, str]) -> dict[str, Access]:
    return {key_hash(key): access for access, key in keys.items()}
