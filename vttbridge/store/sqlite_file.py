"""A store's SQLite file: opening one without harming it, and sharing it with other processes."""

import os
import re
import shutil
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from vttbridge.store.contract import StoreError

STORE_ID = 0x56545442  # "VTTB"
ARCHIVE_ID = 0x56545441  # "VTTA": a backup or an export, from which no server has served.
OLDEST_SQLITE = (3, 35)  # For RETURNING.
LOCK_SECONDS = 5
LOCK_RETRY_SECONDS = 0.005


def log_of(path: Path) -> Path:
    return Path(f"{path}-wal")


def connect(path: Path, options: str, timeout: float = LOCK_SECONDS) -> sqlite3.Connection:
    if sqlite3.sqlite_version_info < OLDEST_SQLITE:
        raise StoreError(
            f"This Python has SQLite {sqlite3.sqlite_version}, and vttbridge needs "
            f"{'.'.join(map(str, OLDEST_SQLITE))} or later. Install it with a newer Python."
        )
    # SQLite wants the host of a Windows share in the path, and not as the URI's authority.
    uri = re.sub("^file://(?!/)", "file:////", f"{path.absolute().as_uri()}?{options}")
    db = sqlite3.connect(
        uri, timeout=timeout, uri=True, isolation_level=None, check_same_thread=False
    )
    db.execute("PRAGMA fullfsync = ON")  # On macOS, a plain fsync stops at the disk's cache.
    db.text_factory = lambda stored: stored.decode(errors="replace")
    return db


def connect_to_read(path: Path) -> sqlite3.Connection:
    """It changes no file, and leaves none behind."""
    if log_of(path).exists():
        options = "immutable=1" if _is_archive(path) else "mode=ro"
    else:
        # Only a connection that could write takes away the log that it opens.
        is_writable = os.access(path, os.W_OK) and os.access(path.parent, os.W_OK)
        options = "mode=rw" if is_writable else "immutable=1"
    db = connect(path, options)
    db.execute("PRAGMA query_only = ON")
    return db


def connect_to_write(path: Path) -> sqlite3.Connection:
    path.parent.mkdir(parents=True, exist_ok=True)
    if log_of(path).exists() and (not path.exists() or _is_archive(path)):
        # This is another file's log. SQLite would replay it into a backup, and ruin that.
        with closing(lock_for_serving(path)):
            log_of(path).unlink(missing_ok=True)
            Path(f"{path}-shm").unlink(missing_ok=True)
    _require_writable(path)
    return connect(path, "mode=rwc")


def configure_writer(db: sqlite3.Connection) -> None:
    db.execute("PRAGMA synchronous = FULL")
    db.execute("PRAGMA foreign_keys = ON")
    db.execute("PRAGMA secure_delete = ON")
    db.execute("PRAGMA cache_size = -8000")
    # In pages. A busy store rewrites the same ones, and each checkpoint copies only the latest.
    db.execute("PRAGMA wal_autocheckpoint = 8000")
    db.execute("PRAGMA temp_store = MEMORY")
    _use_log(db)


def format_of(db: sqlite3.Connection, path: Path) -> int:
    """0 for an empty file."""
    header = "SELECT * FROM pragma_application_id, pragma_user_version, pragma_schema_version"
    application_id, found, schema_version = db.execute(header).fetchone()
    if schema_version and application_id not in (STORE_ID, ARCHIVE_ID):
        raise StoreError(f"{path} is not a vttbridge store.")
    return int(found)


def _use_log(db: sqlite3.Connection) -> None:
    """An archive stays one file, and so safe to copy anywhere, until it is served from."""
    if not _has_archive_mark(db):
        _when_unlocked(db, "PRAGMA journal_mode = WAL")
        db.execute("SELECT 1 FROM store").fetchall()  # Only a writer that opened the log tidies it.
        db.execute("PRAGMA busy_timeout = 0")


def unseal(db: sqlite3.Connection) -> None:
    if _has_archive_mark(db):
        db.execute(f"PRAGMA application_id = {STORE_ID}")
        _use_log(db)


def seal(path: Path) -> None:
    """Make a closed store an archive: one file, whose tables get new epochs wherever it serves."""
    with closing(connect(path, "mode=rw")) as db:
        db.execute("PRAGMA journal_mode = DELETE")
        db.execute("UPDATE store SET whereabouts = x''")
        db.execute("DELETE FROM nodes")
        db.execute(f"PRAGMA application_id = {ARCHIVE_ID}")


@contextmanager
def draft_of(path: Path) -> Iterator[Path]:
    """A private file, which takes that place when the block ends well, and otherwise vanishes."""
    try:
        with TemporaryDirectory(dir=path.parent, prefix=".vttbridge-") as folder:
            draft = Path(folder, "archive")
            draft.touch(mode=0o600)
            yield draft
            draft.replace(path)
    except OSError as error:
        raise StoreError(f"Cannot write {path}: {error.strerror}.") from error


def lock_for_serving(path: Path) -> sqlite3.Connection:
    """Held until it is closed or its process dies. SQLite's locks work alike on every system."""
    lock_file = Path(f"{path}-lock")
    _require_writable(lock_file)
    lock = connect(lock_file, "mode=rwc", timeout=0)
    try:
        lock.execute("PRAGMA journal_mode = OFF")
        lock.execute("BEGIN EXCLUSIVE")
    except sqlite3.OperationalError as error:
        lock.close()
        if not _is_busy(error):
            raise
        raise StoreError(
            f"Another vttbridge is already serving from {path}. Stop it, or give another --store."
        ) from None
    return lock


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
            if not _is_busy(error) or time.monotonic() > deadline:
                raise
            time.sleep(LOCK_RETRY_SECONDS)


def _is_busy(error: sqlite3.Error) -> bool:
    return error.sqlite_errorname.startswith("SQLITE_BUSY")


def _require_writable(path: Path) -> None:
    helpers = log_of(path), Path(f"{path}-shm")
    for file in (path, path.parent, *helpers):
        if file in helpers and not os.access(file, os.W_OK):
            with suppress(OSError):  # It was made while the store was read-only, and took after it.
                shutil.copymode(path, file)
        if not os.access(file, os.W_OK) and file.exists():
            raise StoreError(f"Cannot write to {file}: it is read-only, or another user's.")


def _is_archive(path: Path) -> bool:
    # A live store may be unreadable without its log, but an archive never is.
    with suppress(sqlite3.DatabaseError), closing(connect(path, "immutable=1")) as db:
        return _has_archive_mark(db)
    return False


def _has_archive_mark(db: sqlite3.Connection) -> bool:
    return bool(db.execute("PRAGMA application_id").fetchone()[0] == ARCHIVE_ID)
