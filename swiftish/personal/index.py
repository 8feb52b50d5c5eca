"""The user model, saved so that it need not be counted again. It can always be rebuilt from the store.

A small head file holds the words and the newest text, and names a file for each segment. Those are written once.
"""

import math
import os
import time
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from swiftish.ngram.packing import Array, PackingError, pack, unpack
from swiftish.ngram.vocabulary import Vocabulary
from swiftish.personal.model import UserModel
from swiftish.personal.phrases import Segment
from swiftish.personal.snapshot import Snapshot, is_behind
from swiftish.personal.store import Store, read_revision

FORMAT = "swiftish personal index 3"
UNINDEXED = 20_000  # characters that a start can learn on top of the index without being slower to the eye
RECOUNT = 0.2  # when this share of the store is new, counting afresh costs little more, and puts all in order of time


class Index:
    """Its ids are a base model's, so each base model has its own."""

    def __init__(self, home: Path, base: Vocabulary) -> None:
        self.base = base
        self.path = home / f"index-{zlib.crc32(base.packed_keys.data):08x}"

    def load(self, revision: int) -> Snapshot | None:
        """None if a file is missing, damaged or out of date."""
        try:
            arrays, head = _read(self.path)
            if head["revision"] != revision:
                return None
            model = UserModel.unpack(self.base, arrays, head)
            for name, year in head["segments"]:
                model.segments.append(Segment.from_arrays(_read(self._segment_path(name))[0], year, name))
            return Snapshot(model, revision, head["last"])
        except PackingError, OSError, KeyError:
            return None

    def last(self, revision: int) -> int:
        """The id of the last message in it, or 0. It is much quicker than loading."""
        with suppress(PackingError, OSError, KeyError):
            if (head := _read(self.path)[1])["revision"] == revision:
                return int(head["last"])
        return 0

    def is_due(self, store: Store, patience: float) -> bool:
        """Whether it lacks so much that it should be updated."""
        with store.reading(patience) as db:
            return is_behind(db, self.last(read_revision(db)), UNINDEXED)

    def updated(
        self, store: Store, *, saves: bool, most_merged: float = math.inf, counted: Snapshot | None = None
    ) -> Snapshot:
        """With all that is stored. If another program is at the same work, this waits for its result.

        It starts from what is `counted` already, unless something has been erased since.
        """
        if not saves:
            return self._caught_up(store, counted)[0]
        with _locked(self.path.parent):
            snapshot, has_changed = self._caught_up(store, counted)
            if has_changed:
                snapshot.model.merge(most_merged)
                with suppress(OSError):  # without room for it, the next start counts again
                    self._save(snapshot)
            return snapshot

    def _caught_up(self, store: Store, counted: Snapshot | None) -> tuple[Snapshot, bool]:
        """And whether that is more than the files hold."""
        with store.reading() as db:
            revision = read_revision(db)
            snapshot = counted if counted and counted.revision == revision else self.load(revision)
            if snapshot and not is_behind(db, snapshot.last, RECOUNT * store.size()):
                indexed = snapshot.last
                snapshot.catch_up(db)
                return snapshot, snapshot is counted or snapshot.last > indexed
        return Snapshot.count(store, self.base), True

    def _save(self, snapshot: Snapshot) -> None:
        segments = {self._segment_path(segment.name): segment for segment in snapshot.model.segments}
        for path, segment in segments.items():
            if not path.exists():
                _write(path, segment.arrays(), {})
        arrays, head = snapshot.model.pack()
        names = [(segment.name, segment.year) for segment in segments.values()]
        _write(self.path, arrays, head | {"revision": snapshot.revision, "last": snapshot.last, "segments": names})
        for path in self.path.parent.glob(f"*{self.path.name}-*"):  # merged ones, and any that were left half written
            if path not in segments:
                path.unlink(missing_ok=True)

    def _segment_path(self, name: str) -> Path:
        return self.path.with_name(f"{self.path.name}-{name}")


def remove_all(home: Path) -> None:
    """Every index, and any that a killed process left half written. One that is being made is waited for."""
    with _locked(home):
        for path in [*home.glob("index-*"), *home.glob(".index-*")]:
            path.unlink(missing_ok=True)


@contextmanager
def _locked(home: Path) -> Iterator[None]:
    """Held from reading the store to saving, so that no index outlives an erasure with what was erased."""
    from filelock import FileLock  # slow to import, and most runs write no index

    lock = FileLock(home / "index.lock", mode=0o600)
    with suppress(OSError):  # in a folder that cannot be written to, neither can an index
        lock.acquire()
    try:
        yield
    finally:
        lock.release()


def _write(path: Path, arrays: dict[str, Array], metadata: dict[str, Any]) -> None:
    written = int(time.time()) // 2 * 2 - 2  # in the past, and exact on any file system
    pack(path, FORMAT, arrays, metadata | {"written": written}, mode=0o600)
    os.utime(path, (written, written))


def _read(path: Path) -> tuple[dict[str, Array], dict[str, Any]]:
    arrays, metadata = unpack(path, FORMAT)
    # A large file is too slow to check whole, but anything that wrote to it changed its time.
    if path.stat().st_mtime != metadata["written"]:
        raise PackingError(f"{path} has been changed")
    return arrays, metadata
