"""The space after a word that the keyboard put in, as marks are typed after it.

A closing mark takes the place of that space. What is typed next shows whether the space is owed after the mark
(`thanks, but`), belonged before it after all (`thanks :)`), or is not wanted (`doctor's`).
"""

import re
from enum import Enum, auto

from swiftish.suggest.place import CLOSING, EMPHASIS, is_open, line_before

_CLITICS = ("s", "d", "m", "ll", "re", "ve")
_APOSTROPHE = re.compile(r"['’]([a-z]*)", re.IGNORECASE)
_STARTS_WORD = '(["“‘«¿¡`$£€@#'


class Space(Enum):
    """Where that space goes."""

    UNDECIDED = auto()
    BEFORE = auto()
    AFTER = auto()


def starts_word(character: str) -> bool:
    return character.isalnum() or character in _STARTS_WORD


def closes_up(text: str, cursor: int, character: str) -> bool:
    """Whether this character belongs in place of the space before the cursor."""
    line = line_before(text, cursor)
    if not line.endswith(" ") or line[-2:-1] in ("", " "):
        return False
    if character == '"':
        return line.count('"') % 2 == 1
    if character in EMPHASIS:
        return is_open(text, cursor, character)
    return character in ",.!?;:)]”»'’" and line[-2] not in ",.!?"


def place_space(marks: str, character: str, *, was_quoting: bool, was_looking: bool) -> Space:
    """After the marks that closed up, and this character.

    `was_quoting`: a single quote was open. `was_looking`: the word was chosen, not corrected unseen.

    >>> [place_space(*typed, was_quoting=False, was_looking=True).name for typed in [",b", ":)", "'s", "'h"]]
    ['AFTER', 'BEFORE', 'UNDECIDED', 'BEFORE']
    """
    if not was_quoting and (clitic := _APOSTROPHE.fullmatch(marks + character)):
        return Space.UNDECIDED if any(full.startswith(clitic[1].lower()) for full in _CLITICS) else Space.BEFORE
    if marks in (":", ";"):
        is_smiley = character in "DP(" or not starts_word(character)
        return Space.BEFORE if is_smiley else Space.AFTER
    if character in CLOSING:
        return Space.UNDECIDED
    if marks.strip(".") == "" and not (was_looking and character.isalpha()):  # .5, ../src, .gitignore
        return Space.BEFORE
    return Space.AFTER if starts_word(character) or not character.isascii() else Space.BEFORE
