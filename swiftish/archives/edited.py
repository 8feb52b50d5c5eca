"""A file that is being edited. Saving changes only what the user changed."""

import codecs
import hashlib
import os
import stat
from contextlib import suppress
from pathlib import Path

from swiftish.archives.decoding import encoding_of
from swiftish.errors import SwiftishError
from swiftish.paths import remove_partials, replacing

LIMIT = 5_000_000  # bytes
# Named by byte order, these codecs neither drop the mark nor write another.
_MARKS = {"\ufeff".encode(name): name for name in ("utf-32-le", "utf-32-be", "utf-16-le", "utf-16-be", "utf-8")}
_CONTROLS = dict.fromkeys({*range(32)} - {*b"\t\n\r\f\x1b"})


class Unencodable(SwiftishError):
    """The text has a character that the file's encoding lacks."""


class EditedFile:
    """A text file, which need not exist yet, and how it is written: its encoding and its line ends.

    `text` is what was last read or saved, with newlines for line ends. `version` names the bytes that the
    user's changes start from, and so the only ones that a save may replace without a question.
    """

    def __init__(self, path: Path) -> None:
        self.path = path
        self.load()
        remove_partials(path.resolve())

    def load(self) -> None:
        data = self._read()
        mark = next((mark for mark in _MARKS if data and data.startswith(mark)), b"")
        text, encoding = self._decode((data or b"")[len(mark) :], _MARKS.get(mark))
        # Where line ends are mixed, returns stay in the text as characters of their own.
        ends = [end for end in ("\r\n", "\r") if end in text and not {*"\r\n"} & {*text.replace(end, "")}]
        self.version, self._mark, self.encoding = _version(data or b""), mark, encoding
        self._newline = ends[0] if ends else "\n"
        self.text = text.replace(self._newline, "\n")
        self._ends_line = self.text.endswith("\n") or not text

    def has_changed(self) -> bool:
        """Whether another program has written it since."""
        try:
            return (data := self._read()) is not None and _version(data) != self.version
        except SwiftishError:
            return True

    def save(self, text: str) -> None:
        ended = text + "\n" if text and self._ends_line and not text.endswith("\n") else text
        try:
            data = self._mark + ended.replace("\n", self._newline).encode(self.encoding)
        except UnicodeEncodeError as error:
            raise Unencodable(
                f"{self.path.name} is in {self.encoding}, which has no “{error.object[error.start]}”"
            ) from None
        try:
            self._write(self.path.resolve(), data)
        except OSError as error:
            raise SwiftishError(f"cannot save {self.path}: {error.strerror}") from error
        self.version, self.text = _version(data), text

    def _read(self) -> bytes | None:
        try:
            if not stat.S_ISREG(self.path.stat().st_mode):
                raise SwiftishError(f"{self.path} is not a regular file; name a text file")
            with self.path.open("rb") as file:
                data = file.read(LIMIT + 1)
        except FileNotFoundError:
            if not self.path.resolve().parent.is_dir():
                raise SwiftishError(f"there is no folder {self.path.resolve().parent}; make it first") from None
            return None
        except OSError as error:
            raise SwiftishError(f"cannot read {self.path}: {error.strerror}") from error
        if len(data) > LIMIT:
            raise SwiftishError(f"{self.path} is over the limit of {LIMIT // 10**6} MB; use another editor")
        return data

    def _decode(self, data: bytes, marked: str | None) -> tuple[str, str]:
        """Only in an encoding that gives the same bytes back."""
        encoding = codecs.lookup(marked or encoding_of(data)).name.removesuffix("-sig")
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError as error:
            if _looks_like_text(data.decode(encoding, "ignore")):
                line = data[: error.start].decode(encoding).count("\n") + 1
                raise SwiftishError(
                    f"{self.path} is {encoding.upper()} but for a stray byte, 0x{data[error.start]:02X},"
                    f" in line {line}; saving would change it, so remove it in another editor"
                ) from None
        else:
            is_text = "\0" not in text if encoding == "utf-8" else _looks_like_text(text)
            if is_text and text.encode(encoding, "replace") == data:
                return text, encoding
        raise SwiftishError(f"{self.path} is binary, or text in no known encoding; only text can be edited")

    def _write(self, target: Path, data: bytes) -> None:
        if is_new := not target.exists():
            target.touch()  # to get the permissions that a new file has here
        elif not os.access(target, os.W_OK):
            raise SwiftishError(f"{self.path} is read-only; make it writable, then save again")
        before = target.stat()
        if is_new:
            target.unlink()  # so that a save that fails leaves nothing
        with replacing(target, stat.S_IMODE(before.st_mode)) as file:
            file.write(data)
            with suppress(OSError, AttributeError):  # not everyone may, and not every system can
                os.fchown(file.fileno(), before.st_uid, before.st_gid)


def _version(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def _looks_like_text(text: str) -> bool:
    return "\0" not in text and len(text.translate(_CONTROLS)) >= 0.95 * len(text)
