"""Telegram Desktop's JSON export, of one chat or of a whole account."""

import json
import re
from collections.abc import Iterator
from datetime import datetime
from functools import partial
from typing import Any

from swiftish.archives.message import (
    DAMAGED,
    NO_WORDS,
    NOTICES,
    Entry,
    Mark,
    Message,
    Skip,
    Unreadable,
    Unrecognised,
    Writer,
)
from swiftish.archives.part import Part
from swiftish.text.tokens import GAP

_SIGNS = re.compile(
    r'"(?:messages"\s*:\s*\[|(?:personal_information|chats|left_chats)"\s*:\s*\{|about"\s*:.{0,300}Telegram)'
)
_NOT_TYPED = {"code", "pre", "blockquote", "quote", "math", "thinking", "embed_post"}
_IN_BLOCKS = ("title", "text", "caption", "blocks", "items", "rows")  # where a rich message's blocks keep their text
_UNUSED = ("text_entities", "reactions")  # most of an export's bulk

Json = dict[str, Any]


def recognises(part: Part) -> bool:
    likely = part.head.lstrip().startswith("{") or ('"type": "message"' in part.head and part.name.suffix != ".md")
    return likely and _SIGNS.search(part.head) is not None


def entries(part: Part) -> Iterator[Entry | Skip]:
    try:
        export = json.loads(part.text(), object_hook=_trimmed, strict=False)
        lists = [export[key]["list"] for key in ("chats", "left_chats") if key in export]
        chats = [chat for chats in lists for chat in chats] if lists else [export]
        owner = export.get("personal_information", {}).get("user_id")
        messages = [message for chat in chats for message in chat.get("messages", [])]
        if messages and not any(
            isinstance(message, dict) and "type" in message and message.keys() & {"text", "rich_message"}
            for message in messages
        ):
            raise TypeError
    except RecursionError as error:
        raise Unreadable("is JSON nested over 900 deep, the limit; export it again") from error
    except ValueError as error:
        raise Unreadable(f"is cut-short or damaged JSON ({error}); copy or export it again") from error
    except (AttributeError, KeyError, TypeError) as error:
        raise Unrecognised("is JSON, but not a Telegram export") from error
    for number, chat in enumerate(chats):
        me = owner or _owner(chat)
        for message in chat.get("messages", []):
            if not isinstance(message, dict):
                yield Skip(DAMAGED)
            elif message.get("type") != "message":
                yield Skip(NOTICES)
            elif not any(writer := Writer(str(message.get("from") or ""), str(message.get("from_id") or ""))):
                yield Skip(DAMAGED)
            else:
                yield Entry(partial(_message, chat, message), _mark(writer, me), writer, str(number))


def _trimmed(value: Json) -> Json:
    for key in _UNUSED:
        value.pop(key, None)
    return value


def _owner(chat: Json) -> str | None:
    """A chat between two has the other person's id, and Saved Messages the owner's."""
    if chat.get("type") == "saved_messages":
        return str(chat.get("id", ""))
    accounts = {str(message.get("from_id") or "") for message in chat.get("messages", []) if isinstance(message, dict)}
    other = f"user{chat.get('id')}"
    if chat.get("type") != "personal_chat" or other not in accounts or len(rest := accounts - {"", other}) > 1:
        return None
    return rest.pop().removeprefix("user") if rest else "someone who has not written"


def _mark(writer: Writer, owner: object) -> Mark:
    if not owner or not writer.address:
        return Mark.NONE
    return Mark.OWNER if writer.address.removeprefix("user") == str(owner) else Mark.RECEIVED


def _message(chat: Json, message: Json) -> Message:
    if "forwarded_from" in message or "via_bot" in message:
        raise Skip(NO_WORDS)
    try:
        text = "\n".join(_lines(message["rich_message"])) if message.get("rich_message") else _typed(message["text"])
        if "date_unixtime" in message:
            time: float | None = float(int(message["date_unixtime"]))
        else:
            time = datetime.fromisoformat(message["date"]).timestamp() if "date" in message else None
    except (KeyError, TypeError, ValueError, OverflowError, RecursionError) as error:
        raise Skip(DAMAGED) from error
    identity, parent = (
        f"telegram:{chat['id']}:{message[key]}" if "id" in chat and key in message else None
        for key in ("id", "reply_to_message_id")
    )
    text = text.encode(errors="ignore").decode()  # JSON can hold half a character
    return Message(text, time, identity, cut_lines=text.count(GAP), parent=parent)


def _typed(piece: Any) -> str:
    """Text comes as a string, a list of pieces, or a span with a type and text of its own."""
    if isinstance(piece, str):
        return piece
    if isinstance(piece, list):
        return "".join(map(_typed, piece))
    if piece["type"] in _NOT_TYPED:
        return GAP
    return (" " if piece["type"] == "link" else "") + _typed(piece.get("text", ""))


def _lines(block: Any) -> Iterator[str]:
    """Of a rich message, or of one of its blocks. A table's row is one line."""
    if isinstance(block, list):
        for each in block:
            yield from _lines(each)
    elif not isinstance(block, dict):
        raise TypeError
    elif block.get("type") in _NOT_TYPED:
        yield GAP
    elif "cells" in block:
        yield " ".join(_lines(block["cells"]))
    else:
        for key in _IN_BLOCKS:
            if key in block:
                yield from [_typed(block[key])] if key in ("title", "text") else _lines(block[key])
