"""The profile's SQLite file: the truth, from which everything else can be rebuilt."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from swiftish.errors import SwiftishError
from swiftish.personal.bans import Ban, Bans

FILE = "profile.sqlite"
VERSION = 1
APPLICATION = 0x53774674  # "SwFt"
KEYBOARD = 0  # the source of sent messages; any other is the checksum of its path
SCHEMA = (
    # A message that several sources share has a row for each, with one identity.
    "CREATE TABLE messages (id INTEGER PRIMARY KEY, source INTEGER, identity INTEGER, time REAL, text TEXT)",
    "CREATE TABLE sources (key INTEGER PRIMARY KEY, name TEXT)",
    "CREATE TABLE bans (length INTEGER, hint INTEGER, salt TEXT, digest TEXT PRIMARY KEY)",
    "CREATE TABLE days (day TEXT PRIMARY KEY, keys, characters, words, first, top3)",
    # Changes with anything but a message added at the end, so an index knows when it is out of date.
    # Its upper half changes only when something is erased.
    "CREATE TABLE revision (value INTEGER)",
    "INSERT INTO revision VALUES (random())",
    f"PRAGMA application_id = {APPLICATION}",
    f"PRAGMA user_version = {VERSION}",
)


class Store:
    """Reading creates nothing: until the first write, the store is an empty one in memory."""

    def __init__(self, home: Path) -> None:
        self.path = home / FILE
        self._file: sqlite3.Connection | None = None
        self._is_checked = False  # before the first write, which could make damage worse

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        """One consistent view."""
        with self._explained():
            if self.path.exists():
                with self._transaction("BEGIN") as db:
                    if self._has_schema(db):
                        yield db
                        return
            empty = sqlite3.connect(":memory:")
            try:
                _create(empty)
                empty.execute("UPDATE revision SET value = 0")
                yield empty
            finally:
                empty.close()

    @contextmanager
    def writing(self, *, revises: bool = False) -> Iterator[sqlite3.Connection]:
        """All or nothing, and on the disk when it ends."""
        with self._explained():
            if not self.path.exists():
                self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
                self.path.touch(0o600)
                self.close()
            with self._transaction("BEGIN IMMEDIATE") as db:
                if not self._has_schema(db):
                    _create(db)
                elif not self._is_checked and db.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
                    raise sqlite3.DatabaseError("it fails SQLite's check")
                self._is_checked = True
                yield db
                if revises:
                    db.execute("UPDATE revision SET value = (value >> 32 << 32) | (random() & 0xFFFFFFFF)")

    def vacuum(self) -> None:
        """Rewrite the file after a write, so that no free page or corner of one holds old text."""
        if self._file:
            with self._explained():
                self._file.execute("VACUUM")

    def stamp(self) -> tuple[int, ...]:
        """Differs after any process has written. It costs no lock, so it can be asked on every key."""
        try:
            file, folder = os.stat(self.path), os.stat(self.path.parent)  # noqa: PTH116
        except OSError:
            return ()
        return file.st_mtime_ns, file.st_size, folder.st_mtime_ns

    def close(self) -> None:
        if self._file:
            self._file.close()
            self._file = None

    @contextmanager
    def _transaction(self, begin: str) -> Iterator[sqlite3.Connection]:
        if not self._file:
            self._file = sqlite3.connect(self.path, timeout=60, isolation_level=None, check_same_thread=False)
            # Deleted text is overwritten, and the default journal, unlike a WAL, keeps no copy of it.
            self._file.execute("PRAGMA secure_delete = ON")
        with self._file as db:
            db.execute(begin)
            yield db

    def _has_schema(self, db: sqlite3.Connection) -> bool:
        application, version = db.execute("SELECT * FROM pragma_application_id, pragma_user_version").fetchone()
        if application == APPLICATION and version > VERSION:
            raise SwiftishError(f"{self.path} was written by a newer Swiftish and is left as it is; upgrade Swiftish")
        if application != APPLICATION and db.execute("SELECT 1 FROM sqlite_master").fetchone():
            raise sqlite3.DatabaseError("it belongs to another program")
        return bool(application == APPLICATION)

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise SwiftishError(f"cannot save to {self.path}: {error.strerror}") from error
        except sqlite3.DatabaseError as error:
            cause = getattr(error, "sqlite_errorname", "")
            if cause.startswith(("SQLITE_FULL", "SQLITE_IOERR")):
                advice = f"cannot save to {self.path}: the disk is full or failing; free some space and try again"
            elif cause.startswith(("SQLITE_BUSY", "SQLITE_READONLY", "SQLITE_CANTOPEN")):
                advice = f"cannot use {self.path}: {error}; check its permissions and other programs that have it open"
            else:
                advice = (
                    f"{self.path} is damaged ({error}) and is left as it is; "
                    "put back a copy, or move it away to start afresh"
                )
            raise SwiftishError(advice) from error


def read_bans(db: sqlite3.Connection) -> Bans:
    return Bans(Ban(*row) for row in db.execute("SELECT * FROM bans ORDER BY digest"))


def read_revision(db: sqlite3.Connection) -> int:
    return int(db.execute("SELECT value FROM revision").fetchone()[0])


def note_erasure(db: sqlite3.Connection) -> None:
    db.execute("UPDATE revision SET value = random()")


def has_erased(revision: int, later: int) -> bool:
    """Whether anything was taken out of the store between these revisions."""
    return revision >> 32 != later >> 32


def _create(db: sqlite3.Connection) -> None:
    for statement in SCHEMA:
        db.execute(statement)
