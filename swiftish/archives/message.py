"""What the readers find in an archive."""

from collections.abc import Callable
from enum import Enum, auto
from typing import NamedTuple


class Message(NamedTuple):
    """Something the user wrote."""

    text: str
    time: float | None = None  # Unix seconds
    id: str | None = None  # the same in every export that holds this message; its prefix names the format
    other_time: float | None = None  # where the archive's dates could be read the other way round
    answers: str = ""  # what came just before it, by anyone. It shows whether a secret was asked for; never stored
    uncut: str = ""  # its text with the words of others that were cut from it, if any. It is known by that
    cut_lines: int = 0  # how many lines were left out of it
    stamp: str = ""  # what it is known by in place of `time`, where that might be read otherwise from a longer export
    parent: str | None = None  # the id of the message that it is a reply to


class Writer(NamedTuple):
    """Who wrote a message, as the archive names them."""

    name: str
    address: str = ""  # an e-mail address in lower case, or an account's id

    def __str__(self) -> str:
        return f"{self.name} <{self.address}>" if self.name and self.address else self.name or self.address


class Mark(Enum):
    """What the archive itself says about who wrote a message."""

    SENT = auto()  # the user did
    SENT_AND_RECEIVED = auto()  # the user did, if the writer also has messages that were only sent
    POSTED = auto()  # it was not delivered: the usual writer of such mail is the user, if nothing is marked SENT
    OWNER = auto()  # the archive's apparent owner did: the user, unless --me names someone in it
    RECEIVED = auto()  # someone else did, unless --me names them
    NONE = auto()


class Entry(NamedTuple):
    """A message by anyone. Only the user's own are read in full, which is what makes a large mailbox quick."""

    read: Callable[[], Message]  # may raise Skip
    mark: Mark
    writer: Writer | None = None
    chat: str = ""  # tells apart the conversations in one file
    glance: Callable[[], Message] | None = None  # roughly what it says and when, where `read` is slow


class Skip(Exception):
    """A message that is left out and counted. The argument is the reason."""


DAMAGED = "damaged"
NO_WORDS = "nothing that you typed (media, forwards, reactions)"
NOTICES = "system notices"
NOT_TYPED = "quoted, forwarded or pasted text, signatures, code or tables"
DRAFTS = "drafts, spam or automatic mail"


class Unreadable(Exception):
    """None of this file can be learned. The argument is the cause and the remedy, to follow the file's name."""


class Unrecognised(Unreadable):
    """The file is no archive. That is an error if the user named it, and not if it merely lies in a folder."""


def lines_in(text: str) -> int:
    return count_written(text.split("\n"))


def count_written(lines: list[str]) -> int:
    """How many lines have something on them."""
    return len([line for line in lines if line.strip("> \t")])
