"""A typical sentence at one key."""

from collections.abc import Iterator
from typing import NamedTuple

from swiftish.suggest.bar import Edit
from swiftish.ui.actions import Stroke
from swiftish.ui.parts.part import Part

_OPENING = 1000  # characters of the line that the sentence goes on from


class _Offered(NamedTuple):
    """An ending that was put in, kept so that asking again swaps it for the next."""

    text: str  # the draft with the last ending in it
    start: int  # of that ending
    others: Iterator[str]


class TypicalSentence(Part):
    """Finishes the line with a typical sentence. Asked again, it swaps that for another."""

    _offered: _Offered | None = None

    def do_typical(self) -> None:
        if self.keyboard.bar.typed and self.keyboard.bar.space:  # the word being typed comes first
            self.box.handle(Stroke("pick_middle"))
        draft, last = self.keyboard.draft, self._offered
        if not last or last.text != draft.text or last.start > draft.cursor:
            line = draft.text[draft.text.rfind("\n", 0, draft.cursor) + 1 : draft.cursor][-_OPENING:]
            opening, spaces = line.strip(), len(line) - len(line.rstrip())
            endings = (sentence[len(opening) :] for sentence in self.engine.typical(opening))
            last = _Offered(draft.text, draft.cursor - spaces, endings)
        if ending := next(last.others, None):
            self.box.offer(Edit(last.start, draft.cursor, ending))
        self._offered = last._replace(text=draft.text) if ending else None
