"""Tells hard-wrapped prose from a message a line, and joins what was wrapped."""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise

_WIDTHS = range(30, 135)  # what editors and mail programs wrap at
SAMPLE_LINES = 3000  # that wrapping is recognised by
_CLOSED = re.compile(r"[.!?…。！？][\"'”’»)\]_*]*$")
BULLET = re.compile(r"\s*(?:[-*+•]|\d{1,3}[.)])\s+")


def wrap_width(lines: list[str]) -> int | None:
    """The column that these lines were wrapped at, or None if each stands alone.

    Wrapping leaves lines too full to take the next word, which break in mid-sentence, and paragraphs that end.
    """
    sample = [line.rstrip() for line in lines[:SAMPLE_LINES]]
    pairs = [(line, after) for line, after in pairwise(sample) if line and after and not BULLET.match(after)]
    if not pairs:
        return None
    width = sorted(len(line) for line, _ in pairs)[len(pairs) * 9 // 10]
    carried = [after.split()[0] for line, after in pairs if _full(line, after, width) and not _CLOSED.search(line)]
    if width not in _WIDTHS or len(carried) * 2 < len(pairs):
        return None
    if sum(word[0].isupper() for word in carried) * 2 > len(carried) or len(set(carried)) ** 2 <= len(carried) - 1:
        return None  # lines of one length that start like sentences, or all alike
    ends = [
        bool(_CLOSED.search(line))
        or ((not after or bool(BULLET.match(after))) and len(line) < 0.7 * width and "" in sample[:-1])
        for before, line, after in zip(sample, sample[1:], [*sample[2:], ""], strict=False)
        if line and _full(before, line, width) and not (after and _full(line, after, width))
    ]
    return width if sum(ends) * 2 >= len(ends) or (len(sample) == SAMPLE_LINES and not ends) else None


def joined(lines: Iterable[str], width: int) -> Iterator[str]:
    """The paragraphs and list items of lines that were wrapped at `width`."""
    held: list[str] = []
    for line in map(str.rstrip, lines):
        if held and not (line and _continues(held[-1], line, width)):
            yield " ".join(map(str.strip, held))
            held = []
        if line:
            held.append(line)
    if held:
        yield " ".join(map(str.strip, held))


def unwrap(text: str) -> str:
    r"""A mail or commit message, with a line for each paragraph. These are wrapped unless they show otherwise.

    >>> unwrap("Hi Sam,\n\nThe ferry leaves at noon, so we had better be at the harbour by\neleven.\nJo")
    'Hi Sam,\nThe ferry leaves at noon, so we had better be at the harbour by eleven.\nJo'
    """
    return "\n".join(joined(text.split("\n"), 72))


def _full(line: str, after: str, width: int) -> bool:
    """Whether the first word of `after` had no room on `line`. People who wrap by hand stop a little short."""
    return 0.85 * width < len(line) + 1 + len(after.split(maxsplit=1)[0]) and 0 < len(line) < 1.25 * width


def _continues(line: str, after: str, width: int) -> bool:
    if BULLET.match(after):
        return False
    mid_sentence = len(line) > width / 2 and after.lstrip()[0].islower() and not _CLOSED.search(line[-9:])
    return mid_sentence or _full(line, after, width)
