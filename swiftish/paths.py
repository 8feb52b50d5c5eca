"""Where things live, and how a file gets there whole."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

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
    partial = path.with_name(f".{path.name}.{os.urandom(4).hex()}.partial")
    try:
        with open(partial, "xb", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        partial.chmod(mode)
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
