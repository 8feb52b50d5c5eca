"""The prose in Markdown: no code, quotations, tables or markup."""

import re
from collections import Counter
from collections.abc import Iterator

from markdown_it import MarkdownIt

from swiftish.archives.message import NOT_TYPED, lines_in
from swiftish.archives.wrapping import joined, wrap_width
from swiftish.text.tokens import GAP

_FRONT_MATTER = re.compile(r"\A(---|\+\+\+)\n\w+ ?[:=].*?\n\1\n", re.DOTALL)
_MARKUP = re.compile(r"[*_`\[<&\\~]")
_CHECKBOX = re.compile(r"\A\[[ xX]\] ")
_STAND_INS = {"softbreak": "\n", "hardbreak": "\n", "code_inline": GAP}

# Blocks and spans are parsed apart, because most paragraphs have no markup and spans are the slow half.
_BLOCKS = MarkdownIt().enable("table").disable("inline")
_SPANS = MarkdownIt().enable("strikethrough")


def markdown_paragraphs(text: str, cut_lines: Counter[str]) -> Iterator[tuple[str, str]]:
    """Each paragraph, and what it stands under: its heading and, in a list, the paragraph that leads into that."""
    if front := _FRONT_MATTER.match(text):
        cut_lines[NOT_TYPED] += lines_in(front[0])
        text = text[front.end() :]
    links: dict[str, object] = {}
    skipping, is_heading, heading, lead = 0, False, "", ""
    for token in _BLOCKS.parse(text, links):
        if token.tag in ("blockquote", "table"):
            skipping += token.nesting
        elif token.type == "tr_open":
            cut_lines[NOT_TYPED] += 1
        elif token.type in ("fence", "code_block", "html_block") or (skipping and token.type == "paragraph_open"):
            cut_lines[NOT_TYPED] += lines_in(token.content) or (token.map[1] - token.map[0] if token.map else 0)
        elif token.type.startswith("heading_"):
            is_heading = token.nesting > 0
        elif token.type == "inline" and not skipping:
            lines = _plain(_CHECKBOX.sub("", token.content), links).split("\n")
            # Markdown joins any lines, but people also keep a thought a line in it.
            width = wrap_width(lines) or min(72, max(30, *map(len, token.content.split("\n"))))
            is_in_list = token.level > 1
            # A heading speaks for its lists, its first paragraph and its bare values; not for all the prose below.
            is_led = is_in_list or not lead or all(" " not in line for line in lines)
            above = "" if is_heading or not is_led else f"{heading}\n{lead}".strip()
            yield from ((paragraph, above) for paragraph in joined(lines, width) if paragraph != GAP)
            if is_heading:
                heading, lead = token.content, ""
            elif not is_in_list:
                lead = token.content


def _plain(source: str, links: dict[str, object]) -> str:
    if not _MARKUP.search(source):
        return source
    spans = _SPANS.parseInline(source, links)[0].children or []
    return "".join(span.content if span.type == "text" else _STAND_INS.get(span.type, "") for span in spans)
