"""A user's profile: messages go into the store, and a personal model comes out."""

import os
import sqlite3
import time
from contextlib import suppress
from pathlib import Path
from typing import Self

import numpy as np

from swiftish import settings
from swiftish.errors import SwiftishError
from swiftish.ngram import catalogue
from swiftish.ngram.table import Table
from swiftish.ngram.vocabulary import Vocabulary
from swiftish.personal import index
from swiftish.personal.model import UserModel
from swiftish.personal.store import KEYBOARD, Store, has_erased, read_bans, read_revision
from swiftish.personal.tally import Tally
from swiftish.text.secrets import mask

QUICK = 200_000  # bytes of store, or characters of text, that can be counted without a pause that shows
STOPGAP = 5 * QUICK  # characters of the newest messages that stand in for a large store


class Profile:
    def __init__(self, home: Path, *, read_only: bool = False) -> None:
        self.home, self.read_only = home, read_only
        self.store = Store(home)
        self.path = self.store.path
        # How far the model handed out has followed the store:
        self._stamp: tuple[int, ...] | None = None
        self._revision = self._last = self._indexed = self._unindexed = 0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.store.close()

    def save(self, texts: list[str], tally: Tally | None = None) -> None:
        """Store sent messages, masked. They are on the disk when this returns."""
        with self.store.writing() as db:
            censor = read_bans(db).censor
            rows = [(KEYBOARD, int.from_bytes(os.urandom(8), signed=True), time.time(), censor(mask(t))) for t in texts]
            db.executemany("INSERT INTO messages (source, identity, time, text) VALUES (?, ?, ?, ?)", rows)
            if tally:
                day = time.strftime("%Y-%m-%d")
                total = Tally(*(db.execute("SELECT * FROM days WHERE day = ?", [day]).fetchone() or [day])[1:]) + tally
                db.execute("REPLACE INTO days VALUES (?, ?, ?, ?, ?, ?)", [day, *vars(total).values()][:6])
        self._stamp = None

    def days(self) -> dict[str, Tally]:
        """Each day's typing, by ISO date, oldest first."""
        with self.store.reading() as db:
            return {day: Tally(*numbers) for day, *numbers in db.execute("SELECT * FROM days ORDER BY day")}

    def load(self, base: Vocabulary) -> UserModel:
        """Everything stored, from the index where it can be."""
        self._stamp = None
        with self.store.reading() as db:
            revision = read_revision(db)
        return self.follow(self._indexed_model(base, revision) or self._count(base))

    def follow(self, model: UserModel) -> UserModel:
        """The model with whatever this or another process has stored since. After a forget or import, a new one."""
        if (stamp := self.store.stamp()) == self._stamp:
            return model
        base = model.lexicon.base
        with self.store.reading() as db:
            revision, bans = read_revision(db), read_bans(db)
            rows = db.execute(
                "SELECT id, time, text FROM messages WHERE id > ? AND (? OR source = ?) ORDER BY id",
                [self._last, revision == self._revision, KEYBOARD],
            ).fetchall()
        if revision != self._revision and (newer := self._replacement(base, revision, stamp[1] if stamp else 0)):
            newer.version += model.version + 1
            return self.follow(newer)
        if rows:
            ids, times, texts = zip(*rows, strict=True)
            model.learn(texts, times)
            self._last = ids[-1]
            self._unindexed += sum(map(len, texts))
        if bans.all != model.bans.all:
            model.bans = bans
            model.version += 1
        self._stamp = stamp
        return model

    def reindex(self) -> None:
        """Bring the index up to date for the profile's own base model, so that the next start need not."""
        chosen = settings.load(self.home)
        self.load(Table.load(catalogue.find(chosen.model, chosen.languages)).vocabulary)

    def tidy(self, base: Vocabulary) -> None:
        """Index again if the next start would have much to catch up on."""
        if not self.read_only and self._unindexed > min(QUICK / 2, max(QUICK / 50, self._indexed / 20)):
            with suppress(SwiftishError):
                self._count(base)

    def _replacement(self, base: Vocabulary, revision: int, size: int) -> UserModel | None:
        """A model of a changed store, without a long pause. None if the old one can serve until there is an index."""
        if indexed := self._indexed_model(base, revision):
            return indexed
        if has_erased(self._revision, revision):
            return self._count(base, None if size < STOPGAP else STOPGAP)
        return self._count(base) if size < QUICK else None

    def _indexed_model(self, base: Vocabulary, revision: int) -> UserModel | None:
        saved = index.Index(self.home, base)
        if found := saved.load(revision):
            model, self._last = found
            self._revision, self._indexed, self._unindexed = revision, self.path.stat().st_size, 0
            return model
        return None

    def _count(self, base: Vocabulary, most: int | None = None) -> UserModel:
        """Every message or, as a stopgap, the `most` characters that were stored last."""
        with self.store.reading() as db:
            self._revision = read_revision(db)
            self._last = db.execute("SELECT coalesce(max(id), 0) FROM messages").fetchone()[0]
            first = _start_of_last(db, most) if most else 0
            rows = db.execute("SELECT identity, time, text FROM messages WHERE id > ? ORDER BY id", [first]).fetchall()
        if first:
            self._revision ^= 1  # as if an import had come since, so that `follow` goes on looking for an index
        self._unindexed = 0
        model = UserModel(base)
        if not rows:
            return model
        identities, times = (np.array([row[column] for row in rows]) for column in (0, 1))
        distinct = np.sort(np.unique(identities, return_index=True)[1])
        order = distinct[times[distinct].argsort(kind="stable")]
        texts = [rows[place][2] for place in order.tolist()]
        del rows
        model.learn(texts, times[order])
        if not (self.read_only or first):
            self._save_index(model)
        return model

    def _save_index(self, model: UserModel) -> None:
        saved = index.Index(self.home, model.lexicon.base)
        with suppress(OSError):  # without room for it, the next start counts again
            saved.save(model, self._revision, self._last)
        with self.store.reading() as db:
            if read_revision(db) != self._revision:  # it may hold what has just been forgotten
                saved.path.unlink(missing_ok=True)


def _start_of_last(db: sqlite3.Connection, characters: int) -> int:
    """The id after which the messages hold at most this many characters."""
    for id, length in db.execute("SELECT id, length(text) FROM messages ORDER BY id DESC"):
        if (characters := characters - length) < 0:
            return int(id)
    return 0
