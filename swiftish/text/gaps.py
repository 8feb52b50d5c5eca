"""Leaving parts of a text out."""

from collections.abc import Iterable

from swiftish.text.tokens import GAP

Span = tuple[int, int]


def with_gaps(text: str, spans: Iterable[Span]) -> str:
    """One gap in place of each span, or of each run of spans that touch."""
    pieces: list[str] = []
    done = 0
    for start, stop in sorted(spans):
        if start > done or not pieces:
            pieces += [text[done:start], GAP]
        done = max(done, stop)
    return "".join(pieces) + text[done:]


def blanked(text: str, spans: Iterable[Span]) -> str:
    """A gap in place of each of their characters, so that nothing moves."""
    characters = list(text)
    for start, stop in spans:
        characters[start:stop] = GAP * (stop - start)
    return "".join(characters)
