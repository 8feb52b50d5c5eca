"""Masking an archive's messages, and giving each a number that it will get again from any later export."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from xxhash import xxh3_64_intdigest

from swiftish.archives.message import Message
from swiftish.ngram.packing import Array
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


def earlier_occurrences(values: Array) -> Array:
    """For each, how many of those before it are the same.

    >>> earlier_occurrences(np.array([7, 3, 7, 7])).tolist()
    [0, 0, 1, 2]
    """
    order = values.argsort(kind="stable")
    ranked, counts = values[order], np.empty(len(values), np.int64)
    counts[order] = np.arange(len(values)) - ranked.searchsorted(ranked)
    return counts
