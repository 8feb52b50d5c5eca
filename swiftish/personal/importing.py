"""Storing an archive's messages: masked, once each, and all or none."""

import json
import re
import sqlite3
import time
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import batched
from typing import Any, NamedTuple

from swiftish.archives.message import Message
from swiftish.ngram.vocabulary import Vocabulary
from swiftish.personal import first_edition
from swiftish.personal.background import Job
from swiftish.personal.head_start import HeadStart
from swiftish.personal.identities import checksum, identified
from swiftish.personal.snapshot import Messages, Snapshot, last_id
from swiftish.personal.store import RULES, Store, messages_table, read_bans, read_revision
from swiftish.text.tokens import GAP

Row = tuple[int, int, float | None, str, int]  # source, identity, time, masked text, the rules it was identified by

_FEW = 1000  # identities that are quicker to search the store for than to read all of its own
_BATCH = 5000  # rows at a time; it must be over _FEW
_SEARCHES = 2  # after so many, more are likely to follow
_COLUMNS = "source", "identity", "time", "text", "rules", "is_copy"
_ROWS_AT_ONCE = 200  # to a statement, which saves most of the cost of each


class Learned(NamedTuple):
    """What became of one source's messages."""

    messages: int  # new ones
    words: int  # in those
    known: int  # that the profile already had
    masked: int = 0  # that were nothing but secrets


class Importer:
    """Adds sources to a store, one after another. With the index's `base`, a large last one gets a HeadStart."""

    def __init__(self, store: Store, base: Callable[[], Vocabulary] | None = None) -> None:
        self.store, self._base = store, base
        self.counting: Job[Snapshot] | None = None  # the count that its HeadStart has begun
        self._known: dict[int, int] = {}  # a source of each stored identity, as far as they have been looked up
        self._shared: set[tuple[int, int]] = set()  # and any other source of one, with that identity
        self._searches, self._knows_all = 0, False
        with store.reading() as db:
            found = db.execute(f"SELECT 1 FROM {messages_table(db)} WHERE rules = 1 LIMIT 1")
            self._has_first_edition = found.fetchone() is not None
            self._seen = read_revision(db), last_id(db)  # how far it knows what other programs have stored

    def add(self, name: str, messages: Iterable[Message], *, is_last: bool = False) -> Learned:
        source = checksum(name)
        head_start = HeadStart(self.store, self._base) if is_last and self._base else None
        return self.add_rows({source: name}, self.rows(source, messages), head_start=head_start)

    def rows(self, source: int, messages: Iterable[Message]) -> Iterator[Row]:
        """A message that an earlier version stored keeps the identity that it got then."""
        if not self._has_first_edition:
            return ((source, identity, when, text, RULES) for identity, when, text in identified(messages))
        messages = list(messages)
        pairs = zip(identified(messages), self._former_identities(messages), strict=True)
        return (
            (source, identity, when, text, RULES) if former is None else (source, former, when, text, 1)
            for (identity, when, text), former in pairs
        )

    def add_rows(
        self,
        names: Mapping[int, str],
        rows: Iterable[Row],
        also: Callable[[sqlite3.Connection], None] | None = None,
        head_start: HeadStart | None = None,
    ) -> Learned:
        """Store the rows that are new to their source, and whatever `also` writes. If `rows` raises, nothing."""
        now, values, new, shared = time.time(), list[Any](), dict[int, int](), set[tuple[int, int]]()
        words = known = masked = 0
        for batch in batched(rows, _BATCH, strict=False):
            self._look_up([row[1] for row in batch[: _FEW + 1]])  # if there are more, every identity is looked up
            some: list[Any] = []
            for source, identity, when, text, rules in batch:
                if is_copy := identity in self._known or identity in new:
                    known += 1
                    is_held = source == self._known.get(identity, new.get(identity))
                    if is_held or (source, identity) in self._shared or (source, identity) in shared or not text:
                        continue
                    shared.add((source, identity))
                elif text:
                    new[identity] = source
                    words += text.count(" ") + text.count("\n") + 1
                else:
                    masked += 1
                    continue
                when = when if when is not None and 0 <= when < now else now
                some += source, identity, when, text, rules, 1 if is_copy else 0  # a bool is slow to bind
            values += some
            if head_start:
                head_start.add(Messages(some[_column("identity")], some[_column("time")], some[_column("text")]))
        if values or also:
            used = set(values[_column("source")])
            # Only now is the store locked, so an open app can go on sending while an archive is read.
            with self.store.writing() as db:
                if also:
                    also(db)
                values = self._news(db, values)
                counting = head_start.count(db, len(values) // len(_COLUMNS)) if head_start else None
                _insert(db, {source: names[source] for source in names if source in used}, values)
                self._seen = read_revision(db), last_id(db)
            self.counting = counting  # not before the commit, since it holds these rows
            self._known |= new
            self._shared |= shared
        return Learned(len(new), words, known, masked)

    def _news(self, db: sqlite3.Connection, values: list[Any]) -> list[Any]:
        """Without the rows that another import has stored while these were being read."""
        revision, last = self._seen
        query = "SELECT source, identity FROM messages WHERE id > ?"
        if not (stored := set(db.execute(query, [last if revision == read_revision(db) else 0]))):
            return values
        identities = {identity for _, identity in stored}
        return [
            value
            for source, identity, *others, is_copy in batched(values, len(_COLUMNS), strict=True)
            if (source, identity) not in stored
            for value in (source, identity, *others, is_copy or identity in identities)
        ]

    def _former_identities(self, messages: Sequence[Message]) -> list[int | None]:
        guesses = first_edition.identities(messages)
        self._look_up(guesses)
        former = [guess if guess in self._known else None for guess in guesses]
        taken = set(former)
        self.store.upgrade()  # for the index by time
        with self.store.reading() as db:
            for place, message in enumerate(messages):
                if former[place] is None and message.time and not (message.id or message.stamp):
                    former[place] = first_edition.lookalike(db, message, taken)
                    taken.add(former[place])
        return former

    def _look_up(self, identities: list[int]) -> None:
        """Find out which of them are stored. One more message costs a search, which is quick even in a large store."""
        if self._knows_all:
            return
        self._searches += 1
        self._knows_all = len(identities) > _FEW or self._searches > _SEARCHES
        with self.store.reading() as db:
            if self._knows_all:
                rows = db.execute("SELECT source, identity FROM messages")
            else:
                query = "SELECT source, identity FROM messages WHERE identity IN (SELECT value FROM json_each(?))"
                rows = db.execute(query, [json.dumps(identities)])
            for source, identity in rows:
                if self._known.setdefault(identity, source) != source:
                    self._shared.add((source, identity))


def shown(name: str) -> str:
    """A source's name as it is stored. Exports are often named after a phone number or an address."""
    return re.sub(r"[^\s/]+@[^\s/]+|\+\d[\d\s()-]{6,}\d", GAP, name.encode(errors="replace").decode())


def _column(name: str) -> slice:
    """Where it is in a list of values, which has those of the `_COLUMNS`, row after row."""
    return slice(_COLUMNS.index(name), None, len(_COLUMNS))


def _insert(db: sqlite3.Connection, names: Mapping[int, str], values: list[Any]) -> None:
    width = len(_COLUMNS)
    if bans := read_bans(db):
        values[_column("text")] = bans.censor_all(values[_column("text")])
    sources = [(source, bans.censor(shown(name))) for source, name in names.items() if source]
    db.executemany("INSERT OR IGNORE INTO sources VALUES (?, ?)", sources)
    insert, row = f"INSERT INTO messages ({', '.join(_COLUMNS)}) VALUES ", f"({', '.join('?' * width)})"
    for some in batched(values, _ROWS_AT_ONCE * width, strict=False):
        db.execute(insert + ", ".join([row] * (len(some) // width)), some)
