"""Storing an archive's messages: masked, once each, and all or none."""

import re
import time
from collections.abc import Iterable, Iterator
from hashlib import blake2b
from typing import NamedTuple

from swiftish.archives.message import Message
from swiftish.personal.profile import Profile, read_bans
from swiftish.text.secrets import mask
from swiftish.text.tokens import GAP

KEYBOARD_NAME = "keyboard"


class Learned(NamedTuple):
    messages: int  # new ones
    words: int  # in those
    known: int  # that the profile already had


class Importer:
    """Call `profile.reindex()` after the last source."""

    def __init__(self, profile: Profile) -> None:
        self.profile = profile
        with profile.store.reading() as db:
            self.bans = read_bans(db)
            self._sources: dict[int, set[int]] = {}  # the identities that each holds, by its key
            for key, identity in db.execute(
                "SELECT key, identity FROM messages LEFT JOIN sources ON sources.id = source"
            ):
                self._sources.setdefault(key, set()).add(identity)
        self._known: set[int] = set().union(*self._sources.values())

    def add(self, name: str, messages: Iterable[Message]) -> Learned:
        """If `messages` raises, nothing is stored."""
        return self.add_rows(name, _identified(messages))

    def add_rows(self, name: str, rows: Iterable[tuple[int, float | None, str]], key: int | None = None) -> Learned:
        key = checksum(name) if key is None else key
        held, now, censor = self._sources.get(key, set()), time.time(), self.bans.censor
        # The store is locked only once everything has been read, so that an open app can go on sending.
        fresh: dict[int, tuple[int, float, str]] = {}
        new = words = known = 0
        for identity, when, text in rows:
            if identity in self._known or identity in fresh:
                known += 1
            else:
                new += 1
                words += text.count(" ") + text.count("\n") + 1
            if identity not in held:
                fresh[identity] = identity, now if when is None or not 0 <= when < now else when, censor(text)
        if fresh:
            self._store(name, key, list(fresh.values()))
            self._sources[key] = held | fresh.keys()
            self._known.update(fresh)
        return Learned(new, words, known)

    def _store(self, name: str, key: int, rows: list[tuple[int, float, str]]) -> None:
        with self.profile.store.writing(revises=True) as db:
            bans = read_bans(db)
            if bans.all != self.bans.all:  # something was forgotten meanwhile
                rows = [(identity, when, bans.censor(text)) for identity, when, text in rows]
            source = 0
            if name != KEYBOARD_NAME:
                db.execute("INSERT OR IGNORE INTO sources (key, name) VALUES (?, ?)", [key, bans.censor(_named(name))])
                source = db.execute("SELECT id FROM sources WHERE key = ?", [key]).fetchone()[0]
            db.executemany(f"INSERT INTO messages VALUES (NULL, {source:d}, ?, ?, ?)", rows)


def checksum(text: str) -> int:
    return int.from_bytes(blake2b(text.encode(errors="replace"), digest_size=8).digest(), signed=True)


def _named(path: str) -> str:
    """Exports are often named after a phone number or an address."""
    return re.sub(r"[^\s/]+@[^\s/]+|\+\d[\d\s()-]{6,}\d", GAP, path.encode(errors="replace").decode())


def _identified(messages: Iterable[Message]) -> Iterator[tuple[int, float | None, str]]:
    """A message is known by its own id, else by its time, its masked text and which occurrence of those it is."""
    occurrences: dict[int, int] = {}
    for message in messages:
        text = mask(message.text)
        if not text.strip(GAP + " \n"):
            continue
        identity = checksum(message.id or f"{message.time and float(message.time)} {text}")
        if not message.id:
            occurrences[identity] = occurrence = occurrences.get(identity, -1) + 1
            identity ^= occurrence
        yield identity, message.time, text
