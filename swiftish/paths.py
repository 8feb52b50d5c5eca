"""Where things live, and how a file gets there whole."""

import glob
import os
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

if sys.platform != "win32":
    import fcntl

DATA = Path(__file__).parent / "data"


def home() -> Path:
    """The profile: learned text and settings."""
    return _folder("SWIFTISH_HOME", "profile")


def models() -> Path:
    """Downloaded and built models, shared by every profile."""
    return _folder("SWIFTISH_MODELS", "models")


def _folder(variable: str, name: str) -> Path:
    if chosen := os.environ.get(variable):
        return Path(chosen).expanduser().absolute()
    from platformdirs import user_data_path

    return user_data_path("swiftish", appauthor=False) / name


@contextmanager
def replacing(path: Path, mode: int = 0o600) -> Iterator[BinaryIO]:
    """Write a file that takes `path`'s place all at once, or not at all. By default only the user can read it."""
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    remove_partials(path)
    with _partial(path) as (partial, file):
        yield file
        file.flush()
        os.fsync(file.fileno())
        if sys.platform == "win32":
            file.close()
        partial.chmod(mode)
        partial.replace(path)


def remove_partials(path: Path) -> None:
    """Remove what programs that were killed while `replacing` this file have left beside it."""
    for partial in path.parent.glob(f".{glob.escape(path.name)}.{'[0-9a-f]' * 8}.partial"):
        remove_if_abandoned(partial)


def remove_if_abandoned(partial: Path) -> None:
    """Its writer holds a lock on it for as long as it lives. Windows refuses to remove an open file."""
    with suppress(OSError), ExitStack() as stack:
        if sys.platform != "win32":
            fcntl.flock(stack.enter_context(partial.open("r+b")), fcntl.LOCK_EX | fcntl.LOCK_NB)
        partial.unlink()


@contextmanager
def _partial(path: Path) -> Iterator[tuple[Path, BinaryIO]]:
    """A new hidden file beside `path`, locked, which is gone afterwards."""
    while True:
        partial = path.with_name(f".{path.name}.{os.urandom(4).hex()}.partial")
        try:
            with open(partial, "xb", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
                if sys.platform != "win32":
                    with suppress(OSError):  # where nobody can lock it, nobody removes it
                        fcntl.flock(file, fcntl.LOCK_EX)
                if partial.exists():  # or it was taken for abandoned before it was locked
                    yield partial, file
                    return
        finally:
            partial.unlink(missing_ok=True)
