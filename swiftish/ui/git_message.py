"""What git expects of a message: comments that it strips, and a body of at most 72 columns."""

import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple, Self

from rich.cells import cell_len

WIDTH = 72
_NAMES = re.compile(r"(COMMIT|TAG|NOTES|PULLREQ)_EDITMSG|(MERGE|SQUASH)_MSG|EDIT_DESCRIPTION")
_MARKER = re.compile(r" {0,3}(?:[-*+•]|\d+[.)]) +|(?:> ?)+| {0,3}(?=\S)")  # of a list's item, a quotation or prose
_TRAILER = re.compile(r"\w+(?:-\w+)+: |(?:Fixes|Closes|Cc|Link|Refs): |\[\w+\]: ")


class GitMessage(NamedTuple):
    """The conventions of one message file."""

    comment: str  # what a comment line starts with

    @classmethod
    def at(cls, path: Path) -> Self | None:
        """None unless git gives its messages this name."""
        return cls(_comment_prefix(path.parent)) if _NAMES.fullmatch(path.name) else None

    def prose(self, text: str) -> str:
        """Without the comments and the diff."""
        return "\n".join(line for line in self._cut(text)[0].split("\n") if not line.startswith(self.comment))

    def wrapped(self, text: str, opened: str) -> str:
        """With the body's long lines broken. The subject, code, tables, trailers and the lines as `opened` stay."""
        message, scissors, diff = self._cut(text)
        untouched, lines = set(self._cut(opened)[0].split("\n")), list[str]()
        has_subject = is_fenced = False
        for line in message.split("\n"):
            is_fenced ^= line.startswith("```")
            stays = is_fenced or line in untouched or line.startswith((self.comment, "|")) or _TRAILER.match(line)
            lines += [line] if stays or not has_subject else self._broken(line)
            has_subject |= bool(line.strip()) and not line.startswith(self.comment)
        return "\n".join(lines) + scissors + diff

    def _cut(self, text: str) -> tuple[str, str, str]:
        return text.partition(f"{self.comment} {'-' * 24} >8")

    def _broken(self, line: str) -> Iterator[str]:
        if not (marker := _MARKER.match(line)) or cell_len(line.rstrip()) <= WIDTH:
            yield line
            return
        # No break comes before a word such as #12, or git would drop that row as a comment.
        first, *others = re.split(rf"(?<=[^ ])(?= +(?!{re.escape(self.comment)})[^ ])", line[marker.end() :].rstrip())
        row, indent = marker[0] + first, marker[0] if ">" in marker[0] else " " * len(marker[0])
        for spaced_word in others:
            if cell_len(row + spaced_word) > WIDTH:
                yield row
                row = indent + spaced_word.lstrip(" ")
            else:
                row += spaced_word
        yield row


def _comment_prefix(folder: Path) -> str:
    import subprocess

    with suppress(OSError):
        asked = ["git", "config", "--get-regexp", r"^core\.comment(char|string)$"]
        answer = subprocess.run(asked, cwd=folder, capture_output=True, text=True, errors="replace").stdout.split()
        if answer[1:] and answer[-1] != "auto":
            return answer[-1]
    return "#"
