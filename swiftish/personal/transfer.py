"""The export: JSON Lines, a header and then a message a line."""

import json
import sqlite3
from collections.abc import Iterable, Iterator
from typing import Any

from swiftish.archives.message import Message, Unreadable
from swiftish.personal.bans import Ban
from swiftish.personal.forgetting import censor_stored
from swiftish.personal.importing import OWN_ID, Importer, Learned, Row
from swiftish.personal.store import KEYBOARD, Store, read_bans
from swiftish.personal.tally import Tally
from swiftish.text.secrets import mask

VERSION = 1
_MALFORMED = (ValueError, KeyError, TypeError, AttributeError, OverflowError, RecursionError)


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


def restore(importer: Importer, lines: Iterable[str]) -> Learned:
    header, rows = _read(lines)
    try:
        names = {KEYBOARD: "keyboard"} | {_number(source): str(name) for source, name in header["sources"].items()}
        bans = [
            Ban(int(ban["length"]), int(ban["hint"]), str(ban["salt"]), str(ban["digest"])) for ban in header["bans"]
        ]
        days = [(day, *map(_number, vars(Tally(**tally)).values())) for day, tally in header["days"].items()]
    except _MALFORMED as error:
        raise Unreadable("is an export whose first line is damaged") from error

    def also(db: sqlite3.Connection) -> None:
        db.executemany("INSERT OR IGNORE INTO bans VALUES (?, ?, ?, ?)", bans)
        db.executemany("INSERT OR IGNORE INTO days VALUES (?, ?, ?, ?, ?, ?)", days)
        censor_stored(db)

    known = ((source if source in names else KEYBOARD, id, time, mask(text)) for source, id, time, text in rows)
    return importer.add_rows(names, known, also)


def exported_messages(lines: Iterable[str]) -> Iterator[Message]:
    return (Message(text, time, f"{OWN_ID}{identity}") for _, identity, time, text in _read(lines)[1])


def _read(lines: Iterable[str]) -> tuple[dict[str, Any], Iterator[Row]]:
    numbered = ((number, line) for number, line in enumerate(lines, 1) if line.strip())
    try:
        header = json.loads(next(numbered, (0, ""))[1].removeprefix("\ufeff"))
        version, expected = int(header["version"]), int(header["messages"])
    except _MALFORMED as error:
        raise Unreadable("is an export whose first line is damaged") from error
    if version > VERSION:
        raise Unreadable("is an export from a newer Swiftish; upgrade Swiftish to read it")

    def rows() -> Iterator[Row]:
        found = 0
        for number, line in numbered:
            try:
                row = json.loads(line)
                yield _number(row["source"]), _number(row["id"]), float(row["time"]), row["text"].encode().decode()
            except _MALFORMED as error:
                raise Unreadable(f"is damaged or cut short, at line {number}") from error
            found += 1
        if found < expected:
            raise Unreadable(
                f"is cut short: it has {found} of its {expected} messages; "
                'if you removed some yourself, lower "messages" in its first line'
            )

    return header, rows()


def _number(text: str | int) -> int:
    return int.from_bytes(int(text).to_bytes(8, signed=True), signed=True)  # raises past SQLite's 64 bits
