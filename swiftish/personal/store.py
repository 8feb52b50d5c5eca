"""The profile's SQLite file: the truth, from which everything else can be rebuilt."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from swiftish.errors import SwiftishError
from swiftish.personal.bans import Ban, Bans
from swiftish.personal.tally import Tally

FILE = "profile.sqlite"
UNSWEPT = "unswept-"  # starts the name of an empty file, which stays until an erasure's other copies are gone too
VERSION = 2
APPLICATION = 0x53774674  # "SwFt"
KEYBOARD = 0  # the source of sent messages; any other is the checksum of its path
RULES = 2  # the edition of the rules for secrets. A message records which one masked it
PATIENCE = 60.0  # seconds
# What makes each version out of the one before. A new store goes through them all.
_VERSION_1 = (
    # A message that several sources share has a row for each, with one identity.
    "CREATE TABLE messages (id INTEGER PRIMARY KEY, source INTEGER, identity INTEGER, time REAL, text TEXT)",
    "CREATE TABLE sources (key INTEGER PRIMARY KEY, name TEXT)",
    "CREATE TABLE bans (length INTEGER, hint INTEGER, salt TEXT, digest TEXT PRIMARY KEY)",
    "CREATE TABLE days (day TEXT PRIMARY KEY, keys, characters, words, first, top3)",
    # Changes whenever something is erased, so an index knows that it is out of date.
    "CREATE TABLE revision (value INTEGER)",
    "INSERT INTO revision VALUES (random())",
    f"PRAGMA application_id = {APPLICATION}",
)
_VERSION_2 = (
    "ALTER TABLE messages ADD COLUMN rules INTEGER DEFAULT 1",
    "ALTER TABLE messages ADD COLUMN is_copy INTEGER DEFAULT 0",  # an earlier row had its identity when it was stored
    "CREATE INDEX masked_by_first_rules ON messages (time) WHERE rules = 1",
    "ALTER TABLE days ADD COLUMN completions DEFAULT 0",
    "ALTER TABLE days ADD COLUMN taken_back DEFAULT 0",
    "CREATE TABLE refusals (word TEXT PRIMARY KEY, count INTEGER)",
    "CREATE TABLE delivered (name TEXT PRIMARY KEY)",  # the inbox's files that are stored, but may not be deleted yet
)


class Busy(SwiftishError):
    """Another program, or thread, has the store locked."""


class Store:
    """One connection to the file, for one thread at a time.

    Reading changes nothing: until the first write, the store is an empty one in memory, or keeps its old version.
    A transaction that would have to wait longer than its `patience`, in seconds, raises Busy.
    """

    def __init__(self, home: Path) -> None:
        self.path = home / FILE
        self._stamped = os.fspath(self.path), os.fspath(home)
        self._file: sqlite3.Connection | None = None
        self.is_checked = False  # before the first write, which could make damage worse

    @contextmanager
    def reading(self, patience: float = PATIENCE) -> Iterator[sqlite3.Connection]:
        """One consistent view."""
        with self._explained():
            if self.path.exists():
                with self._transaction("BEGIN", patience) as db:
                    if self._version(db):
                        yield db
                        return
            empty = sqlite3.connect(":memory:")
            try:
                _upgrade(empty, 0)
                empty.execute("UPDATE revision SET value = 0")
                yield empty
            finally:
                empty.close()

    @contextmanager
    def writing(self, patience: float = PATIENCE) -> Iterator[sqlite3.Connection]:
        """All or nothing, and on the disk when it ends. An old version is upgraded in the same transaction."""
        with self._explained():
            if not self.path.exists():
                self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
                self.path.touch(0o600)
                self.close()
            with self._transaction("BEGIN IMMEDIATE", patience) as db:
                version = self._version(db)
                if version and not self.is_checked and db.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
                    raise sqlite3.DatabaseError("it fails SQLite's check")
                self.is_checked = True
                _upgrade(db, version)
                yield db

    def upgrade(self) -> None:
        """Bring a file of an older version up to this one."""
        with self.reading() as db:
            is_old = read_version(db) < VERSION
        if is_old:
            with self.writing():
                pass

    def vacuum(self) -> None:
        """Rewrite the file after a write, so that no free page or corner of one holds old text."""
        if self._file:
            with self._explained():
                self._file.execute("VACUUM")

    def size(self) -> int:
        """In bytes."""
        return stamp[1] if (stamp := self.stamp()) else 0

    def stamp(self) -> tuple[int, ...]:
        """Differs after any process has written. It costs no lock, so it can be asked on every key."""
        try:
            file, folder = map(os.stat, self._stamped)
        except OSError:
            return ()
        return file.st_mtime_ns, file.st_size, folder.st_mtime_ns

    def close(self) -> None:
        if self._file:
            self._file.close()
            self._file = None

    @contextmanager
    def _transaction(self, begin: str, patience: float) -> Iterator[sqlite3.Connection]:
        if not self._file:
            self._file = sqlite3.connect(self.path, timeout=patience, isolation_level=None, check_same_thread=False)
            # Deleted text is overwritten, and the default journal, unlike a WAL, keeps no copy of it.
            self._file.execute("PRAGMA secure_delete = ON")
        with self._file as db:
            db.execute(f"PRAGMA busy_timeout = {patience * 1000:.0f}")
            db.execute(begin)
            yield db

    def _version(self, db: sqlite3.Connection) -> int:
        """0 for a file with nothing in it yet."""
        application, version = db.execute("SELECT * FROM pragma_application_id, pragma_user_version").fetchone()
        if application == APPLICATION and version > VERSION:
            raise SwiftishError(f"{self.path} was written by a newer Swiftish and is left as it is; upgrade Swiftish")
        if application != APPLICATION and db.execute("SELECT 1 FROM sqlite_master").fetchone():
            raise sqlite3.DatabaseError("it belongs to another program")
        return int(version) if application == APPLICATION else 0

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise SwiftishError(f"cannot save to {self.path}: {error.strerror}") from error
        except sqlite3.DatabaseError as error:
            cause = getattr(error, "sqlite_errorname", "")
            if cause.startswith("SQLITE_BUSY"):
                raise Busy(f"cannot use {self.path}: another program keeps it locked") from error
            if cause.startswith(("SQLITE_FULL", "SQLITE_IOERR")):
                advice = f"cannot save to {self.path}: the disk is full or failing; free some space and try again"
            elif cause.startswith(("SQLITE_READONLY", "SQLITE_CANTOPEN")):
                advice = f"cannot use {self.path}: {error}; check its permissions"
            else:
                advice = (
                    f"{self.path} is damaged ({error}) and is left as it is; "
                    "put back a copy, or move it away to start afresh"
                )
            raise SwiftishError(advice) from error


def read_bans(db: sqlite3.Connection) -> Bans:
    return Bans(Ban(*row) for row in db.execute("SELECT * FROM bans ORDER BY digest"))


def read_refusals(db: sqlite3.Connection) -> dict[str, int]:
    return dict(db.execute("SELECT * FROM refusals ORDER BY word")) if read_version(db) > 1 else {}


def read_days(db: sqlite3.Connection, last: int = -1) -> dict[str, Tally]:
    """Each day's typing, by ISO date, oldest first: of all days, or only the `last` so many."""
    rows = db.execute("SELECT * FROM days ORDER BY day DESC LIMIT ?", [last]).fetchall()
    return {day: Tally(*numbers) for day, *numbers in reversed(rows)}


def write_day(db: sqlite3.Connection, day: str, tally: Tally) -> None:
    db.execute("REPLACE INTO days VALUES (?, ?, ?, ?, ?, ?, ?, ?)", [day, *vars(tally).values()])


def messages_table(db: sqlite3.Connection) -> str:
    """What to select messages from, so that a store that is not upgraded yet has today's columns too."""
    return "messages" if read_version(db) > 1 else "(SELECT *, 1 AS rules, 0 AS is_copy FROM messages)"


def read_version(db: sqlite3.Connection) -> int:
    return int(db.execute("PRAGMA user_version").fetchone()[0])


def read_revision(db: sqlite3.Connection) -> int:
    return int(db.execute("SELECT value FROM revision").fetchone()[0])


def note_erasure(db: sqlite3.Connection) -> None:
    db.execute("UPDATE revision SET value = random()")


def _upgrade(db: sqlite3.Connection, version: int) -> None:
    for reached, statements in enumerate((_VERSION_1, _VERSION_2)[version:], version + 1):
        for statement in (*statements, f"PRAGMA user_version = {reached}"):
            db.execute(statement)
