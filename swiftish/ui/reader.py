"""Cuts what the terminal sends into keys, reports and pastes, however it arrives."""

import codecs
import re
from collections.abc import Iterator
from typing import NamedTuple

ESC, PASTE_START, PASTE_END = "\x1b", "\x1b[200~", "\x1b[201~"
# The Linux console's function keys and old mouse reports; any other CSI; SS3; Alt and a key; a character.
_TOKEN = re.compile(r"\x1b\[(?:\[.|M...|[0-?]*[ -#%-/]*\$?[@-~]|\d+\$)|\x1bO.|\x1b[!-~\x7f\t]|.", re.DOTALL)
_UNFINISHED = re.compile(r"\x1b(?:O|\[(?:\[|M.{0,2}|[0-?]*[ -/]*))?\Z", re.DOTALL)


class Pasted(NamedTuple):
    """A paste, whole."""

    text: str


class Reader:
    r"""Gives each character, each escape sequence and each paste. Esc and then Space or Enter are two keys.

    >>> list(Reader().feed(b"a\x1b[D\x1b \x1b[200~\x1b[D\x1b[201~"))
    ['a', '\x1b[D', '\x1b', ' ', Pasted(text='\x1b[D')]
    """

    def __init__(self) -> None:
        self._decode = codecs.getincrementaldecoder("utf-8")("replace").decode
        self._held = ""  # what may be the start of an escape sequence
        self._pasted: list[str] | None = None  # so far

    @property
    def is_waiting(self) -> bool:
        """Whether to `flush` if no more comes soon: only time tells the Esc key from the start of a sequence."""
        return bool(self._held) and self._pasted is None

    def feed(self, data: bytes) -> Iterator[str | Pasted]:
        text, self._held = self._held + self._decode(data), ""
        if unfinished := _UNFINISHED.search(text):
            text, self._held = text[: unfinished.start()], unfinished[0]
        while text:
            if self._pasted is None:
                keys, starts, text = text.partition(PASTE_START)
                self._pasted = [] if starts else None
                yield from _TOKEN.findall(keys)
            else:
                part, ends, text = text.partition(PASTE_END)
                self._pasted.append(part)
                if ends:
                    yield Pasted("".join(self._pasted).replace("\0", ""))
                    self._pasted = None

    def flush(self) -> Iterator[str]:
        held, self._held = self._held, ""
        if len(held) <= 2:  # Esc, or Alt and a key; half of a longer sequence is no text
            yield held
