"""How often the bar had a word before its first letter."""

import re

from swiftish.keyboard.draft import Draft, Origin
from swiftish.personal.tally import Tally
from swiftish.suggest.bar import Bar
from swiftish.suggest.place import bare

_NEW = re.compile(b"[^%c%c]+" % (Origin.OLD, Origin.FOREIGN))
_CHUNK = re.compile(r"(?<!\S)\S+")
_REACH = 60  # characters that tell one place in a draft from another, however the text before them shifts


class HitRate:
    """Remembers the bars of one draft. Words are judged when it is sent, so those that were deleted do not count."""

    def __init__(self) -> None:
        self._offered: dict[str, tuple[str, ...]] = {}

    def note(self, draft: Draft, bar: Bar) -> None:
        if not bar.typed:
            self._offered[_place(draft, draft.cursor)] = bar.labels[:3]

    def tally(self, draft: Draft) -> Tally:
        tally = Tally()
        runs = (run for span in draft.stretches() for run in _NEW.finditer(draft.origins, *span))
        for chunk in (chunk for run in runs for chunk in _CHUNK.finditer(draft.text, *run.span())):
            if (labels := self._offered.get(_place(draft, chunk.start()))) and (word := bare(chunk[0])):
                offered = [bare(label) for label in labels]
                tally += Tally(words=1, first=word == offered[0], top3=word in offered)
        return tally


def _place(draft: Draft, start: int) -> str:
    return draft.text[max(0, start - _REACH) : start].rstrip(" ")[-_REACH // 2 :]
