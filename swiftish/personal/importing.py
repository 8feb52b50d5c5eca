"""Storing an archive's messages: masked, once each, and all or none."""

import re
import sqlite3
import time
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import NamedTuple

from xxhash import xxh3_64_intdigest

from swiftish.archives.message import Message
from swiftish.personal.store import Store, read_bans
from swiftish.text.secrets import mask
from swiftish.text.tokens import GAP

Row = tuple[int, int, float | None, str]  # source, identity, time, masked text


class Learned(NamedTuple):
    messages: int  # new ones
    words: int  # in those
    known: int  # that the profile already had


class Importer:
    def __init__(self, store: Store) -> None:
        self.store = store
        self._held: dict[int, set[int]] = {}  # each source's identities
        with store.reading() as db:
            for source, identity in db.execute("SELECT source, identity FROM messages"):
                self._held.setdefault(source, set()).add(identity)
        self._known: set[int] = set().union(*self._held.values())

    def add(self, name: str, messages: Iterable[Message]) -> Learned:
        source = checksum(name)
        return self.add_rows({source: name}, identified(source, messages))

    def add_rows(
        self,
        names: Mapping[int, str],
        rows: Iterable[Row],
        also: Callable[[sqlite3.Connection], None] | None = None,
    ) -> Learned:
        """Store the rows that are new to their source, and whatever `also` writes. If `rows` raises, nothing."""
        now, fresh, new = time.time(), [], set()
        added: dict[int, set[int]] = {source: set() for source in names}
        held = {source: self._held.get(source, set()) for source in names}
        words = known = 0
        for source, identity, when, text in rows:
            if identity in self._known or identity in new:
                known += 1
                if identity in held[source] or identity in added[source]:
                    continue
            else:
                new.add(identity)
                words += text.count(" ") + text.count("\n") + 1
            added[source].add(identity)
            fresh.append((source, identity, when if when is not None and 0 <= when < now else now, text))
        if fresh or also:
            # Only now is the store locked, so an open app can go on sending while an archive is read.
            with self.store.writing(revises=True) as db:
                if also:
                    also(db)
                if bans := read_bans(db):
                    fresh = [(*row[:3], bans.censor(row[3])) for row in fresh]
                sources = [(source, bans.censor(shown(names[source]))) for source in names if source and added[source]]
                db.executemany("INSERT OR IGNORE INTO sources VALUES (?, ?)", sources)
                db.executemany("INSERT INTO messages VALUES (NULL, ?, ?, ?, ?)", fresh)
            self._held |= {source: held[source] | added[source] if held[source] else added[source] for source in names}
            self._known |= new
        return Learned(len(new), words, known)


def checksum(text: str) -> int:
    return xxh3_64_intdigest(text.encode(errors="replace")) - (1 << 63)  # SQLite's integers are signed


def shown(name: str) -> str:
    """A source's name as it is stored. Exports are often named after a phone number or an address."""
    return re.sub(r"[^\s/]+@[^\s/]+|\+\d[\d\s()-]{6,}\d", GAP, name.encode(errors="replace").decode())


def identified(source: int, messages: Iterable[Message]) -> Iterator[Row]:
    """A message is known by its own id, else by its time, its masked text and which occurrence of those it is."""
    occurrences: dict[int, int] = {}
    nothing = GAP + " \n"
    for unmasked, when, id, *_ in messages:
        if not (text := mask(unmasked)).strip(nothing):
            continue
        if not id:
            identity = checksum(text if when is None else f"{float(when)} {text}")
            occurrences[identity] = occurrence = occurrences.get(identity, -1) + 1
            identity ^= occurrence
        else:
            identity = checksum(id)
        yield source, identity, when, text
