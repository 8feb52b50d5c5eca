"""Unsent and unsaved text, kept through a crash. Each running app has a file of its own, and holds a lock on it.

That file is a line of JSON if it is an edit's, then a line with a byte for each character's origin, then the text.
"""

import hashlib
import json
import os
from contextlib import closing, suppress
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from swiftish.errors import SwiftishError
from swiftish.paths import remove_if_abandoned, replacing
from swiftish.personal.bans import Bans
from swiftish.personal.file_words import Reference, references, resolved
from swiftish.personal.store import Store, read_bans
from swiftish.text.gaps import blanked

if TYPE_CHECKING:
    from filelock import BaseFileLock

FOLDER = "drafts"
_FOREIGN = 4  # the origin of what a file held when it was opened


class Kept(NamedTuple):
    """A message or, if it names a `file`, an edit of that file."""

    text: str
    origins: bytes  # a small number for each character, so that pasted text stays unlearned
    file: str = ""
    version: str = ""  # of the file, when the edit began
    left_out: tuple[Reference, ...] = ()  # forgotten words that the file itself holds

    def censored(self, bans: Bans) -> Kept:
        """Without forgotten words. An edit loses only those that `whole` can take from its file again."""
        spans, left_out = list(bans.find(self.text)), self.left_out
        if spans and self.file:
            its_own = [(start, stop) for start, stop in spans if set(self.origins[start:stop]) == {_FOREIGN}]
            left_out += references(self.text, its_own, _text_of(Path(self.file)))
            spans = [(start, stop) for start, stop, _ in left_out]
        return self._replace(text=blanked(self.text, spans), left_out=left_out) if spans else self

    def whole(self, file_text: str) -> Kept:
        """With the words that were left out. One that has been deleted from the file since is an ellipsis."""
        text, origins = list(self.text), bytearray(self.origins)
        for (start, stop, _), word in resolved(sorted(self.left_out, reverse=True), file_text):
            text[start:stop] = word or "…"
            origins[start:stop] = [_FOREIGN] * len(word or "…")
        return self._replace(text="".join(text), origins=bytes(origins), left_out=())


class Drafts:
    """Only an app with the same `topic`, such as the file being edited, gets a draft back."""

    def __init__(self, home: Path, topic: str = "") -> None:
        self.folder = home / FOLDER
        self._prefix = _prefix(topic)
        self._name = f"{self._prefix}-{os.urandom(8).hex()}"
        self._lock: BaseFileLock | None = None
        self._bans = Bans()  # as they were last read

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
        with suppress(SwiftishError), closing(Store(self.folder.parent)) as store:
            if store.path.exists():
                with store.reading(patience=0) as db:  # a busy or damaged store must not cost the draft too
                    self._bans = read_bans(db)
        kept = kept.censored(self._bans)
        try:
            self._acquire()
            _write(self.path, kept)
        except OSError as error:
            raise SwiftishError(f"cannot keep a copy of the draft in {self.folder}: {error.strerror}") from error

    def discard(self) -> None:
        if self._lock:
            for path in self.folder.glob(f"*{self._name}.draft*"):  # a crash may have left half of one
                with suppress(OSError):
                    path.unlink()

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
    """Take what has been forgotten out of every draft, and drop any that a crash left half written."""
    for path in (home / FOLDER).glob("*.draft*"):
        if path.suffix != ".draft":
            remove_if_abandoned(path)
        elif kept := _read(path):
            is_old_edit = not (kept.file or path.name.startswith(_prefix("")))  # nothing could make it whole again
            if not is_old_edit and (censored := kept.censored(bans)) != kept:
                _write(path, censored)


def remove_all(home: Path) -> None:
    for path in (home / FOLDER).glob("*.draft*"):
        path.unlink(missing_ok=True)


def _prefix(topic: str) -> str:
    return hashlib.sha256(os.fsencode(topic)).hexdigest()[:16]


def _text_of(file: Path) -> str:
    from swiftish.archives.edited import EditedFile

    try:
        return EditedFile(file).text
    except SwiftishError:
        return ""


def _read(path: Path) -> Kept | None:
    try:
        data = path.read_bytes()
    except FileNotFoundError:
        return None
    file, version, left_out = "", "", []
    if data.startswith(b"{"):
        header, _, data = data.partition(b"\n")
        with suppress(ValueError):  # the text matters more
            file, version, left_out = json.loads(header).values()
    origins, _, data = data.partition(b"\n")
    if not (text := data.decode(errors="replace")):
        return None
    origins = origins if len(origins) == len(text) else bytes([_FOREIGN]) * len(text)
    return Kept(text, origins, file, version, tuple(map(Reference._make, left_out)))


def _write(path: Path, kept: Kept) -> None:
    with replacing(path) as file:
        if kept.file:
            header = {"file": kept.file, "version": kept.version, "left_out": kept.left_out}
            file.write(json.dumps(header).encode() + b"\n")
        file.write(kept.origins + b"\n" + kept.text.encode())
