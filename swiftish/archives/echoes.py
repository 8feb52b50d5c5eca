"""Other people's words, where the user has forwarded, quoted or reacted to a message of the same archive."""

import re
from collections import deque
from itertools import product
from math import inf

from swiftish.text.tokens import GAP

# People do say the same short things. These many characters in common are a copy.
_COPIED_MESSAGE = 30
_COPIED_LINE = 60
_COPIED_QUOTATION = 15
_RECENT = 1000  # messages that a quotation is looked for in
_QUOTABLE = 400  # characters of each
_FRAME = 8  # words that an app puts around the message that it reacts to
_FRAME_SIZE = 60  # characters, on either side

_APPS_MARKS = re.compile("[“”„«»「」『』‘״]|’(?![a-z])")
_QUOTATION = re.compile(r"""[“„«「『"]([^“”„«»「」『』"]+)[”“»」』"]|[‘'](?<!\w.)(.{1,400}?)[’'](?!\w)""")
_LEAD_IN = re.compile(r"[^:\n]{1,40}: +")  # such as "Fwd: " or "Sam says: "
_SPACING = " \xa0\u200a\u202f\u2068\u2069"


class Echoes:
    """What has been said in one archive."""

    def __init__(self) -> None:
        self._first_heard: dict[int, float] = {}  # when someone else first wrote this, by its hash
        self._theirs: deque[str] = deque(maxlen=_RECENT)
        self._anyones: deque[str] = deque(maxlen=_RECENT)
        self._frames: set[str] = set()  # the words around the reactions so far

    def hear(self, text: str, time: float | None, is_mine: bool) -> None:
        if not text:
            return
        self._anyones.append(text)
        if not is_mine:
            self._theirs.append(text[:_QUOTABLE])
        if not is_mine and len(text) >= _COPIED_MESSAGE and time is not None:
            lines = [line[:_COPIED_LINE] for line in text.split("\n") if len(line) >= _COPIED_LINE]
            for key in map(hash, [text, *lines]):
                if time < self._first_heard.get(key, inf):
                    self._first_heard[key] = time

    def is_reaction(self, text: str) -> bool:
        """Whether it is a few words and, in an app's quotation marks, an earlier message: “On my way” gefällt mir."""
        if text.isascii() or text[0].islower():  # an app starts with a capital
            return False
        marks = [mark.start() for mark in _APPS_MARKS.finditer(text)]
        opening = [at for at in marks[:3] if at < _FRAME_SIZE]  # the app's words may hold a quotation too
        closing = [at for at in marks[-3:] if len(text) - at < _FRAME_SIZE]
        for start, end in product(opening, closing):
            frame = f"{text[:start]} {GAP} {text[end + 1 :]}"
            if start >= end or "?" in frame or len(frame.split()) > _FRAME + 1:
                continue
            if frame in self._frames or self._was_said(text[start + 1 : end].strip(_SPACING)):
                self._frames.add(frame)
                return True
        return False

    def without_quotations(self, text: str) -> str:
        """With a gap for each quotation of what someone else has lately written."""
        return _QUOTATION.sub(self._unless_theirs, text)

    def without_copies(self, text: str, time: float | None) -> str:
        """Without the lines that someone else wrote first. Ask once the whole archive has been heard."""
        if len(text) < _COPIED_MESSAGE or time is None:
            return text
        lead_in = _LEAD_IN.match(text)
        for start in 0, text.find("\n") + 1, lead_in.end() if lead_in else 0:
            if self._was_heard(text[start:], time):
                return text[:start]
        return "\n".join(line for line in text.split("\n") if not self._was_heard(line[:_COPIED_LINE], time))

    def _was_heard(self, text: str, time: float) -> bool:
        return self._first_heard.get(hash(text), inf) <= time

    def _was_said(self, quoted: str) -> bool:
        start = quoted.removesuffix("…").removesuffix("...").rstrip()  # a long message is cut short
        return quoted in self._anyones or ("" != start != quoted and any(s.startswith(start) for s in self._anyones))

    def _unless_theirs(self, quotation: re.Match[str]) -> str:
        words = (quotation[1] or quotation[2]).strip(f"{_SPACING}.,…")
        is_theirs = len(words) >= _COPIED_QUOTATION and any(words in said for said in self._theirs)
        return GAP if is_theirs else quotation[0]
