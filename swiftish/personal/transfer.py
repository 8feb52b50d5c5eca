"""The export: JSON Lines, a header and then a message a line."""

import json
import re
import sqlite3
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from json.encoder import encode_basestring as quoted
from typing import Any, NamedTuple

from swiftish.archives.message import Message, Unreadable
from swiftish.personal import inbox
from swiftish.personal.bans import Ban
from swiftish.personal.forgetting import censor_stored, mark_unswept, sweep
from swiftish.personal.identities import checksum
from swiftish.personal.importing import Importer, Learned, Row
from swiftish.personal.store import (
    KEYBOARD,
    RULES,
    Store,
    messages_table,
    read_bans,
    read_days,
    read_refusals,
    write_day,
)
from swiftish.personal.tally import Tally
from swiftish.text.secrets import Conversation, mask

VERSION = 1
_MALFORMED = (ValueError, KeyError, TypeError, AttributeError, OverflowError, RecursionError)
_DAY = ("keys", "characters", "words", "first", "top3")  # the first readers of this version refuse any more
_SPACE = ("completions", "taken_back")
_TEXT = re.compile(r"\S")


class Export(NamedTuple):
    """One that has been read. Its rows raise Unreadable if they turn out to be damaged."""

    sources: dict[int, str]
    bans: list[Ban]
    days: dict[str, Tally]
    refusals: dict[str, int]
    rows: Iterator[Row]


def export(store: Store) -> Iterator[str]:
    """Everything in the store. Its 64-bit numbers are written as text, which other programs do not round."""
    inbox.deliver(store)
    with store.reading() as db:  # read at once, so that a slow reader locks nobody out
        query = f"SELECT source, identity, time, text, rules FROM {messages_table(db)} ORDER BY id"
        rows, days = db.execute(query).fetchall(), read_days(db)
        header = {
            "swiftish": "export",
            "version": VERSION,
            "messages": len(rows),
            "sources": {str(source): name for source, name in db.execute("SELECT * FROM sources")},
            "bans": [ban._asdict() for ban in read_bans(db).all],
            "days": {day: {name: getattr(tally, name) for name in _DAY} for day, tally in days.items()},
            "space": {day: {name: getattr(tally, name) for name in _SPACE} for day, tally in days.items()},
            "refusals": read_refusals(db),
        }
    yield json.dumps(header, ensure_ascii=False)
    for source, id, time, text, rules in rows:
        yield f'{{"text": {quoted(text)}, "time": {time!r}, "source": "{source}", "id": "{id}", "rules": {rules}}}'


def restore(
    importer: Importer, texts: Iterable[str], is_wanted: Callable[[Message], bool], name: str, others: Iterable[Message]
) -> Learned:
    """Store the exports in the file `name`, under their own sources, and any `others` in it: all or none."""
    exports = list(map(read, texts))
    names = {KEYBOARD: "keyboard", checksum(name): name}
    for each in exports:
        names |= each.sources
    new_bans = 0

    marks = []

    def also(db: sqlite3.Connection) -> None:
        nonlocal new_bans
        for each in exports:
            new_bans += db.executemany("INSERT OR IGNORE INTO bans VALUES (?, ?, ?, ?)", each.bans).rowcount
            for day in each.days.keys() - read_days(db).keys():
                write_day(db, day, each.days[day])
            censor = read_bans(db).censor
            db.executemany(
                "INSERT INTO refusals VALUES (?, ?) ON CONFLICT DO UPDATE SET count = max(count, excluded.count)",
                [(word, count) for word, count in each.refusals.items() if censor(mask(word)) == word],
            )
        if new_bans:
            censor_stored(db)
            marks.append(mark_unswept(importer.store))

    rows = (
        (source if source in names else KEYBOARD, id, time, text, rules)
        for each in exports
        for source, id, time, text, rules in _masked(each.rows)
        if is_wanted(Message(text, time))
    )
    learned = importer.add_rows(names, chain(rows, importer.rows(checksum(name), others)), also)
    if new_bans:
        sweep(importer.store, marks)
    return learned


def exported_messages(export: str) -> Iterator[Message]:
    return (Message(text, time, f"swiftish:{identity}") for _, identity, time, text, _ in read(export).rows)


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
            {day: _tally(counts | header.get("space", {}).get(day, {})) for day, counts in header["days"].items()},
            {word.encode().decode(): _number(count) for word, count in header.get("refusals", {}).items()},
            _rows(text, values, int(header["messages"])),
        )
    except _MALFORMED as error:
        raise Unreadable("is an export whose first line is damaged") from error


def _tally(counts: dict[str, int]) -> Tally:
    return Tally(**{name: _number(count) for name, count in counts.items()})


def _masked(rows: Iterable[Row]) -> Iterator[Row]:
    """Anyone may have edited them. Earlier rules also missed what a message's neighbours give away."""
    conversations = defaultdict[int, Conversation](Conversation)
    for source, id, time, text, rules in rows:
        yield source, id, time, conversations[source].mask(text) if rules < RULES else mask(text), rules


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
            message, rules = row["text"].encode().decode(), min(_number(row.get("rules", 1)), RULES)
            yield _number(row["source"]), _number(row["id"]), float(row["time"]), message, rules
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
