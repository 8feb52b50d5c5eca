"""A versioned file of named arrays, mapped into memory rather than read."""

import json
import mmap
import os
import zlib
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from swiftish.errors import SwiftishError
from swiftish.paths import replacing

Array = NDArray[Any]
_ALIGNMENT = 64
_LARGE = 10_000_000  # bytes


class PackingError(SwiftishError):
    """The file is missing, damaged, or of another kind or version."""


def pack(path: Path, kind: str, arrays: Mapping[str, Array], metadata: Mapping[str, Any], mode: int = 0o644) -> None:
    """Write one-dimensional arrays and some JSON metadata. `kind` names the format and its version."""
    from concurrent.futures import ThreadPoolExecutor  # slow to import, and most runs write nothing

    layout = {name: (array.dtype.str, len(array), _seal(array)) for name, array in arrays.items()}
    with replacing(path, mode) as file, ThreadPoolExecutor(1) as disk:
        file.write(f"{kind}\n{json.dumps([layout, metadata])}\n".encode())
        flushes = []
        for array in arrays.values():
            file.write(bytes(-file.tell() % _ALIGNMENT))
            file.write(np.ascontiguousarray(array).data)
            if array.nbytes > _LARGE:  # the disk can work on it while the next is copied
                flushes.append(disk.submit(os.fsync, file.fileno()))
        for flush in flushes:
            flush.result()


def unpack(path: Path, kind: str) -> tuple[dict[str, Array], dict[str, Any]]:
    """The arrays, read-only, and the metadata. The cost hardly depends on the file's size."""
    try:
        with path.open("rb") as file:
            if file.readline(100) != f"{kind}\n".encode():
                raise PackingError(f"{path} is not in the format '{kind}'; build it again")
            layout, metadata = json.loads(file.readline())
            offset, memory = file.tell(), mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
        arrays = {}
        for name, (dtype, length, seal) in layout.items():
            offset += -offset % _ALIGNMENT
            arrays[name] = np.frombuffer(memory, dtype, length, offset)
            offset += arrays[name].nbytes
            if _seal(arrays[name]) != seal:
                raise ValueError(name)
    except OSError as error:
        raise PackingError(f"cannot read {path}: {error.strerror}") from error
    except (ValueError, TypeError, AttributeError, SyntaxError) as error:
        raise PackingError(f"{path} is damaged; build it again") from error
    return arrays, metadata


def _seal(array: Array) -> int:
    """A checksum of a small array, or of both ends of a large one, whose middle stays on disk."""
    data, reach = np.ascontiguousarray(array).view(np.uint8), 1 << 18
    return zlib.crc32(data[reach:][-reach:].data, zlib.crc32(data[:reach].data))


def pack_strings(strings: Iterable[str]) -> Array:
    return np.frombuffer("\n".join([*strings, ""]).encode(), np.uint8)


def unpack_strings(array: Array) -> list[str]:
    strings = str(array.data, "utf-8").split("\n")
    strings.pop()
    return strings
