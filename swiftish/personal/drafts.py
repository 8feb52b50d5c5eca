"""Unsent text, kept through a crash. Each running app has a file of its own, and holds a lock on it."""

import hashlib
import os
from contextlib import closing, suppress
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from swiftish.errors import SwiftishError
from swiftish.paths import replacing
from swiftish.personal.bans import Bans
from swiftish.personal.store import Store, read_bans
from swiftish.text.gaps import blanked

if TYPE_CHECKING:
    from filelock import BaseFileLock

FOLDER = "drafts"


class Kept(NamedTuple):
    text: str
    origins: bytes  # a small number for each character, so that pasted text stays unlearned

    def censored(self, bans: Bans) -> Kept:
        spans = list(bans.find(self.text))
        return self._replace(text=blanked(self.text, spans)) if spans else self


class Drafts:
    """Only an app with the same `topic`, such as the file being edited, gets a draft back."""

    def __init__(self, home: Path, topic: str = "") -> None:
        self.folder = home / FOLDER
        self._prefix = hashlib.sha256(os.fsencode(topic)).hexdigest()[:16]
        self._name = f"{self._prefix}-{os.urandom(8).hex()}"
        self._lock: BaseFileLock | None = None

    @property
    def path(self) -> Path:
        return self.folder / f"{self._name}.draft"

    def recover(self) -> Kept | None:
        """Take over a draft whose app has gone."""
        own = self._name
        for name in sorted({path.stem for path in self.folder.glob(f"{self._prefix}-*")}):
            self._name = name
            with suppress(OSError):  # above all, because its app still has the lock
                self._acquire()
                if kept := _read(self.path):
                    return kept
                self.discard()
            self.close()
        self._name = own
        return None

    def keep(self, kept: Kept) -> None:
        """Write the draft, without what has been forgotten, by any process."""
        with suppress(SwiftishError), closing(Store(self.folder.parent)) as store, store.reading() as db:
            kept = kept.censored(read_bans(db))  # a damaged store must not cost the draft too
        try:
            self._acquire()
            _write(self.path, kept)
        except OSError as error:
            raise SwiftishError(f"cannot keep a copy of the draft in {self.folder}: {error.strerror}") from error

    def discard(self) -> None:
        if self._lock:
            for path in self.folder.glob(f"*{self._name}.draft*"):  # a crash may have left half of one
                path.unlink(missing_ok=True)

    def close(self) -> None:
        """Leave the draft, if there is one, for the next app."""
        if self._lock:
            self._lock.release()
            with suppress(OSError):
                Path(self._lock.lock_file).unlink()
        self._lock = None

    def _acquire(self) -> None:
        if not self._lock:
            from filelock import FileLock

            for folder in self.folder.parent, self.folder:
                folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            lock = FileLock(self.path.with_suffix(".lock"), mode=0o600, blocking=False, thread_local=False)
            lock.acquire()
            self._lock = lock


def censor_all(home: Path, bans: Bans) -> None:
    """Blank what has been forgotten out of every draft, and drop any that a crash left half written."""
    for path in (home / FOLDER).glob("*.draft*"):
        if path.suffix != ".draft":
            path.unlink(missing_ok=True)
        elif (kept := _read(path)) and (censored := kept.censored(bans)) != kept:
            _write(path, censored)


def remove_all(home: Path) -> None:
    for path in (home / FOLDER).glob("*.draft*"):
        path.unlink(missing_ok=True)


def _read(path: Path) -> Kept | None:
    if not path.exists():
        return None
    origins, _, data = path.read_bytes().partition(b"\n")
    text = data.decode(errors="replace")
    return Kept(text, origins if len(origins) == len(text) else b"") if text else None


def _write(path: Path, kept: Kept) -> None:
    with replacing(path) as file:
        file.write(kept.origins + b"\n" + kept.text.encode())
