"""Plain text and Markdown."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain, islice

from swiftish.archives.message import NOT_TYPED
from swiftish.archives.wrapping import SAMPLE_LINES, joined, wrap_width

SAMPLE = 65_536  # characters that Markdown is recognised by
_COLOUR = re.compile(r"\x1b\[[0-9;?]*[A-Za-z]")
_FENCE = re.compile(r"^(?:```|~~~)[\w+-]* *$", re.MULTILINE)
_HEADING = re.compile(r"(?:\A|\n\n)#{1,6} \S.*\n\n|\A# \S|\A---\n\w+:")
_QUOTED = re.compile(r">+(?: |$)")


def paragraphs(text: str, name: str = "") -> Iterator[str]:
    r"""The messages in a file called `name`: its lines or, where they are hard-wrapped or Markdown, its paragraphs.

    >>> list(paragraphs("on my way\r\nsee you soon\r\n"))
    ['on my way', 'see you soon']
    >>> list(paragraphs("Run *this*:\n\n    make all\n", "notes.md"))
    ['Run this:']
    """
    text = tidy(text)
    if is_markdown(text, name):
        from swiftish.archives.markdown import markdown_paragraphs

        return (paragraph for paragraph, _ in markdown_paragraphs(text, Counter()))
    return plain_paragraphs(text.split("\n"), Counter())


def plain_paragraphs(lines: Iterable[str], cut_lines: Counter[str]) -> Iterator[str]:
    """Of a tidy text's lines. The quoted lines that it leaves out are counted."""
    own = _without_quoted(lines, cut_lines)
    width = wrap_width(first := list(islice(own, SAMPLE_LINES)))
    return joined(chain(first, own), width) if width else filter(None, map(str.strip, chain(first, own)))


def _without_quoted(lines: Iterable[str], cut_lines: Counter[str]) -> Iterator[str]:
    for line in lines:
        if ">" in line and _QUOTED.match(line):
            cut_lines[NOT_TYPED] += 1
            line = ""
        yield line


def tidy(text: str) -> str:
    """With one kind of line end, and without a terminal's colour codes or NUL padding."""
    if "\x1b" in text:
        text = _COLOUR.sub("", text)
    text = text.replace("\0", "") if "\0" in text else text
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


def is_markdown(text: str, name: str) -> bool:
    if name.lower().endswith((".md", ".markdown", ".mdown", ".mkd")):
        return True
    sample = text[:SAMPLE]
    if len(text) > SAMPLE and "\n\n" not in sample:
        return False  # a long list of messages, a few of which may look like markup
    return len(_FENCE.findall(sample)) > 1 or _HEADING.search(sample) is not None
