"""A store's SQLite file: making one, recognising one, and sharing it with other processes."""

import re
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from vttbridge.store.contract import FORMAT_VERSION, StoreError, require_known_format

STORE_ID = 0x56545442  # "VTTB"
ARCHIVE_ID = 0x56545441  # "VTTA": a backup or an export, not yet opened for writing.
LOCK_SECONDS = 5
LOCK_RETRY_SECONDS = 0.005


def connect(path: Path, options: str, timeout: float = LOCK_SECONDS) -> sqlite3.Connection:
    # SQLite wants the host of a Windows share in the path, and not as the URI's authority.
    uri = re.sub("^file://(?!/)", "file:////", f"{path.absolute().as_uri()}?{options}")
    return sqlite3.connect(uri, timeout, uri=True, isolation_level=None, check_same_thread=False)


def connect_to_write(path: Path) -> sqlite3.Connection:
    path.parent.mkdir(parents=True, exist_ok=True)
    _discard_foreign_log(path)
    return connect(path, "mode=rwc")


def prepare(db: sqlite3.Connection, path: Path) -> None:
    db.execute("PRAGMA synchronous = FULL")
    db.execute("PRAGMA cache_size = -8000")
    # In pages. A busy store rewrites the same ones, and each checkpoint copies only the latest.
    db.execute("PRAGMA wal_autocheckpoint = 8000")
    db.execute("PRAGMA temp_store = MEMORY")
    with transaction(db):
        if not db.execute("SELECT 1 FROM sqlite_master").fetchone():
            schema = Path(__file__).with_name("sqlite.sql").read_text(encoding="utf-8")
            for statement in schema.split("\n\n"):
                db.execute(statement)
            db.execute(f"PRAGMA application_id = {STORE_ID}")
            db.execute(f"PRAGMA user_version = {FORMAT_VERSION}")
        require_ours(db, path)
        if _pragma(db, "application_id") == ARCHIVE_ID:
            db.execute(f"PRAGMA application_id = {STORE_ID}")
    _when_unlocked(db, "PRAGMA journal_mode = WAL")
    db.execute("SELECT 1 FROM store").fetchall()  # Only a writer that has opened the log tidies it.
    db.execute("PRAGMA busy_timeout = 0")


def require_ours(db: sqlite3.Connection, path: Path) -> None:
    if _pragma(db, "application_id") not in (STORE_ID, ARCHIVE_ID):
        raise StoreError(f"{path} is not a vttbridge store.")
    require_known_format(_pragma(db, "user_version"), str(path))


def seal(path: Path) -> None:
    """Make a closed store an archive: one file, with no log beside it."""
    with closing(connect(path, "mode=rw")) as db:
        db.execute("PRAGMA journal_mode = DELETE")
        db.execute(f"PRAGMA application_id = {ARCHIVE_ID}")


@contextmanager
def transaction(db: sqlite3.Connection) -> Iterator[None]:
    _when_unlocked(db, "BEGIN IMMEDIATE")
    with db:
        yield


def _when_unlocked(db: sqlite3.Connection, statement: str) -> None:
    """SQLite's own wait looks ever less often, and can miss every gap that a busy server leaves."""
    deadline = time.monotonic() + LOCK_SECONDS
    while True:
        try:
            db.execute(statement)
            return
        except sqlite3.OperationalError as error:
            if not error.sqlite_errorname.startswith("SQLITE_BUSY") or time.monotonic() > deadline:
                raise
            time.sleep(LOCK_RETRY_SECONDS)


def _discard_foreign_log(path: Path) -> None:
    """A backup copied over a killed server's file lies beside that file's write-ahead log.

    SQLite would replay the log into the backup, and ruin it.
    """
    log = Path(f"{path}-wal")
    if log.exists():
        # A live store may be unreadable without its log, but an archive never is.
        with suppress(sqlite3.DatabaseError), closing(connect(path, "immutable=1")) as db:
            if _pragma(db, "application_id") == ARCHIVE_ID:
                log.unlink()
                Path(f"{path}-shm").unlink(missing_ok=True)


def _pragma(db: sqlite3.Connection, name: str) -> int:
    return int(db.execute(f"PRAGMA {name}").fetchone()[0])
