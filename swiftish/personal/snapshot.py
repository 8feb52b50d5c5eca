"""Making a user model from the store, and keeping it up with the messages that are added."""

import sqlite3
from collections import defaultdict
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Self

import numpy as np

from swiftish.ngram.packing import Array
from swiftish.ngram.vocabulary import Vocabulary
from swiftish.personal.model import UserModel
from swiftish.personal.store import RULES, Store, messages_table, read_revision
from swiftish.text.secrets import Conversation

_ROWS = 5000  # read at a time


class Messages(NamedTuple):
    """Stored messages, a column at a time, as today's rules mask them."""

    identities: list[int]
    times: list[float]
    texts: list[str]

    @classmethod
    def read(cls, db: sqlite3.Connection, after: int = 0, *, with_copies: bool = True) -> Self:
        """Those whose id is greater than `after`."""
        columns: list[list[Any]] = [[], [], [], []]
        cursor = db.execute(
            f"SELECT identity, time, text, iif(rules < {RULES}, source, NULL) FROM {messages_table(db)}"
            " WHERE id > ? AND (? OR NOT is_copy) ORDER BY id",
            [after, with_copies],
        )
        while rows := cursor.fetchmany(_ROWS):
            for column, values in zip(columns, zip(*rows, strict=True), strict=True):
                column += values
        identities, times, texts, old_sources = columns
        _mask_again(texts, old_sources)
        return cls(identities, times, texts)

    def distinct(self) -> Messages:
        """Each once, though several sources may share it, and oldest first."""
        return self if (order := self.order()) is None else self.at(order.tolist())

    def order(self) -> Array | None:
        """The places of the `distinct` ones, or None if that is all of them as they stand."""
        identities, times = np.array(self.identities, np.int64), np.array(self.times)
        ranked = np.sort(identities)
        if (ranked[1:] != ranked[:-1]).all() and (times[1:] >= times[:-1]).all():
            return None
        firsts = np.sort(np.unique(identities, return_index=True)[1])
        return firsts[times[firsts].argsort(kind="stable")]

    def extend(self, others: Messages) -> None:
        self.identities.extend(others.identities)
        self.times.extend(others.times)
        self.texts.extend(others.texts)

    def without(self, identities: set[int]) -> Messages:
        return self.at([place for place, identity in enumerate(self.identities) if identity not in identities])

    def at(self, places: list[int]) -> Messages:
        identities, times, texts = self
        return Messages([identities[at] for at in places], [times[at] for at in places], [texts[at] for at in places])


@dataclass
class Snapshot:
    """A user model, and how much of the store is in it."""

    model: UserModel
    revision: int
    last: int = 0  # the id of the last message
    is_whole: bool = True  # or a stopgap, with only the newest messages
    ahead: set[int] = field(default_factory=set)  # the identities of later messages that it has learned already

    @classmethod
    def count(cls, store: Store, base: Vocabulary) -> Self:
        """Of every message."""
        with store.reading() as db:
            snapshot, messages = cls(UserModel(base), read_revision(db), last_id(db)), Messages.read(db)
        _, times, texts = messages.distinct()
        snapshot.model.learn(texts, times)
        return snapshot

    @classmethod
    def of_newest(cls, db: sqlite3.Connection, base: Vocabulary, characters: int) -> Self:
        """Of the messages that were stored last, up to this length in all."""
        first = 0
        for id, length in db.execute("SELECT id, length(text) FROM messages ORDER BY id DESC"):
            if (characters := characters - length) < 0:
                first = id
                break
        snapshot = cls(UserModel(base), read_revision(db), last_id(db), is_whole=not first)
        _, times, texts = Messages.read(db, first).distinct()
        snapshot.model.learn(texts, times)
        return snapshot

    def catch_up(self, db: sqlite3.Connection) -> None:
        """Learn the messages that have been added. Nothing may have been erased."""
        if (last := last_id(db)) > self.last:
            messages = Messages.read(db, self.last, with_copies=False)
            _, times, texts = messages.without(self.ahead).distinct()
            self.model.learn(texts, times)
            self.ahead.difference_update(messages.identities)
            self.last = last


def is_behind(db: sqlite3.Connection, last: int, characters: float) -> bool:
    """Whether the messages after this id are longer than this. It reads no further than it must."""
    for (length,) in db.execute("SELECT length(text) FROM messages WHERE id > ?", [last]):
        if (characters := characters - length) < 0:
            return True
    return False


def last_id(db: sqlite3.Connection) -> int:
    return int(db.execute("SELECT coalesce(max(id), 0) FROM messages").fetchone()[0])


def _mask_again(texts: list[str], old_sources: list[int | None]) -> None:
    """Earlier rules let secrets through. The store keeps those messages whole, but nothing is made of them."""
    places_by_source = defaultdict[int, list[int]](list)
    for place, source in enumerate(old_sources):
        if source is not None:
            places_by_source[source].append(place)
    for places in places_by_source.values():
        for place, text in zip(places, Conversation().mask_all([texts[at] for at in places]), strict=True):
            texts[place] = text
