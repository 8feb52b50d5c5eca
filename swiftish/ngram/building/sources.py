"""The files that a base model is built from: what kind each is, plain or gzipped."""

import gzip
import io
import re
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import BinaryIO, Literal

from swiftish.errors import SwiftishError
from swiftish.ngram.rows import is_counts

Kind = Literal["text", "ARPA", "counts"]

_LONGEST_LINE = 1 << 20
_ARPA = re.compile(rb"\\data\\\s+ngram|\\1-grams:", re.IGNORECASE)


def files(sources: list[Path]) -> list[Path]:
    """A folder stands for the files in it that are not hidden."""
    found = []
    for source in sources:
        inside = sorted(path for path in source.rglob("*") if path.is_file())
        visible = [path for path in inside if not any(part[0] == "." for part in path.relative_to(source).parts)]
        if source.exists() and not (visible or source.is_file()):
            raise SwiftishError(f"{source} is neither a file nor a folder with files in it; save the text to a file")
        found += visible or [source]
    return found


@contextmanager
def opened(path: Path) -> Iterator[tuple[BinaryIO, Callable[[], int]]]:
    """The file's contents, and a function that tells how much of it has been read from the disk."""
    with path.open("rb") as file:
        try:
            yield io.BufferedReader(gzip.GzipFile(fileobj=file)) if file.peek(2)[:2] == b"\x1f\x8b" else file, file.tell
        except (gzip.BadGzipFile, EOFError, zlib.error) as error:
            raise SwiftishError(f"{path} is a damaged or unfinished gzip file ({error}); fetch it again") from error


def kind_of(path: Path) -> Kind:
    """By its start, so that a broken ARPA or counts file is reported as such, and never learned as prose."""
    with opened(path) as (file, _):
        head = file.read(1 << 16).translate(None, b"\0\xfe\xff")  # which lets UTF-16 be recognised
    if _ARPA.search(head) or {".arpa", ".lm"} & set(map(str.lower, path.suffixes)):
        return "ARPA"
    is_google = path.name.startswith("googlebooks-")
    return "counts" if is_google or is_counts(head.decode(errors="replace")) else "text"


def lines(path: Path, advance: Callable[[int], None]) -> Iterator[bytes]:
    """`advance` is told of the bytes read, now and then."""
    with opened(path) as (file, position):
        done, text = 0, io.TextIOWrapper(file, "latin-1")  # this ends lines in any way, and keeps their bytes
        for number, line in enumerate(iter(partial(text.readline, _LONGEST_LINE), ""), 1):
            if len(line) == _LONGEST_LINE:
                raise SwiftishError(f"{path}, line {number}: the line is over 1 MB long, so it is no n-gram")
            if not number % 20_000:
                advance(position() - done)
                done = position()
            yield line.encode("latin-1")
        advance(position() - done)
