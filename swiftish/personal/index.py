"""The personal model, saved so that it need not be counted again. It can always be rebuilt from the store."""

import os
import time
import zlib
from pathlib import Path

from swiftish.ngram.packing import PackingError, pack, unpack
from swiftish.ngram.vocabulary import Vocabulary
from swiftish.personal.model import UserModel

FORMAT = "swiftish personal index 2"


class Index:
    """Its ids are a base model's, so each base model has its own."""

    def __init__(self, home: Path, base: Vocabulary) -> None:
        self.base = base
        self.path = home / f"index-{zlib.crc32(base.packed_keys.data):08x}"

    def load(self, revision: int) -> tuple[UserModel, int] | None:
        """The model and the last message in it, unless the file is missing, damaged or out of date."""
        try:
            arrays, metadata = unpack(self.path, FORMAT)
            # A large file is too slow to check whole, but anything that wrote to it changed its time.
            untouched = self.path.stat().st_mtime == metadata["written"]
            same_year = time.gmtime(metadata["written"]).tm_year == time.gmtime().tm_year  # weights fade by the year
            if untouched and same_year and metadata["revision"] == revision:
                return UserModel.unpack(self.base, arrays, metadata), metadata["last"]
        except PackingError, OSError, KeyError:
            pass
        return None

    def save(self, model: UserModel, revision: int, last: int) -> None:
        arrays, metadata = model.pack()
        written = int(time.time()) // 2 * 2 - 2  # in the past, and exact on any file system
        pack(self.path, FORMAT, arrays, metadata | {"revision": revision, "last": last, "written": written}, mode=0o600)
        os.utime(self.path, (written, written))


def remove_all(home: Path) -> None:
    """Every index, and any that a killed process left half written."""
    for path in [*home.glob("index-*"), *home.glob(".index-*")]:
        path.unlink(missing_ok=True)
