"""From the paths that the user gave to sources: the things that are learned whole or not at all."""

import os
import shutil
import sys
import tempfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack
from dataclasses import dataclass, field
from pathlib import Path
from typing import IO

from swiftish.archives import limits
from swiftish.archives.containers import DAMAGE, unpacked
from swiftish.archives.message import Unreadable
from swiftish.archives.part import Part, metered
from swiftish.archives.readers.git import is_repository

STDIN = Path("-")


@dataclass(eq=False)
class Source:
    """A file, a container, a Maildir, a git repository or a pipe."""

    path: Path
    root: Path  # the path that the user gave, of which this may be a part
    files: list[Path] = field(default_factory=list)
    piped: IO[bytes] | None = None  # a pipe's bytes, kept because they are read twice
    maildir: bool = False
    repository: bool = False
    error: OSError | Unreadable | None = None  # why it could not be listed

    def __str__(self) -> str:
        return "stdin" if self.path == STDIN else str(self.path)

    @property
    def name(self) -> str:
        """What the profile knows it by."""
        return str(self) if self.piped else os.fsencode(self.path.resolve()).decode(errors="replace")

    @property
    def size(self) -> int:
        if self.piped:
            return self.piped.seek(0, os.SEEK_END)
        return sum(file.stat().st_size for file in self.files if file.exists())

    def parts(self, report: Callable[[int], None]) -> Iterator[Part]:
        """Its files, out of their containers. `report` is told of the bytes that are read."""
        if self.error:
            raise self.error
        if self.piped:
            size = self.size
            self.piped.seek(0)
            yield from unpacked(Part("stdin", metered(self.piped.read, report), size), limits.Allowance(size), report)
        for file in self.files:
            with file.open("rb") as stream:
                size = os.fstat(stream.fileno()).st_size
                part = Part(self._label(file), metered(stream.read, report), size, file)
                yield from unpacked(part, limits.Allowance(size), report)

    def is_just(self, part: Part) -> bool:
        """Whether the part is all of this source, and not one of the files in it."""
        return part.path == self.path or str(part.name) == "stdin"

    def _label(self, file: Path) -> str:
        """The file's path from the folder that was given, or from its own. Folders further up say nothing about it."""
        whole, top = Path(os.path.abspath(file)), Path(os.path.abspath(self.root))  # noqa: PTH100
        top = top.parent if top == whole else top
        top = top.parent if top.name in ("cur", "new") else top
        return whole.relative_to(top.parent).as_posix()


PROBLEMS = (Unreadable, OSError, *DAMAGE)  # what reading a source may raise


def explain(problem: Exception) -> str:
    """The cause and the remedy, to follow the source's name."""
    if isinstance(problem, Unreadable):
        return str(problem)
    if isinstance(problem, FileNotFoundError):
        return "does not exist"
    if isinstance(problem, PermissionError):
        hint = "give your terminal Full Disk Access" if sys.platform == "darwin" else "check its permissions"
        return f"may not be read; {hint}"
    if isinstance(problem, OSError) and problem.strerror:
        return f"cannot be read ({problem.strerror})"
    return f"is cut short or damaged ({problem}); copy or download it again"


def find(paths: Iterable[Path], cleanup: ExitStack) -> Iterator[Source]:
    """The sources at these paths, each once."""
    seen = set()
    for path in paths:
        for source in _at(path, path, cleanup):
            if (key := os.path.realpath(source.path)) not in seen:
                seen.add(key)
                yield source


def _at(path: Path, root: Path, cleanup: ExitStack) -> Iterator[Source]:
    try:
        if path == STDIN or not (path.is_dir() or path.is_file()):
            yield Source(path, root, piped=_spooled(path, cleanup))
        elif path.is_file():
            yield Source(path, root, [path])
        elif (path / "cur").is_dir() or ((path / "new").is_dir() and (path / "tmp").is_dir()):
            yield Source(path, root, list(_mail_files(path, root)), maildir=True)
        elif is_repository(path):
            yield Source(path, root, repository=True)
        else:
            for child in _children(path, root):
                hidden = child.name.startswith(".") and not (child / "cur").is_dir()
                if not hidden and child.name not in ("node_modules", "__MACOSX"):
                    yield from _at(child, root, cleanup)
    except (OSError, Unreadable) as error:
        yield Source(path, root, error=error)


def _children(folder: Path, root: Path) -> list[Path]:
    """Files and folders, but no pipes or devices, and no links to folders, which can loop."""
    if len(folder.parts) - len(root.parts) > limits.FOLDER_DEPTH:
        raise Unreadable(f"is over {limits.FOLDER_DEPTH} folders deep, the limit; name it directly")
    with os.scandir(folder) as found:
        return sorted(Path(item.path) for item in found if item.is_dir(follow_symlinks=False) or os.path.isfile(item))  # noqa: PTH113


def _mail_files(folder: Path, root: Path) -> Iterator[Path]:
    for child in _children(folder, root):
        if child.is_file():
            yield child
        elif child.name not in ("tmp", ".notmuch", ".git"):  # tmp holds mail that is still arriving
            yield from _mail_files(child, root)


def _spooled(path: Path, cleanup: ExitStack) -> IO[bytes]:
    """What a pipe holds: in memory or, if it is large, in a private file with no name."""
    if path != STDIN and path.is_char_device() and str(path) != "/dev/stdin":
        raise Unreadable("is a device, not a file")
    stream = sys.stdin.buffer if path == STDIN else cleanup.enter_context(path.open("rb"))
    copy = cleanup.enter_context(tempfile.SpooledTemporaryFile(64 * limits.MB))  # noqa: SIM115
    shutil.copyfileobj(stream, copy)
    return copy
