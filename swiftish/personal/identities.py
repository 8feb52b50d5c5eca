"""Masking an archive's messages, and giving each a number that it will get again from any later export."""

from collections.abc import Iterable, Iterator
from itertools import chain, islice

from xxhash import xxh3_64_intdigest

from swiftish.archives.message import Message
from swiftish.personal.background import switch_promptly
from swiftish.text.secrets import Conversation
from swiftish.text.tokens import GAP

BATCH = 20_000  # messages. An archive with more is worth another process
_READ_AHEAD = 10  # batches. The worker is slowest at first, when every word is new to it
_NO_WORDS = f"{GAP} \n"
_LONG = 100  # characters of a message that is no item of a list


def checksum(text: str) -> int:
    return xxh3_64_intdigest(text.encode("utf-8", "replace")) - (1 << 63)  # SQLite's integers are signed


def identified(messages: Iterable[Message]) -> Iterator[tuple[int, float | None, str]]:
    """Each one's identity, time and masked text, which is empty if there was nothing but secrets.

    A message is known by its own id, else by its time, its text and which occurrence of those it is. That text is the
    masked one, since a secret could be guessed from its checksum.
    """
    occurrences = dict[int, int]()
    for batch, texts in _masked(_batches(iter(messages))):
        for message, text in zip(batch, texts, strict=True):
            time, text = message.time, text if text.strip(_NO_WORDS) else ""
            if message.id:
                yield checksum(message.id), time, text
            else:
                identity = checksum(text if time is None else f"{message.stamp or float(time)} {text}")
                occurrences[identity] = occurrence = occurrences.get(identity, -1) + 1
                yield identity ^ occurrence, time, text


def _batches(messages: Iterator[Message]) -> Iterator[list[Message]]:
    """Where it can, a batch ends after a long message, so as not to cut a list of secrets in two."""
    while batch := list(islice(messages, BATCH)):
        for message in islice(messages, BATCH):
            batch.append(message)
            if len(message.text) > _LONG:
                break
        yield batch


def _masked(batches: Iterator[list[Message]]) -> Iterator[tuple[list[Message], list[str]]]:
    first, second = next(batches, []), next(batches, None)
    if second is None:
        yield first, Conversation().mask_all(*_texts_and_answers(first))
        return
    from concurrent.futures import ThreadPoolExecutor

    from swiftish.text.secrets.worker import Worker

    # Masking a batch takes about as long as all else that is done with one, so a worker does it meanwhile.
    switch_promptly()
    with ThreadPoolExecutor(1) as thread, Worker() as worker:

        def masked(batch: list[Message]) -> tuple[list[Message], list[str]]:
            return batch, worker.mask_all(*_texts_and_answers(batch))

        yield from thread.map(masked, chain([first, second], batches), buffersize=_READ_AHEAD)


def _texts_and_answers(batch: list[Message]) -> tuple[list[str], list[str]]:
    return [message.text for message in batch], [message.answers for message in batch]
