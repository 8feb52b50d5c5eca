"""Where a sent message waits, safe on the disk, while the store is locked. Each has a file until it is delivered."""

import json
import os
import sqlite3
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple, Self

from swiftish.errors import SwiftishError
from swiftish.paths import remove_if_abandoned, replacing
from swiftish.personal.store import KEYBOARD, PATIENCE, RULES, Store, read_bans, write_day
from swiftish.personal.tally import Tally

FOLDER = "inbox"


class Batch(NamedTuple):
    """All that one Enter adds to the profile, already masked."""

    messages: dict[int, str]  # by identity
    time: float
    tally: Tally
    refusals: Sequence[str]

    @classmethod
    def of(cls, texts: Sequence[str], tally: Tally, refusals: Sequence[str]) -> Self:
        return cls({int.from_bytes(os.urandom(8), signed=True): text for text in texts}, time.time(), tally, refusals)

    def write(self, db: sqlite3.Connection) -> None:
        censor = read_bans(db).censor
        db.executemany(
            f"INSERT INTO messages (source, identity, time, text, rules) VALUES ({KEYBOARD}, ?, ?, ?, {RULES})",
            [(identity, self.time, censor(text)) for identity, text in self.messages.items()],
        )
        db.executemany(
            "INSERT INTO refusals VALUES (?, 1) ON CONFLICT DO UPDATE SET count = count + 1",
            [[word] for word in self.refusals if censor(word) == word],
        )
        if self.tally != Tally():
            day = time.strftime("%Y-%m-%d", time.localtime(self.time))
            _, *so_far = db.execute("SELECT * FROM days WHERE day = ?", [day]).fetchone() or [day]
            write_day(db, day, Tally(*so_far) + self.tally)


def put(home: Path, batch: Batch) -> None:
    """It is on the disk when this returns."""
    path = home / FOLDER / f"{time.time_ns()}-{os.urandom(4).hex()}.json"
    fields = batch._asdict() | {"messages": list(batch.messages.items()), "tally": vars(batch.tally)}
    try:
        with replacing(path) as file:
            file.write(json.dumps(fields, ensure_ascii=False).encode())
    except OSError as error:
        raise SwiftishError(f"cannot save to {path.parent}: {error.strerror}") from error


def waiting(home: Path) -> dict[Path, Batch]:
    """Oldest first."""
    batches = {}
    for path in sorted((home / FOLDER).glob("*.json")):
        with suppress(FileNotFoundError):  # another program has just delivered it
            batches[path] = _read(path)
    return batches


def is_stored(db: sqlite3.Connection, batch: Batch) -> bool:
    """Whether its messages are in the store already. That is a search, which a start needs only after a crash."""
    identity = next(iter(batch.messages), None)
    return db.execute("SELECT 1 FROM messages WHERE identity = ?", [identity]).fetchone() is not None


@contextmanager
def writing(store: Store, patience: float = PATIENCE) -> Iterator[sqlite3.Connection]:
    """A transaction that starts by storing whatever is waiting. No crash makes it store a batch twice."""
    with store.writing(patience) as db:
        batches = waiting(store.path.parent)
        names = json.dumps([path.name for path in batches])
        db.execute("DELETE FROM delivered WHERE name NOT IN (SELECT value FROM json_each(?))", [names])
        for path, batch in batches.items():
            if db.execute("INSERT OR IGNORE INTO delivered VALUES (?)", [path.name]).rowcount:
                batch.write(db)
        yield db
    for path in batches:
        path.unlink(missing_ok=True)


def deliver(store: Store, patience: float = PATIENCE) -> None:
    """Store whatever is waiting, and drop any file that a crash left half written."""
    for path in (store.path.parent / FOLDER).glob("*.partial"):
        remove_if_abandoned(path)
    if waiting(store.path.parent):
        with writing(store, patience):
            pass


def _read(path: Path) -> Batch:
    try:
        fields = json.loads(path.read_bytes())
        return Batch(dict(fields["messages"]), fields["time"], Tally(**fields["tally"]), fields["refusals"])
    except (ValueError, KeyError, TypeError) as error:
        raise SwiftishError(f"{path} is damaged and is left as it is; move it away") from error
