"""Masking an archive's messages, and giving each a number that it will get again from any later export."""

from collections.abc import Iterable, Iterator

from xxhash import xxh3_64_intdigest

from swiftish.archives.message import Message
from swiftish.text.secrets import Conversation


def checksum(text: str) -> int:
    return xxh3_64_intdigest(text.encode(errors="replace")) - (1 << 63)  # SQLite's integers are signed


def identified(messages: Iterable[Message]) -> Iterator[tuple[int, float | None, str]]:
    """Each one's identity, time and masked text.

    A message is known by its own id, else by its time, its text and which occurrence of those it is. That text is the
    masked one, since a secret could be guessed from its checksum.
    """
    mask, occurrences = Conversation().mask, dict[int, int]()
    for message in messages:
        text, time = mask(message.text, message.answers), message.time
        if message.id:
            identity = checksum(message.id)
        else:
            identity = checksum(text if time is None else f"{message.stamp or float(time)} {text}")
            occurrences[identity] = occurrence = occurrences.get(identity, -1) + 1
            identity ^= occurrence
        yield identity, time, text
