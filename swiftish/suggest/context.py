"""Everything that the bar depends on, besides the model."""

from collections.abc import Container
from typing import NamedTuple

from swiftish.settings import Settings
from swiftish.text.window import window_before


class Context(NamedTuple):
    """A text field at one moment: its text, the keys that led there, and how its user likes to type."""

    text: str
    cursor: int
    settings: Settings
    slots: int = 3

    # The field
    surroundings: str = ""  # the screen, or the rest of a file
    answers: str = ""  # the message before, which may have announced a secret
    comment: str = ""  # lines that start with this are not context
    adds_words: bool = True  # whether Space may, with no letter typed

    # The last keys
    is_writing: bool = False  # they added to the text, and did not just move in it
    in_flow: bool = False  # they came too quickly for the bar to have been read
    typed_from: int | None = None  # where typing the word at the cursor began, unless it is old
    picked: int | None = None  # where the word before it starts, if that was picked just before
    is_auto_spaced: bool = False  # the keyboard put in the space between it and a mark
    owes_space: bool = False  # the word before the cursor is finished, though no space follows it
    rest_of_phrase: str = ""  # the dimmed text that is left, after a word of it was taken
    spaces: int = 0  # plain spaces in a row, just typed
    follows_space: bool = False  # the last key was a Space that put something in
    mashed_from: int | None = None  # where the text starts that Space alone has just added, if it is writing

    # The typist
    refused: Container[str] = ()  # words, in lower case, that Space must leave alone
    caution: float = 1.0  # how many times the usual evidence a completion needs
    relies_on_bar: bool = False  # they leave spaces after marks, and first capitals, to the keyboard

    @property
    def completes(self) -> bool:
        """Whether Space may do more than fix typos."""
        return self.settings.space != "correct"

    def before(self, position: int) -> str:
        """The text that the model reads for a word at this position."""
        text = window_before(self.text, position)
        if self.comment:
            return "\n".join(line for line in text.split("\n") if not line.startswith(self.comment))
        return text
