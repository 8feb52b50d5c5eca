"""Where the cursor keys go."""

import regex

from swiftish.keyboard.commands import Command

_LONGEST_CHARACTER = 256  # code points, with its accents, skin tones and joiners
_FORWARD = {
    Command.RIGHT: regex.compile(r"\X?"),
    Command.WORD_RIGHT: regex.compile(r"\n|[^\w\n]*[\w'’]*"),
    Command.END: regex.compile(r"[^\n]*"),
}
_CHARACTER = regex.compile(r"\X")


def moved(command: Command, text: str, cursor: int) -> int:
    """The cursor after a move. A character is what is seen as one.

    >>> [moved(command, "so 👍🏽 it is", 5) for command in (Command.LEFT, Command.WORD_RIGHT, Command.HOME)]
    [3, 8, 0]
    """
    if command == Command.HOME:
        return text.rfind("\n", 0, cursor) + 1
    if command == Command.LEFT:
        return cursor and cursor - len(_CHARACTER.findall(text[max(0, cursor - _LONGEST_CHARACTER) : cursor])[-1])
    passed = _FORWARD[command].match(text, cursor)
    return passed.end() if passed else cursor
