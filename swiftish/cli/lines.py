"""Serving another program over standard input and output, a line each way."""

import os
import sys
from collections.abc import Iterator

from swiftish.text.display import printable

LONGEST = 16 << 20  # bytes in a line


def batches() -> Iterator[list[bytes]]:
    """The lines of standard input, as many at a time as have arrived. One past the limit is cut just after it."""
    pending = bytearray()
    while block := os.read(sys.stdin.fileno(), 1 << 16):
        first, *others = block.split(b"\n")
        pending += first[: LONGEST + 1 - len(pending)]
        if others:
            yield [bytes(pending), *others[:-1]]
            pending = bytearray(others[-1])
    if pending:
        yield [bytes(pending)]


def decode(line: bytes) -> str:
    if len(line) > LONGEST:
        raise ValueError(f"a line is longer than {LONGEST >> 20} MB")
    return line.decode().removeprefix("\ufeff").removesuffix("\r")


def reply(line: str) -> None:
    sys.stdout.buffer.write(line.encode() + b"\n")
    sys.stdout.buffer.flush()


def complain(problem: object) -> None:
    print(f"swiftish: {printable(str(problem))}", file=sys.stderr, flush=True)
