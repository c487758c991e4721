"""Making tables, and the keys that open them."""

import hashlib
import re
import secrets

from attrs import frozen

from vttbridge.rules.ruleset import RuleSet
from vttbridge.store.contract import Store, StoreError, TableInfo
from vttbridge.tables.journal import pack
from vttbridge.tables.table import Setting
from vttbridge.wire.replies import Access

TABLE_NAME = re.compile(r"\S(.{0,98}\S)?")


@frozen
class Keys:
    """A new table's keys. Only their hashes are stored, so this is the one chance to show them."""

    table: str
    gm_key: str
    viewer_key: str


def new_key() -> str:
    return secrets.token_hex(20)


def new_epoch() -> str:
    return secrets.token_hex(8)


def key_hash(key: str) -> str:
    # Keys are long and random, so a slow password hash would add nothing.
    return hashlib.sha256(key.encode()).hexdigest()


def access_for(key: str, info: TableInfo) -> Access | None:
    return info.keys.get(key_hash(key))


def require_valid_name(name: str) -> None:
    if not TABLE_NAME.fullmatch(name) or not name.isprintable():
        raise StoreError(
            f"{name!r} cannot name a table. Use 1 to 100 printable characters, "
            "with no space at either end."
        )


async def create_table(store: Store, name: str, rules: RuleSet, world: str | None = None) -> Keys:
    require_valid_name(name)
    keys = Keys(name, new_key(), new_key())
    hashes: dict[str, Access] = {key_hash(keys.gm_key): "gm", key_hash(keys.viewer_key): "viewer"}
    info = TableInfo(name=name, epoch=new_epoch(), keys=hashes, world=world)
    await store.create_table(info, pack(Setting(rules)))
    return keys
