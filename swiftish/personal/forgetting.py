"""Taking things out of the profile, from every byte of it. Index again afterwards."""

import os
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from swiftish.errors import SwiftishError
from swiftish.personal import drafts, inbox, index
from swiftish.personal.bans import Ban, words_of
from swiftish.personal.identities import checksum
from swiftish.personal.importing import shown
from swiftish.personal.store import KEYBOARD, UNSWEPT, Store, note_erasure, read_bans
from swiftish.text.tokens import terms


class UnknownSource(SwiftishError):
    """Nothing was learned from a path."""


class Source(NamedTuple):
    """A file that was imported, or the keyboard."""

    key: int
    name: str
    messages: int


def forget(store: Store, phrase: str) -> int:
    """Remove a word or phrase and ban it. Returns how many messages held it."""
    ban = Ban.of(phrase)
    with _erasing(store) as db:
        if not _bans_on(db, phrase):
            db.execute("INSERT INTO bans VALUES (?, ?, ?, ?)", ban)
        return censor_stored(db)


def mask_again(store: Store, identity: int, text: str) -> None:
    """Put a more masked text in place of a sent message's, and drop the refusals of the words that it has lost."""
    with _erasing(store) as db:
        for id, former in db.execute("SELECT id, text FROM messages WHERE identity = ?", [identity]).fetchall():
            db.execute("UPDATE messages SET text = ? WHERE id = ?", [read_bans(db).censor(text), id])
            lost = set(terms(former)) - set(terms(text))
            db.executemany("DELETE FROM refusals WHERE word = ?", [[word] for word in lost])


def lift(store: Store, phrase: str) -> None:
    """Let a forgotten word or phrase be offered and learned again. What was removed stays removed."""
    with store.writing() as db:
        if not (bans := _bans_on(db, phrase)):
            raise SwiftishError(f"'{phrase}' has not been forgotten")
        db.executemany("DELETE FROM bans WHERE digest = ?", [[ban.digest] for ban in bans])


def sources(store: Store) -> list[Source]:
    inbox.deliver(store)
    with store.reading() as db:
        names = dict(db.execute("SELECT * FROM sources").fetchall()) | {KEYBOARD: "keyboard"}
        counts = db.execute("SELECT source, count(*) FROM messages GROUP BY source ORDER BY min(id)")
        return [Source(key, names[key], count) for key, count in counts]


def forget_source(store: Store, name: str) -> list[Source]:
    """Undo the import of a file, or of everything in a folder. A message stays if another source has it too."""
    name = "stdin" if name == "-" else name
    path = str(Path(name).expanduser().resolve())
    with store.reading() as db:
        folder = Path(read_bans(db).censor(shown(path)))
    everything = sources(store)
    chosen = [source for source in everything if source.key == checksum(path) or source.name == name] or [
        source for source in everything if Path(source.name).is_relative_to(folder)
    ]
    if not chosen:
        raise UnknownSource(f"nothing was learned from {name}; `swiftish words --sources` lists what was")
    with _erasing(store) as db:
        keys = [source.key for source in chosen]
        db.execute("DELETE FROM sources WHERE key IN (SELECT value FROM json_each(?))", [str(keys)])
        db.execute("DELETE FROM messages WHERE source IN (SELECT value FROM json_each(?))", [str(keys)])
        if KEYBOARD in keys:
            db.execute("DELETE FROM refusals")
    return chosen


def forget_all(store: Store) -> None:
    """Everything but the bans, which hold no text."""
    with _erasing(store) as db:
        for table in "messages", "sources", "days", "refusals":
            db.execute(f"DELETE FROM {table}")
        drafts.remove_all(store.path.parent)  # a later program's sweep would only censor them
    drafts.remove_all(store.path.parent)


def censor_stored(db: sqlite3.Connection) -> int:
    """Apply the bans to what is already stored. Returns how many messages changed. `sweep` afterwards."""
    if not (bans := read_bans(db)):
        return 0
    note_erasure(db)
    db.create_function("censor", 1, bans.censor)
    db.execute("UPDATE sources SET name = censor(name)")
    db.execute("DELETE FROM refusals WHERE word != censor(word)")
    rows = db.execute("SELECT id, text FROM messages").fetchall()
    censored = bans.censor_all([text for _, text in rows])
    changes = [(new, id) for (id, text), new in zip(rows, censored, strict=True) if new != text]
    db.executemany("UPDATE messages SET text = ? WHERE id = ?", changes)
    return len(changes)


def mark_unswept(store: Store) -> Path:
    """Call it inside a transaction that erases, so that a program killed before its `sweep` is not the last to know."""
    mark = store.path.with_name(UNSWEPT + os.urandom(8).hex())
    mark.touch(0o600)
    return mark


def finish_sweeps(store: Store) -> None:
    """Sweep for the programs that erased something and were killed."""
    with store.writing():  # with the lock held, no mark is of a transaction that is still open
        marks = list(store.path.parent.glob(UNSWEPT + "*"))
    if marks:
        sweep(store, marks)


def sweep(store: Store, marks: Iterable[Path]) -> None:
    """Remove the other copies of what has just been erased: in indexes, free pages, drafts and the inbox."""
    index.remove_all(store.path.parent)
    try:
        store.vacuum()
    finally:  # last, since an app that finds the store locked writes these files without knowing of a new ban
        with store.reading() as db:
            bans = read_bans(db)
        drafts.censor_all(store.path.parent, bans)
        inbox.deliver(store)
    for mark in marks:
        mark.unlink(missing_ok=True)


def _bans_on(db: sqlite3.Connection, phrase: str) -> list[Ban]:
    words = words_of(phrase)
    return [ban for ban in read_bans(db).all if ban.is_on(words)]


@contextmanager
def _erasing(store: Store) -> Iterator[sqlite3.Connection]:
    with inbox.writing(store) as db:
        yield db
        note_erasure(db)
        mark = mark_unswept(store)
    sweep(store, [mark])
