"""What our row shows. It uses the terminal's own palette, since the background is the terminal's."""

import os
from collections.abc import Mapping, Sequence

from swiftish.text.display import printable
from swiftish.wrap.bindings import PHRASE, PICKS, TOGGLE
from swiftish.wrap.messages import State
from swiftish.wrap.screen import width

PLAIN, DIM, KEY, ARMED, WARNING = "", "2", "34", "1;7;34", "33"  # SGR parameters
SLOT = 17  # cells, unless a word needs more: the slots should not move from key to key
NARROWEST_SLOT = 11

type Span = tuple[str, str]  # text and style


def room(columns: int) -> int:
    """The most slots that fit."""
    return max(3, min(len(PICKS), columns // NARROWEST_SLOT))


def suggestions(state: State, keys: Mapping[str, str], columns: int) -> bytes:
    """The slots in the order of their keys, then the dimmed phrase."""
    labels = state.labels or ()
    count = min(room(columns), max(3, len(labels), sum(pick in keys for pick in PICKS)))
    corner = _corner(keys, "off")
    slots = [_slot(rank, labels, keys, state.is_armed) for rank in (1, 0, *range(2, count))]
    least = min(SLOT, (columns - 1 - _width(corner)) // count)
    kept = min(width(state.phrase), columns // 4) + len(" F9 ") if state.phrase else 0  # the padding gives way to it
    while least > 0 and sum(max(least, _width(slot)) for slot in slots) >= columns - kept:
        least -= 1
    for rank in reversed(range(1, count)):  # if they still do not fit, the better ones come first
        if sum(map(_width, slots)) >= columns:
            slots[0 if rank == 1 else rank] = []
    spans = [span for slot in slots for span in (*slot, (" " * (least - _width(slot)), PLAIN))]
    if state.phrase and PHRASE in keys and columns - _width(spans) > NARROWEST_SLOT:
        spans += [(f" {_label(keys[PHRASE])} ", KEY), (_safe(state.phrase) + " ", DIM)]
    return _row(spans, corner, columns)


def status(text: str, keys: Mapping[str, str], columns: int, *, is_on: bool) -> bytes:
    return _row([(f" {_safe(text)}", DIM)], _corner(keys, "off" if is_on else "on"), columns)


def warning(text: str, columns: int) -> bytes:
    return _row([(f" Swiftish is only passing keys on: {_safe(text)}", WARNING)], [], columns)


def _slot(rank: int, labels: Sequence[str], keys: Mapping[str, str], is_armed: bool) -> list[Span]:
    if rank >= len(labels):
        return []
    key = f" {_label(keys.get(PICKS[rank], ''))}"
    return [(key, KEY), (f" {_safe(labels[rank])} ", ARMED if is_armed and rank == 0 else PLAIN)]


def _corner(keys: Mapping[str, str], does: str) -> list[Span]:
    return [(f" {_label(keys[TOGGLE])}", KEY), (f" {does}", DIM)] if TOGGLE in keys else []


def _row(spans: list[Span], corner: list[Span], columns: int) -> bytes:
    """The last cell stays empty, so that nothing wraps. The corner is shown if there is room."""
    left = columns - 1
    if (gap := left - _width(spans) - _width(corner)) >= 0:
        spans = [*spans, (" " * gap, PLAIN), *corner]
    output = ""
    for text, style in spans:
        text = _clipped(text, left)
        left -= width(text)
        if os.environ.get("NO_COLOR"):
            style = ";".join(parameter for parameter in style.split(";") if len(parameter) == 1)
        output += f"\x1b[0;{style or 0}m{text}"
    return output.encode()


def _clipped(text: str, cells: int) -> str:
    if width(text) <= cells:
        return text
    text = text[:cells]
    while text and width(text) >= cells:
        text = text[:-1]
    return text + "…" * (cells > 0)


def _width(spans: Sequence[Span]) -> int:
    return sum(width(text) for text, _ in spans)


def _safe(text: str) -> str:
    return printable(text).replace("\n", "⏎").replace("\t", " ")


def _label(key: str) -> str:
    return key.title()
