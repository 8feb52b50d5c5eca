"""Apple Messages: chat.db from a Mac, or sms.db from an iPhone's backup."""

import shutil
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path
from typing import Any

from swiftish.archives.containers import SQLITE, on_disk
from swiftish.archives.message import DAMAGED, NO_WORDS, NOTICES, Entry, Mark, Message, Skip, Unreadable, Unrecognised
from swiftish.archives.part import Part

_EPOCH = 978_307_200  # Apple counts from 2001
_COLUMNS = ("is_from_me", "text", "attributedBody", "date", "guid", "associated_message_type", "balloon_bundle_id")
_BY_THE_APP = ("item_type", "is_auto_reply", "is_system_message", "is_service_message")
_CHAT = ("handle_id", "cache_roomnames")
_LENGTH_BYTES = {0x81: 2, 0x82: 4}


def recognises(part: Part) -> bool:
    return part.magic.startswith(SQLITE)


def entries(part: Part) -> Iterator[Entry | Skip]:
    try:
        with on_disk(part) as path, _read_only(path) as database:
            database.text_factory = lambda data: data.decode(errors="replace")
            found = database.execute(
                "SELECT c.name FROM sqlite_master t, pragma_table_info(t.name) c"
                " WHERE t.name = 'message' AND t.type = 'table'"
            )
            present = {name for (name,) in found}
            if not {"is_from_me", "text"} <= present:
                raise Unrecognised("is a database, but not Apple Messages' chat.db")
            for mine, text, rich, date, guid, reaction, app, notice, chat in database.execute(_query(present)):
                if notice:
                    yield Skip(NOTICES)
                elif reaction or (app and "URLBalloon" not in str(app)):  # games, polls and payments; not links
                    yield Skip(NO_WORDS)
                else:
                    mark = Mark.SENT if mine == 1 else Mark.RECEIVED
                    yield Entry(partial(_message, text, rich, date, guid), mark, chat=str(chat))
    except sqlite3.Error as error:
        raise Unreadable(f"is a damaged or cut-short database ({error}); copy it again") from error


def _query(present: set[str]) -> str:
    def columns(names: tuple[str, ...]) -> list[str]:
        return [name if name in present else "NULL" for name in names]  # older databases lack some

    person, group = columns(_CHAT)
    selected = [*columns(_COLUMNS), " OR ".join(columns(_BY_THE_APP)), f"coalesce(nullif({group}, ''), {person})"]
    return f"SELECT {', '.join(selected)} FROM message ORDER BY 4"  # by date


@contextmanager
def _read_only(path: Path) -> Iterator[sqlite3.Connection]:
    """Even a read-only connection writes files beside a database with a log, so such a one is read from a copy."""
    path = path.resolve()
    log = path.with_name(path.name + "-wal")
    with tempfile.TemporaryDirectory(prefix="swiftish-") as folder:
        uri = f"{path.as_uri()}?mode=ro&immutable=1"
        if log.is_file() and log.stat().st_size:  # the newest messages are only there
            shutil.copyfile(log, Path(folder, "chat.db-wal"))
            uri = f"{shutil.copyfile(path, Path(folder, 'chat.db')).as_uri()}?mode=ro"
        with closing(sqlite3.connect(uri, uri=True)) as database:
            yield database


def _message(text: Any, rich: Any, date: Any, guid: Any) -> Message:
    if not text or not isinstance(text, str):
        text = _archived_string(rich) if isinstance(rich, bytes) else ""
    time = None
    if isinstance(date, int | float) and date > 0:
        time = _EPOCH + (date / 1e9 if date > 1e11 else date)  # nanoseconds since macOS 10.13
    typed = text.replace("\ufffc", " ").replace("\ufffd", " ")  # where an attachment or an app's bubble was
    return Message(typed, time, f"imessage:{guid}" if guid else None)


def _archived_string(archive: bytes) -> str:
    """Newer systems keep the text only in a NeXT typedstream: after the class name and a `+`, its length and UTF-8."""
    rest = archive.partition(b"NSString")[2].partition(b"\x01+")[2]
    if not rest:
        raise Skip(DAMAGED)
    start = 1 + _LENGTH_BYTES.get(rest[0], 0)
    length = int.from_bytes(rest[1:start], "little") if start > 1 else rest[0]
    if start + length > len(rest):
        raise Skip(DAMAGED)
    return rest[start : start + length].decode(errors="replace")
