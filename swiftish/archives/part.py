"""One file for a reader, whether it lies on the disk or inside a container."""

import io
import re
from collections.abc import Callable, Iterator
from functools import cached_property
from pathlib import Path, PurePosixPath

from swiftish.archives import limits
from swiftish.archives.decoding import decode, decoding, encoding_of
from swiftish.archives.message import Unreadable
from swiftish.archives.prose import tidy

_HEAD = 32_768  # bytes that a format is recognised by
_NOT_TEXT = re.compile("[\0-\6\x0e-\x1a\x1c-\x1f\ufffd]")
_PIECE = 16_000  # characters
_LONGEST_START = 2048  # bytes that the start of a record may take


class Part:
    """A file for a reader to recognise and read, whether on the disk or inside a container."""

    def __init__(self, name: str, read: Callable[[int], bytes], size: int = 0, path: Path | None = None) -> None:
        self.name = PurePosixPath(name)  # from the path that the user gave, down
        self.path = path  # where it lies, unless in a container
        self.size = size  # 0 where that is unknown
        self.magic = read(_HEAD)
        self._read = read
        self._unread = self.magic

    @cached_property
    def encoding(self) -> str:
        return encoding_of(self.magic)

    @cached_property
    def is_binary(self) -> bool:
        text = self.magic.decode(self.encoding, "replace")
        return len(_NOT_TEXT.findall(text)) > 1 + len(text) / 50

    @cached_property
    def head(self) -> str:
        """How the text starts."""
        return tidy(self.magic.decode(self.encoding, "replace")).lstrip("\ufeff")

    def read(self, size: int) -> bytes:
        """The next bytes. Streams in containers cannot rewind, so the ones that were looked at are served again."""
        data, self._unread = self._unread[:size], self._unread[size:]
        return data + self._read(size - len(data))

    def whole(self) -> bytes:
        data = io.BytesIO()
        while chunk := self.read(limits.MB):
            data.write(chunk)
            if max(self.size, data.tell()) > limits.WHOLE_FILE:
                raise Unreadable(f"is over {limits.WHOLE_FILE // limits.MB:,} MB, the limit for its format; split it")
        return data.getvalue()

    def text(self) -> str:
        return tidy(decode(self.whole()))

    def lines(self) -> Iterator[str]:
        """Those of `text`. It goes a piece at a time, since one emoji makes a whole string four times as large."""
        stream, last = decoding(self.whole()), ""
        while piece := stream.read(_PIECE) + stream.readline():
            *lines, last = tidy(piece).split("\n")
            yield from lines
        yield last

    def bytewise(self) -> Part:
        """This part in a form that can be searched as bytes: re-saved, if it is UTF-16 or has old Mac line ends."""
        wide = b"\0" in self.magic[:8]
        return Part(str(self.name), io.BytesIO(self.text().encode()).read) if wide or b"\n" not in self.magic else self

    def records(self, start: re.Pattern[bytes]) -> Iterator[bytes | None]:
        """The bytes before the first match of `start`, then from each match to the next. None for one too large."""
        held, searched, oversize = bytearray(), 0, False
        while True:
            chunk = self.read(limits.MB)
            held += chunk
            settled = max(0, len(held) - _LONGEST_START) if chunk else len(held)
            cuts = [match.start() for match in start.finditer(held, searched) if match.start() < settled]
            begin = 0
            for end in cuts if chunk else [*cuts, len(held)]:
                yield None if oversize else bytes(memoryview(held)[begin:end])
                begin, oversize = end, False
            if not chunk:
                return
            if settled - begin > limits.MESSAGE:
                begin, oversize = settled, True
            del held[:begin]
            searched = max(searched, settled) - begin


def metered(read: Callable[[int], bytes], report: Callable[[int], None]) -> Callable[[int], bytes]:
    """`read`, reporting how much it reads."""

    def reporting(size: int) -> bytes:
        data = read(size)
        report(len(data))
        return data

    return reporting
