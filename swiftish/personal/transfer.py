"""The export: JSON Lines, a header and then a message a line."""

import json
import re
import sqlite3
from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from typing import Any, NamedTuple

from swiftish.archives.message import Message, Unreadable
from swiftish.personal.bans import Ban
from swiftish.personal.forgetting import censor_stored, sweep
from swiftish.personal.importing import Importer, Learned, Row, checksum, identified
from swiftish.personal.store import KEYBOARD, Store, read_bans
from swiftish.personal.tally import Tally
from swiftish.text.secrets import mask

VERSION = 1
_MALFORMED = (ValueError, KeyError, TypeError, AttributeError, OverflowError, RecursionError)
_TEXT = re.compile(r"\S")


class Export(NamedTuple):
    sources: dict[int, str]
    bans: list[Ban]
    days: list[tuple[Any, ...]]
    rows: Iterator[Row]


def export(store: Store) -> Iterator[str]:
    """Everything in the store. Its 64-bit numbers are written as text, which other programs do not round."""
    with store.reading() as db:  # read at once, so that a slow reader locks nobody out
        rows = db.execute("SELECT source, identity, time, text FROM messages ORDER BY id").fetchall()
        header = {
            "swiftish": "export",
            "version": VERSION,
            "messages": len(rows),
            "sources": {str(source): name for source, name in db.execute("SELECT * FROM sources")},
            "bans": [ban._asdict() for ban in read_bans(db).all],
            "days": {day: vars(Tally(*numbers)) for day, *numbers in db.execute("SELECT * FROM days")},
        }
    encode = json.JSONEncoder(ensure_ascii=False).encode
    yield encode(header)
    for source, identity, time, text in rows:
        yield f'{{"text": {encode(text)}, "time": {time!r}, "source": "{source}", "id": "{identity}"}}'


def restore(
    importer: Importer, texts: Iterable[str], is_wanted: Callable[[Message], bool], name: str, others: Iterable[Message]
) -> Learned:
    """Store the exports in the file `name`, under their own sources, and any `others` in it: all or none."""
    exports = list(map(read, texts))
    names = {KEYBOARD: "keyboard", checksum(name): name}
    for each in exports:
        names |= each.sources
    new_bans = 0

    def also(db: sqlite3.Connection) -> None:
        nonlocal new_bans
        for each in exports:
            new_bans += db.executemany("INSERT OR IGNORE INTO bans VALUES (?, ?, ?, ?)", each.bans).rowcount
            db.executemany("INSERT OR IGNORE INTO days VALUES (?, ?, ?, ?, ?, ?)", each.days)
        if new_bans:
            censor_stored(db)

    rows = (
        (source if source in names else KEYBOARD, id, time, mask(text))
        for each in exports
        for source, id, time, text in each.rows
        if is_wanted(Message(text, time))
    )
    learned = importer.add_rows(names, chain(rows, identified(checksum(name), others)), also)
    if new_bans:
        sweep(importer.store)
    return learned


def exported_messages(export: str) -> Iterator[Message]:
    return (Message(text, time, f"swiftish:{identity}") for _, identity, time, text in read(export).rows)


def read(text: str) -> Export:
    """Other programs may have sorted its keys, or spread a value over several lines."""
    values = _values(text)
    try:
        header = next(values)[0]
        if int(header["version"]) > VERSION:
            raise Unreadable("is an export from a newer Swiftish; upgrade Swiftish to read it")
        return Export(
            {_number(source): str(name) for source, name in header["sources"].items()},
            [Ban(int(ban["length"]), int(ban["hint"]), str(ban["salt"]), str(ban["digest"])) for ban in header["bans"]],
            [(day, *map(_number, vars(Tally(**tally)).values())) for day, tally in header["days"].items()],
            _rows(text, values, int(header["messages"])),
        )
    except _MALFORMED as error:
        raise Unreadable("is an export whose first line is damaged") from error


def _values(text: str) -> Iterator[tuple[Any, int]]:
    """Each JSON value, or None for the first that is damaged, and where it starts."""
    decode, stop = json.JSONDecoder().raw_decode, 0
    while start := _TEXT.search(text, stop):
        try:
            value, stop = decode(text, start.start())
        except _MALFORMED:
            value, stop = None, len(text)
        yield value, start.start()


def _rows(text: str, values: Iterable[tuple[Any, int]], expected: int) -> Iterator[Row]:
    found = 0
    for row, start in values:
        try:
            yield _number(row["source"]), _number(row["id"]), float(row["time"]), row["text"].encode().decode()
        except _MALFORMED as error:
            line = text.count("\n", 0, start) + 1
            raise Unreadable(f"is damaged or cut short, at line {line}") from error
        found += 1
    if found < expected:
        raise Unreadable(
            f"is cut short: it has {found} of its {expected} messages; "
            'if you removed some yourself, lower "messages" in its first line'
        )


def _number(text: str | int) -> int:
    return int.from_bytes(int(text).to_bytes(8, signed=True), signed=True)  # raises past SQLite's 64 bits
