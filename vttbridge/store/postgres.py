"""The database that several nodes share.

A node's every write is one statement, which PostgreSQL finishes and commits by itself. So a node
that freezes leaves no transaction open, and holds no lock.
"""

import asyncio
import secrets
from collections.abc import Awaitable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, Self

import asyncpg

from vttbridge.store.contract import (
    FORMAT_VERSION,
    Conflict,
    Damaged,
    Fenced,
    Headcount,
    Mode,
    StoreDown,
    StoreError,
)
from vttbridge.store.database import Append, Objection, raw
from vttbridge.store.group_commit import GroupCommit
from vttbridge.store.migration import script
from vttbridge.store.postgres_pool import FAILURES, Listener, connection_from, fetch, pool_of
from vttbridge.store.postgres_shelf import PostgresShelf
from vttbridge.store.postgres_url import BAD_URL, servers_in
from vttbridge.store.shelf import Shelf
from vttbridge.store.upkeep import Chore

PATIENCE_SECONDS = 5
GENERAL_CONNECTIONS = 4
# Set on each connection once it is open, since a pooler refuses them as startup parameters.
SETTINGS = {
    "synchronous_commit": "on",
    "default_transaction_isolation": "read committed",
    "statement_timeout": f"{PATIENCE_SECONDS}s",
    "idle_in_transaction_session_timeout": f"{PATIENCE_SECONDS}s",
    "enable_seqscan": "off",  # A plan made while the journal was empty would be kept as it grew.
    "jit": "off",  # Or the price that this puts on scanning a one-row table would set it off.
}
READ_ONLY = {"default_transaction_read_only": "on"}
# Behind a pooler that ignored `search_path`, format 1 made its tables in the default schema.
SCHEMA = """SELECT coalesce(min(current_schema()), 'vttbridge') FROM pg_proc
    WHERE proname = 'tell_others' AND pronamespace::regnamespace::text = current_schema()
    AND pg_has_role(proowner, 'USAGE') AND to_regclass('vttbridge.store') IS NULL"""
CONFIGURE = f"""SELECT set_config('search_path', ({SCHEMA}), FALSE)
    UNION ALL SELECT set_config(name, value, FALSE)
    FROM unnest($1::text[], $2::text[]) AS settings (name, value)"""
MIGRATE = """DO $migrate$ DECLARE had int := 0; BEGIN
    IF current_setting('enable_seqscan') <> 'off' THEN
        RAISE invalid_sql_statement_name; -- This session is not the one that was configured.
    END IF;
    PERFORM pg_advisory_xact_lock(hashtext('vttbridge'));
    IF EXISTS (SELECT FROM pg_tables WHERE schemaname = current_setting('search_path')
        AND tablename = 'store') THEN
        SELECT format INTO had FROM store;
    END IF;
    {steps}
END $migrate$"""
STEP = "IF had < {to_format} THEN EXECUTE $script$ {script} $script$; END IF;"
# A dump restored elsewhere has another cluster, and restored here another oid. Recovery from a
# base backup, and a failover, start another timeline.
WHEREABOUTS = """SELECT concat_ws('/', system_identifier, 'store'::regclass::oid,
    left(pg_walfile_name(pg_current_wal_lsn()), 8))::bytea FROM pg_control_system()"""
OBJECTIONS: dict[str, type[Objection]] = {"conflict": Conflict, "fenced": Fenced}
DAMAGE = (asyncpg.DataCorruptedError, asyncpg.IndexCorruptedError)


class Postgres:
    name = "the PostgreSQL database"
    now = "extract(epoch FROM clock_timestamp())"

    def __init__(self, url: str, mode: Mode) -> None:
        self.node_id = secrets.randbits(63)
        self.hint = asyncio.Event()
        self.shelf: Shelf = PostgresShelf(self)
        self.ledger: Path | None = None
        self._servers = servers_in(url, PATIENCE_SECONDS, to_write=mode != "read")
        self._settings = SETTINGS | (READ_ONLY if mode == "read" else {})
        self._general = pool_of(self._connect, GENERAL_CONNECTIONS)
        self._appending = pool_of(self._connect, 1)
        self._urgent = Listener(self._connect, f"vttbridge_{self.node_id}", self.hint)
        self._commits = GroupCommit[Append, None](self._commit)

    @classmethod
    async def open(cls, url: str, mode: Mode) -> Self:
        database = cls(url, mode)
        await asyncio.gather(database._general, database._appending)
        return database

    async def format(self) -> int:
        if await self.read("SELECT 1 WHERE to_regclass('store') IS NULL"):
            return 0
        return int((await self.read("SELECT format FROM store"))[0][0])

    async def prepare_to_write(self) -> None:
        steps = (
            STEP.format(to_format=number, script=script("postgres", number))
            for number in range(1, FORMAT_VERSION + 1)
        )
        await self.write(MIGRATE.format(steps="\n".join(steps)))

    async def begin_serving(self) -> None:
        """Any number of nodes may."""

    def chores(self) -> list[Chore]:
        return []

    async def faults(self) -> list[str]:
        return []

    async def read(self, query: str, *parameters: object) -> list[Any]:
        try:
            return await fetch(self._general, query, *parameters)
        except StoreDown as error:
            if isinstance(error.__context__, DAMAGE):
                raise Damaged(f"A page is damaged: {error.__context__}.") from None
            raise

    async def write(self, query: str, *parameters: object) -> list[Any]:
        return await fetch(self._general, query, *parameters)

    async def write_urgently(self, query: str, *parameters: object) -> list[Any]:
        return await fetch(self._urgent, query, *parameters)

    async def write_many(self, query: str, parameters: Sequence[Sequence[object]]) -> None:
        async with connection_from(self._general) as connection:
            await connection.executemany(query, parameters)

    def append(self, append: Append) -> Awaitable[None]:
        return self._commits.submit(append)

    async def attend(self, table_id: int, headcount: Headcount) -> list[Any]:
        query = "SELECT node, tabletops, active FROM attend($1, $2, $3, $4, $5)"
        return await self.write(query, table_id, self.node_id, *headcount)

    async def whereabouts(self) -> bytes:
        ((found,),) = await self.write_urgently(WHEREABOUTS)
        return bytes(found)

    async def close(self) -> None:
        await self._commits.drain()
        for pool in (self._general, self._appending, self._urgent):
            with suppress(*FAILURES):
                await asyncio.wait_for(pool.close(), 1)  # Once cancelled, it hangs up at once.

    async def _connect(self, *_: object, **__: object) -> "asyncpg.Connection[Any]":
        """To the server that answered last, or else to another that the URL names."""
        *earlier, last = self._servers
        for server in earlier:
            with suppress(*FAILURES):
                return await self._connect_to(server)
        return await self._connect_to(last)

    async def _connect_to(self, server: dict[str, Any]) -> "asyncpg.Connection[Any]":
        try:
            connection: asyncpg.Connection[Any] = await asyncpg.connect(
                **server,
                command_timeout=PATIENCE_SECONDS,
                server_settings={"application_name": "vttbridge"},
            )
        except OSError:  # A certificate that is not trusted is a `ValueError` too.
            raise
        except (ValueError, LookupError):  # These quote parts of the URL.
            raise StoreError(BAD_URL) from None
        try:
            await connection.execute(CONFIGURE, [*self._settings], [*self._settings.values()])
        except BaseException:
            connection.terminate()
            raise
        self._servers.sort(key=lambda each: each is not server)
        return connection

    async def _commit(self, batch: list[Append]) -> list[Objection | None]:
        entries = [_entry(append) for append in batch]
        outcomes = await fetch(self._appending, "SELECT append($1, $2)", self.node_id, entries)
        return [None if outcome == "stored" else OBJECTIONS[outcome]() for (outcome,) in outcomes]


def _entry(append: Append) -> tuple[object, ...]:
    """As the SQL type `entry`."""
    row, checkpoint = append.row, append.checkpoint
    entry = (
        append.table_id,
        append.needs_lease,
        row.seq,
        raw(row.event_id),
        row.update,
        row.change,
    )
    if checkpoint is None:
        return (*entry, None, None, None, None)
    ids, records = [raw(key) for key in checkpoint.records], list(checkpoint.records.values())
    return (*entry, checkpoint.seq, checkpoint.header, ids, records)
