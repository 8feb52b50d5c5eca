"""The space after a word that the keyboard put in, as marks are typed after it.

A closing mark takes the place of that space. What is typed next shows whether the space is owed after the mark
(`thanks, but`), belonged before it after all (`thanks :)`), or is not wanted (`doctor's`).
"""

import re
from typing import NamedTuple

from swiftish.suggest.place import EMPHASIS, in_code, is_open, line_before

_CLITICS = ("s", "d", "m", "ll", "re", "ve")
_APOSTROPHE = re.compile(r"['’]([a-z]*)(['’]?)", re.IGNORECASE)
_SMILEY = re.compile(r"([,.!?]*)[:;]([-DP()*/\\|<>\[\]=:;'_^])")
_OPERATOR = re.compile(r"[!?][=~\[]")
_STARTS_WORD = '(["“‘«¿¡`$£€@#'
_UNSPACED = re.compile(r"""(?:^|\s)["“(]?(?:[^\W\d_]{2,}(?:['’][^\W\d_]+)?|\d+)["”)]?[,;!?]+\Z""")
_LONGEST = 20  # marks in a row that may yet move the space


class Placement(NamedTuple):
    """Where that space goes among the characters typed since, if anywhere, and whether more of them could move it."""

    at: int | None
    is_final: bool = True

    def applied_to(self, typed: str) -> str:
        return typed if self.at is None else f"{typed[: self.at]} {typed[self.at :]}"


def starts_word(character: str) -> bool:
    return character.isalnum() or character in _STARTS_WORD


def closes_up(text: str, cursor: int, character: str) -> bool:
    """Whether this character belongs in place of the space before the cursor."""
    line = line_before(text, cursor)
    if not line.endswith(" ") or line[-2:-1] in ("", " "):
        return False
    if character in '"`' + EMPHASIS:
        return _closes(line[:-1], character)
    return (character in "'’" or _closes(line[:-1], character)) and line[-2] not in ",.!?"


def lacks_space(text: str, cursor: int) -> bool:
    """Whether the text ends in a word and a mark that a letter never follows in prose, as one does a dot or a colon."""
    return bool(_UNSPACED.search(text, max(0, cursor - 80), cursor)) and not in_code(text, cursor)


def place_space(line: str, typed: str, *, was_looking: bool) -> Placement:
    """For what has been `typed` since the word that ends the `line`, which was chosen if `was_looking`.

    >>> [place_space("so", each, was_looking=True).applied_to(each) for each in [",b", ":)", ":Da", "'s", "'h"]]
    [', b', ' :)', ': Da', "'s", " 'h"]
    """
    is_final = len(typed) > _LONGEST
    if (clitic := _APOSTROPHE.fullmatch(typed)) and not _closes(line, "'"):
        is_clitic = not clitic[2] and any(full.startswith(clitic[1].lower()) for full in _CLITICS)
        return Placement(None, is_final) if is_clitic else Placement(0)
    if (smiley := _SMILEY.fullmatch(typed)) and not (smiley[2] in "'*_" and _closes(line, smiley[2])):
        return Placement(len(smiley[1]), is_final or smiley[2] not in "DP(")  # or it is `: David`
    marks = _closing_marks(line, typed)
    following = typed[len(marks) : len(marks) + 1]
    if not following.strip():
        return Placement(None, is_final or bool(following))
    if not marks:  # after a phrase, whose space was only owed
        return Placement(0 if starts_word(following) or following in EMPHASIS or not following.isascii() else None)
    is_path = marks.strip(".") == "" and following.isascii() and not (was_looking and following.isalpha())  # .5, ../src
    was_meant = marks in (":", ";") and not was_looking  # :p, :id
    return Placement(0 if is_path or was_meant or _OPERATOR.fullmatch(typed) else len(marks))


def _closing_marks(line: str, typed: str) -> str:
    """The start of `typed` that belongs to the word before it."""
    marks = clitic[0] if (clitic := re.match(rf"(?i)['’](?:{'|'.join(_CLITICS)})\b", typed)) else ""
    for character in typed[len(marks) :]:
        is_doubled = character in EMPHASIS and marks.endswith(character)
        if not (is_doubled or _closes(line + marks, character)):
            break
        marks += character
    return marks


def _closes(line: str, mark: str) -> bool:
    """Whether this mark ends something at the end of the line: a clause, or a quote or the like that is open."""
    if mark in '"`':
        return line.count(mark) % 2 == 1
    if mark in "'’" + EMPHASIS:
        return is_open(line, len(line), mark)
    return mark in ",.!?;:…)]”»" or (mark == "}" and line.count("{") > line.count("}"))
