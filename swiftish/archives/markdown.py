"""The prose in Markdown: no code, quotations, tables or markup."""

import re
from collections.abc import Iterator

from markdown_it import MarkdownIt

from swiftish.archives.wrapping import joined, wrap_width
from swiftish.text.tokens import GAP

_FRONT_MATTER = re.compile(r"\A(---|\+\+\+)\n\w+ ?[:=].*?\n\1\n", re.DOTALL)
_MARKUP = re.compile(r"[*_`\[<&\\~]")
_CHECKBOX = re.compile(r"\A\[[ xX]\] ")
_STAND_INS = {"softbreak": "\n", "hardbreak": "\n", "code_inline": GAP}

# Blocks and spans are parsed apart, because most paragraphs have no markup and spans are the slow half.
_BLOCKS = MarkdownIt().enable("table").disable("inline")
_SPANS = MarkdownIt().enable("strikethrough")


def markdown_paragraphs(text: str) -> Iterator[str]:
    links: dict[str, object] = {}
    skipping = 0
    for token in _BLOCKS.parse(_FRONT_MATTER.sub("", text), links):
        if token.tag in ("blockquote", "table"):
            skipping += token.nesting
        elif token.type == "inline" and not skipping:
            lines = _plain(_CHECKBOX.sub("", token.content), links).split("\n")
            # Markdown joins any lines, but people also keep a thought a line in it.
            width = wrap_width(lines) or min(72, max(30, *map(len, token.content.split("\n"))))
            yield from (paragraph for paragraph in joined(lines, width) if paragraph != GAP)


def _plain(source: str, links: dict[str, object]) -> str:
    if not _MARKUP.search(source):
        return source
    spans = _SPANS.parseInline(source, links)[0].children or []
    return "".join(span.content if span.type == "text" else _STAND_INS.get(span.type, "") for span in spans)
