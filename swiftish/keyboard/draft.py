"""The text in the box, and where each character of it came from."""

import re
from bisect import bisect_left
from enum import IntEnum
from typing import NamedTuple

from swiftish.text.gaps import blanked
from swiftish.text.secrets import find_secrets
from swiftish.text.tokens import GAP


class Origin(IntEnum):
    OLD = 0  # the user's, from before
    TYPED = 1
    PICKED = 2  # completed, corrected, or chosen from the bar
    MASHED = 3  # added by Space alone
    FOREIGN = 4  # pasted, or a file's: never learned


class Edit(NamedTuple):
    """Replace `start:stop` with the text. Offsets count code points."""

    start: int
    stop: int
    text: str


class Draft:
    def __init__(self, text: str = "", origin: Origin = Origin.OLD) -> None:
        self.text, self.cursor = text, len(text)
        self.origins = bytearray([origin]) * len(text)  # one for each character
        self._restored = Origin.OLD  # what an undo brings back: the user's own, unless it could be something else

    def apply(self, edit: Edit, origins: Origin | bytes | bytearray) -> Edit:
        """Make the edit and leave the cursor after it."""
        start, stop, text = edit
        for lost in Origin.MASHED, Origin.FOREIGN:
            if lost in self.origins[start:stop]:
                self._restored = max(self._restored, lost)
        self.text = self.text[:start] + text + self.text[stop:]
        self.origins[start:stop] = bytes([origins]) * len(text) if isinstance(origins, Origin) else origins
        self.cursor = start + len(text)
        return edit

    def become(self, text: str) -> None:
        """Follow a change that the text box made itself, such as a cut or an undo."""
        start = _shared(self.text, text)
        end = _shared(self.text[start:][::-1], text[start:][::-1])
        self.apply(Edit(start, len(self.text) - end, text[start : len(text) - end]), self._restored)

    def lesson(self) -> str:
        """What there is to learn, with a gap for each secret and each word that is not wholly the user's."""
        text, pieces, is_theirs = blanked(self.text, find_secrets(self.text)), [], False
        for chunk in re.finditer(r"(\S+)(\s*)", text):
            origins = self.origins[slice(*chunk.span(1))]
            if Origin.FOREIGN in origins:
                pieces += [GAP, " "]
            else:
                pieces += chunk.groups()
                is_theirs |= origins.count(Origin.MASHED) < len(origins) and any(map(str.isalpha, chunk[1]))
        return re.sub(rf"{GAP}[\s{GAP}]*{GAP}", GAP, "".join(pieces)).strip() if is_theirs else ""


def _shared(one: str, other: str) -> int:
    """The length of their common start, found by halving: a file may be large."""
    return bisect_left(range(min(len(one), len(other))), True, key=lambda last: one[: last + 1] != other[: last + 1])
