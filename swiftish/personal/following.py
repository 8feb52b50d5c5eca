"""Keeping a running program's user model up with the store, without ever making a key wait."""

import sqlite3
import threading
from collections import Counter
from collections.abc import Callable
from functools import partial

from swiftish.ngram.vocabulary import Vocabulary
from swiftish.personal import inbox
from swiftish.personal.background import Job
from swiftish.personal.bans import Ban, Bans
from swiftish.personal.index import UNINDEXED, Index
from swiftish.personal.model import UserModel
from swiftish.personal.snapshot import Snapshot, is_behind
from swiftish.personal.store import Busy, Store, read_bans, read_refusals, read_revision

QUICK = 50_000  # characters that can be counted at a key without a pause that shows
SETTLING = 1.0  # seconds without a write, after which whoever changed the store is not going to index it


class Follower:
    """A little new text is learned at once. After a large import or an erasure, it takes up the new index.

    Until there is one, the old model serves or, if it holds what was erased, a stopgap made of the newest messages.
    If no other program makes that index, a thread of this one does.
    """

    def __init__(self, store: Store, base: Vocabulary, may_write: Callable[[], bool]) -> None:
        self.store, self.index, self._may_write = store, Index(store.path.parent, base), may_write
        self._stamp: tuple[int, ...] | None = None  # the store's, when it was last followed
        self._banning: list[Ban] = []  # what this program is still erasing
        self._sent = 0  # characters learned ahead of the store
        self._counting: Job[Snapshot | None] | None = None
        self._is_closed = threading.Event()
        self._snapshot = self._first_snapshot()

    @property
    def model(self) -> UserModel:
        return self._snapshot.model

    @property
    def is_current(self) -> bool:
        """Whether nothing large has happened to the store that the model still lacks."""
        return not (self._counting or self._banning)

    def follow(self) -> UserModel:
        """The model with whatever has been stored since. It may be a new one. While the store is locked, it lags."""
        counted = self._counted()
        if (stamp := self.store.stamp()) != self._stamp or counted:
            try:
                with self.store.reading(patience=0) as db:
                    self._follow(db, counted)
                self._stamp = stamp
            except Busy:
                pass
        return self.model

    def learn(self, batch: inbox.Batch) -> None:
        """A batch that has just been saved, though it may be some time before it can be read from the store."""
        texts = [self.model.bans.censor(text) for text in batch.messages.values()]
        self.model.learn(texts, [batch.time] * len(texts))
        if batch.refusals:
            self.model.refusals = Counter(self.model.refusals) + Counter(batch.refusals)
        self._snapshot.ahead.update(batch.messages)
        self._sent += sum(map(len, texts))
        self._stamp = None

    def ban(self, ban: Ban) -> Callable[[], None]:
        """Apply a ban before it is stored. Returns what to call, in any thread, once it is or has failed to be."""
        self._banning = [*self._banning, ban]
        self._set_bans(Bans([*self.model.bans.all, ban]))

        def end() -> None:
            self._banning = [other for other in self._banning if other != ban]
            self._stamp = None

        return end

    def close(self) -> None:
        self._is_closed.set()

    def _first_snapshot(self) -> Snapshot:
        with self.store.reading() as db:
            snapshot = self.index.load(read_revision(db))
            is_due = is_behind(db, snapshot.last if snapshot else 0, QUICK if snapshot else UNINDEXED)
        if is_due:
            snapshot = self.index.updated(self.store, saves=self._may_write())
        waiting = inbox.waiting(self.store.path.parent).values()
        with self.store.reading() as db:
            self._snapshot = snapshot or Snapshot.of_newest(db, self.index.base, QUICK)
            self._follow(db, None)
            undelivered = [batch for batch in waiting if not inbox.is_stored(db, batch)]
        for batch in undelivered:
            self.learn(batch)
        return self._snapshot

    def _follow(self, db: sqlite3.Connection, counted: Snapshot | None) -> None:
        revision, snapshot = read_revision(db), self._snapshot
        is_erased = snapshot.revision != revision
        if is_erased or not snapshot.is_whole or is_behind(db, snapshot.last, QUICK + self._sent):
            if counted and counted.revision == revision:
                self._replace(counted)
            elif not is_behind(db, self.index.last(revision), QUICK) and (indexed := self.index.load(revision)):
                self._replace(indexed)
            elif is_erased and not (self._banning and is_behind(db, 0, QUICK)):  # its own ban already hides that
                self._replace(Snapshot.of_newest(db, self.index.base, QUICK))
        snapshot = self._snapshot
        is_current = snapshot.revision == revision and not is_behind(db, snapshot.last, QUICK + self._sent)
        if is_current:
            snapshot.catch_up(db)
            self._sent *= bool(snapshot.ahead)
        if not (is_current and snapshot.is_whole) and not self._counting and not self._banning:
            self._counting = Job(self.store.path.parent, partial(self._count, self._snapshot))
        self._set_bans(Bans([*read_bans(db).all, *self._banning]))
        self.model.refusals = read_refusals(db)

    def _replace(self, snapshot: Snapshot) -> None:
        snapshot.model.version += self.model.version + 1
        self._snapshot, self._sent = snapshot, 0

    def _set_bans(self, bans: Bans) -> None:
        if bans.all != self.model.bans.all:
            self.model.bans = bans
            self.model.version += 1

    def _counted(self) -> Snapshot | None:
        """The thread's result, once."""
        if not self._counting or self._counting.is_alive():
            return None
        counting, self._counting, self._stamp = self._counting, None, None
        return counting.result()

    def _count(self, lacking: Snapshot, store: Store) -> Snapshot | None:
        """In the thread. None if it turns out not to be needed."""
        stamp = None
        while stamp != (stamp := store.stamp()):
            if self._is_closed.wait(SETTLING) or self._snapshot is not lacking:
                return None
        return self.index.updated(store, saves=self._may_write())
