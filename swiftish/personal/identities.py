"""Masking an archive's messages, and giving each a number that it will get again from any later export."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from xxhash import xxh3_64_intdigest

from swiftish.archives.message import Message
from swiftish.personal.repeats import earlier_occurrences
from swiftish.text.secrets import Conversation


class Identified(NamedTuple):
    """A column for each."""

    identities: list[int]
    texts: list[str]  # masked


def checksum(text: str) -> int:
    return xxh3_64_intdigest(text.encode(errors="replace")) - (1 << 63)  # SQLite's integers are signed


def identified(messages: Sequence[Message]) -> Identified:
    """A message is known by its own id, else by its time, its text and which occurrence of those it is.

    That text is the masked one, since a secret could be guessed from its checksum.
    """
    texts = Conversation().mask_all([each.text for each in messages], [each.answers for each in messages])
    keys = [
        each.id or (text if each.time is None else f"{each.stamp or float(each.time)} {text}")
        for each, text in zip(messages, texts, strict=True)
    ]
    checksums = np.fromiter(map(checksum, keys), np.int64, len(keys))
    has_no_id = np.array([not each.id for each in messages], bool)
    return Identified((checksums ^ earlier_occurrences(checksums) * has_no_id).tolist(), texts)
