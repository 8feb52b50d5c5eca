"""Whether typed text stands before the cursor. Nothing else shows that a key was taken as a letter."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from swiftish.wrap.screen import Screen

_MARGIN = re.compile(r"[\W\d_]*")  # what programs put beside a wrapped line: borders, line numbers, a `<`


class Place(NamedTuple):
    """Where the cursor is: its row, and that row's text before it."""

    row: int
    before: str


def appeared(screen: Screen, text: str, earlier: Sequence[str]) -> Place | None:
    """Where this text has been put in since the rows were `earlier`. A cursor that only moved over it is no proof."""
    for place in _cursors(screen, text, _changed(screen, earlier)):
        start = len(place.before) - len(text)
        old = earlier[place.row] if place.row < len(earlier) else ""
        was_there = old[start:].startswith(text) and not screen.rows[place.row][start:].startswith(text + old[start:])
        if (
            not place.before.endswith(text)
            or was_there
            or old == screen.rows[place.row]
            or _is_concealed(screen, place)
        ):
            continue
        if place.row == screen.cursor[1] or old[:start].rstrip() == place.before[:start].rstrip():
            return place
    return None


def stands(screen: Screen, text: str, row: int, earlier: Sequence[str]) -> Place | None:
    """Where the text ends at the cursor, perhaps wrapped or scrolled. It last did on this `row`, of the `earlier`."""
    for place in _cursors(screen, text, {row, *_changed(screen, earlier)}):
        if place.before.endswith(text) or _wraps(screen, text, place, row):
            return place
    return None


def _wraps(screen: Screen, text: str, place: Place, last_row: int) -> bool:
    """Whether all that the row has before the cursor is the end of the text, and the rest is accounted for."""
    shown = _without_margin(place.before)
    if not text.endswith(shown):
        return False
    if shown and place.row == last_row:  # it has scrolled sideways, or its box has grown upwards
        return True
    rest, above = text.removesuffix(shown), screen.rows[place.row - 1] if place.row else ""
    backwards = _without_margin(rest[::-1])
    if shown and rest.endswith(" "):  # between words, so something else may stand to the right
        return backwards in above[::-1]
    return bool(backwards) and _without_margin(above[::-1]).startswith(backwards)


def _cursors(screen: Screen, text: str, rows: set[int]) -> Iterator[Place]:
    """The terminal's cursor and each place after the text where one may have been drawn."""
    yield Place(screen.cursor[1], screen.before_cursor)
    if not (ending := text.rstrip(" ")) or (screen.shows_cursor and screen.cursor[0]):
        return
    for row in sorted(rows & set(range(screen.height)), reverse=True):
        line = screen.rows[row]
        for found in re.finditer(re.escape(ending[-1]), line):
            end = found.end()
            before = line[:end] + text[len(ending) :]
            if screen.shows_cursor:  # left at the start of some row, so only a cursor in plain sight will do
                if _is_block(screen, row, len(before)):
                    yield Place(row, before)
            elif not line[end : end + 1].isalnum() or screen.style(row, end) != screen.style(row, end - 1):
                yield Place(row, before)


def _is_block(screen: Screen, row: int, index: int) -> bool:
    """Whether this character alone is in reverse video, or is a block."""
    inverse = [screen.style(row, index + offset)["inverse"] for offset in (-1, 0, 1)]
    return inverse == [False, True, False] or screen.rows[row][index : index + 1] == "█"


def _changed(screen: Screen, earlier: Sequence[str]) -> set[int]:
    return {row for row, (now, then) in enumerate(zip(screen.rows, earlier, strict=False)) if now != then}


def _is_concealed(screen: Screen, place: Place) -> bool:
    style = screen.style(place.row, len(place.before.rstrip(" ")) - 1)
    return bool(style["invisible"] or (style["fg"] and style["fg"] == style["bg"]))


def _without_margin(text: str) -> str:
    margin = _MARGIN.match(text)
    return text[margin.end() :] if margin else text
