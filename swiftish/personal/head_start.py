"""Counting a large import for the index while it is still being masked and stored."""

import math
import sqlite3
from collections.abc import Callable
from functools import cached_property

import numpy as np

from swiftish.errors import SwiftishError
from swiftish.ngram.vocabulary import Vocabulary
from swiftish.personal.background import Job
from swiftish.personal.encoding import Encoded
from swiftish.personal.index import RECOUNT
from swiftish.personal.model import UserModel
from swiftish.personal.snapshot import Messages, Snapshot, last_id
from swiftish.personal.store import Store, read_bans, read_revision

_MUCH = 500_000  # characters. Fewer are as quickly read back from the store


class HeadStart:
    """Takes the rows of one import as they come. It does nothing unless they call for counting the store afresh."""

    def __init__(self, store: Store, base: Callable[[], Vocabulary]) -> None:
        self._home, self._base = store.path.parent, base
        with store.reading() as db:  # with a ban, texts change as they are stored
            self._lacking = math.inf if read_bans(db) else max(_MUCH, RECOUNT * store.size())  # characters
        self._messages = Messages([], [], [])  # the import's; at the end, the stored ones are put before them
        self._pieces: list[Encoded] = []
        self._encoded = 0  # how many messages those pieces hold

    @cached_property
    def _model(self) -> UserModel:
        return UserModel(self._base())

    def add(self, messages: Messages) -> None:
        self._messages.extend(messages)
        self._lacking -= sum(map(len, messages.texts))
        if self._lacking < 0 and (texts := self._messages.texts[self._encoded :]):
            try:
                self._pieces.append(self._model.encoder.encode(texts))
                self._encoded += len(texts)
            except SwiftishError:  # without a base model they are stored all the same, and indexing will say why
                self._lacking = math.inf

    def count(self, db: sqlite3.Connection, rows: int) -> Job[Snapshot] | None:
        """Call it in the transaction, before so many rows are inserted. The result holds only if that commits."""
        if not self._pieces or read_bans(db):  # if one was made meanwhile, the model has seen what it bans
            return None
        coming, self._messages = self._messages, Messages.read(db)
        self._messages.extend(coming)
        snapshot = Snapshot(self._model, read_revision(db), last_id(db) + rows)
        return Job(self._home, lambda _: self._counted(snapshot))

    def _counted(self, snapshot: Snapshot) -> Snapshot:
        self._add_in_order()
        self._messages = Messages([], [], [])  # counting needs the memory
        self._model.count_older()
        return snapshot

    def _add_in_order(self) -> None:
        if stored := self._messages.texts[: -self._encoded]:
            self._pieces.insert(0, self._model.encoder.encode(stored))
        messages, encoded, self._pieces = self._messages, Encoded.joined(self._pieces), []
        if (order := messages.order()) is not None:
            messages, encoded = messages.at(order.tolist()), encoded.at(order)
        self._model.add(messages.texts, np.array(messages.times), encoded)
