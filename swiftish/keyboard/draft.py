"""The text in the box, and where each character of it came from."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from enum import IntEnum

from swiftish.suggest.bar import Edit
from swiftish.text.gaps import blanked
from swiftish.text.tokens import GAP


class Origin(IntEnum):
    """How a character got into the draft, which decides whether it is learned. Kept drafts store these numbers."""

    OLD = 0  # the user's, from before
    TYPED = 1
    PICKED = 2  # completed, corrected, or chosen from the bar
    MASHED = 3  # added by Space alone
    FOREIGN = 4  # pasted, or a file's: never learned


_MARGIN = 5000  # characters
_FOREIGN = chr(Origin.FOREIGN)
_OWN_STRETCH = re.compile(  # it passes over foreign text in one step, which a search would not
    f"{_FOREIGN}*+([^{_FOREIGN}](?:{_FOREIGN}{{0,{2 * _MARGIN}}}+[^{_FOREIGN}]++)*+)?".encode()
)


class Draft:
    """The text of one field. Front ends read it; only its keyboard changes it."""

    def __init__(self, text: str = "", origins: Origin | bytes = Origin.OLD) -> None:
        self.text, self.cursor = text, len(text)
        self.origins = _for_each_character(text, origins)
        self._restored = Origin.OLD  # what an undo brings back: the user's own, unless it could be something else

    def apply(self, edit: Edit, origins: Origin | bytes | bytearray) -> Edit:
        """Make the edit and leave the cursor after it."""
        start, stop, text = edit
        for lost in Origin.MASHED, Origin.FOREIGN:
            if lost in self.origins[start:stop]:
                self._restored = max(self._restored, lost)
        self.text = edit.applied_to(self.text)
        self.origins[start:stop] = _for_each_character(text, origins)
        self.cursor = start + len(text)
        return edit

    def become(self, text: str) -> None:
        """Follow a change that the text box made itself, such as a cut or an undo."""
        start = _shared(self.text, text)
        end = _shared(self.text[start:][::-1], text[start:][::-1])
        self.apply(Edit(start, len(self.text) - end, text[start : len(text) - end]), self._restored)

    def learnable_text(self, answers: str = "") -> str:
        """What there is to learn, with a gap for each secret and each word that is not wholly the user's."""
        from swiftish.text.secrets import find_secrets  # it imports NumPy, for which no first frame should wait

        pieces, is_theirs = [], False
        for start, stop in self.stretches():
            text = self.text[start:stop]
            text = blanked(text, find_secrets(text, "" if start else answers))
            for chunk in re.finditer(r"(\S+)(\s*)", text):
                origins = self.origins[start + chunk.start() : start + chunk.end(1)]
                if Origin.FOREIGN in origins:
                    pieces += [GAP, " "]
                else:
                    pieces += chunk.groups()
                    is_theirs = is_theirs or _has_own_letter(chunk[1], origins)
        return re.sub(rf"{GAP}[\s{GAP}]*{GAP}", GAP, "".join(pieces)).strip() if is_theirs else ""

    @property
    def is_only_mashed(self) -> bool:
        """Whether no letter shortly before the cursor is the user's own."""
        near = slice(max(0, self.cursor - _MARGIN), self.cursor)
        return not _has_own_letter(self.text[near], self.origins[near])

    def stretches(self) -> Iterator[tuple[int, int]]:
        """The user's own parts, each with enough text around it to tell a secret. The rest may be a large file."""
        for stretch in _OWN_STRETCH.finditer(self.origins):
            if stretch[1]:
                yield max(0, stretch.start(1) - _MARGIN), stretch.end() + _MARGIN


def _has_own_letter(text: str, origins: bytearray) -> bool:
    """A mark typed after mashed words does not make them the user's."""
    return any(origin < Origin.MASHED and each.isalpha() for each, origin in zip(text, origins, strict=True))


def _for_each_character(text: str, origins: Origin | bytes | bytearray) -> bytearray:
    return bytearray([origins]) * len(text) if isinstance(origins, Origin) else bytearray(origins)


def _shared(one: str, other: str) -> int:
    """The length of their common start, found by halving: a file may be large."""
    return bisect_left(range(min(len(one), len(other))), True, key=lambda last: one[: last + 1] != other[: last + 1])
