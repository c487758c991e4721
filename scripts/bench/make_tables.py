"""Makes tables in bulk. Another checkout runs its own, so that its store keeps its format."""

import asyncio
import json
import sys
from secrets import token_hex

from attrs import asdict

from vttbridge.rules.rulesets.ruleset import STANDARD
from vttbridge.store.location import open_store
from vttbridge.tables.keys import Keys, create_table

AT_ONCE = 50


async def make_tables(location: str, count: int) -> list[Keys]:
    keys: list[Keys] = []
    async with open_store(location) as store:
        while names := [token_hex(8) for _ in range(min(AT_ONCE, count - len(keys)))]:
            keys += await asyncio.gather(*(create_table(store, name, STANDARD) for name in names))
    return keys


if __name__ == "__main__":
    print(json.dumps(asyncio.run(make_tables(sys.argv[1], int(sys.argv[2]))), default=asdict))
