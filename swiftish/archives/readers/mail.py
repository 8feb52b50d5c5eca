"""Mail: an mbox, or one message as in an .eml file or a Maildir. Whose it is, is decided on its headers alone."""

import binascii
import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC
from email.errors import HeaderParseError
from email.header import decode_header, make_header
from email.utils import parseaddr, parsedate_to_datetime
from functools import lru_cache, partial

from swiftish.archives.message import DAMAGED, DRAFTS, Entry, Mark, Message, Skip, Unreadable, Writer
from swiftish.archives.part import Part
from swiftish.archives.readers.attribution import Envelope
from swiftish.archives.readers.mime import own_words

_FIELD = r"[A-Za-z][!-9;-~]{0,70}:"
_DATE = r"\w{3},? +(?:\w{3} +\d\d?|\d\d? \w{3} \d{4}) \d\d?:\d\d"
# A body's line may start with "From " too, so a separator needs its date, or one word and then a header.
_AFTER_FROM = rf"(?:.{{0,300}} {_DATE}.{{0,30}}|\S{{0,300}} *\r?(?=\n{_FIELD}))\n"
_NEXT_MESSAGE = re.compile(rf"\nFrom (?={_AFTER_FROM})".encode())
_TO_SENDER = rf"(?:{_FIELD}.*\n|[ \t].*\n)*?(?i:from|received|return-path|message-id|subject):"
_MBOX = re.compile(rf"\A(?:.*\n){{0,8}}?From .*\n(?:>?From .*\n)?{_TO_SENDER}")
_HEADER_BLOCK = re.compile(rf"^(?:{_FIELD}.*\n(?:[ \t].*\n)*)+", re.MULTILINE)
_ENVELOPE = {"message-id", "mime-version", "received", "return-path", "delivered-to", "dkim-signature"}
_FIRST_FIELD = re.compile(rf"^{_FIELD}".encode(), re.MULTILINE)
_BLANK_LINE = re.compile(rb"\n\r?\n")
_WANTED = re.compile(
    rb"\n(?=[acdfimrstx])(from|date|message-id|content-type|x-gmail-labels|x-folder|auto-submitted|delivered-to|x-original-to"
    rb"|to|subject|in-reply-to|x-autoreply|x-autorespond|received(?=: from)):(.*+(?:\n[ \t].*+)*+)",
    re.IGNORECASE,
)
_BOUNDARY = re.compile(rb'boundary="?([^";\r\n]+)', re.IGNORECASE)
_BASE64 = re.compile(rb"\n(?:[A-Za-z0-9+/]{60,}+\r?\n)+[A-Za-z0-9+/=]*")
_GLANCE = 3000  # bytes
_SENT = re.compile(
    r"sent(?:[ _-]?(?:mail|items|messages))?(?:[ _-]?[\d-]+)?|gesendet(?:e (?:objekte|elemente|nachrichten))?"
    r"|(?:messages |éléments )?envoyés?|(?:elementos |itens )?enviad[oa]s?|(?:posta )?inviat[aio]|verzonden(?: items)?"
    r"|skicka[td]e?|sendte?|lähetetyt|wysłane|odeslané|отправленные|gönderilenler|送信済み|已发送|보낸편지함"
)
_INBOX = re.compile(  # in the same languages, for mail that has lost the traces of its delivery
    r"inbox|posteingang|boîte de réception|recibidos|bandeja de entrada|caixa de entrada|posta in arrivo|postvak in"
    r"|inkorg(?:en)?|in[dn]b(?:akke|oks)|postilaatikko|saapuneet|odebrane|doručená pošta|входящие|gelen kutusu"
    r"|受信トレイ|收件箱|받은편지함"
)
_UNSENT = re.compile(r"drafts?|spam|junk(?: e-?mail)?|entw[üu]rfe?|brouillons?|borrador(?:es)?|bozze|concepten")


def recognises(part: Part) -> bool:
    if _MBOX.match(part.head):
        return True
    block = _HEADER_BLOCK.search(part.head + "\n")
    if not block:
        return False
    fields = {line.partition(":")[0].lower() for line in block[0].split("\n")}
    if above := part.head[: block.start()].strip():  # a title, or the byte count of Apple Mail's .emlx
        return above.count("\n") < 4 and "from" in fields and bool(fields & _ENVELOPE)
    # A note may open with "From: Gran" and "Subject: jam", or "Received: a parcel". Programs add an address or a time.
    if not ("mime-version" in fields or re.search(r"@|\d:\d\d", block[0])):
        return False
    if len(fields - {""}) > 1 and fields & _ENVELOPE:
        return True
    has_sender = "from" in fields and ("@" in block[0] or "subject" in fields)
    return has_sender and bool(fields & {"to", "subject", "date", "sent"})


def entries(part: Part) -> Iterator[Entry | Skip]:
    folders = _folders(part)
    if not _MBOX.match(part.head):
        yield _entry(_single(part), folders, last=True)
        return
    records = part.bytewise().records(_NEXT_MESSAGE)
    held = next(records)
    if held is not None and not re.search(rb"(?m)^(?:\xef\xbb\xbf)?From ", held):
        held = next(records, b"")  # blank lines or a title came first
    for record in records:
        yield _entry(held, folders, last=False)
        held = record
    yield _entry(held, folders, last=True)


def _single(part: Part) -> bytes:
    data = part.bytewise().whole().removeprefix(b"\xef\xbb\xbf")
    if count := re.match(rb"(\d{1,10}) *\n", data):  # .emlx, which ends in a property list
        return data[count.end() : count.end() + int(count[1])]
    return data


def _folders(part: Part) -> set[str]:
    """The mail folders that this file is, or is in: `Sent.mbox`, `.INBOX.Sent/cur/…`, `[Gmail]/Sent Mail`."""
    names = part.name.parts if _MBOX.match(part.head) else part.name.parent.parts
    folders = {piece for name in names for piece in name.lower().split(".")}
    flags = part.name.name.partition(":2,")[2]
    return folders | {"draft"} if "D" in flags else folders


def _entry(raw: bytes | None, folders: set[str], last: bool) -> Entry | Skip:
    if raw is None:
        return Skip("too large")
    first = _FIRST_FIELD.search(raw, 0, 4096)
    start = first.start() if first else 0
    blank = _BLANK_LINE.search(raw, start)
    block = b"\n" + raw[start : blank.start() if blank else None]
    headers = {name.lower(): value.strip() for name, value in reversed(_WANTED.findall(block))}
    if last and (not blank or _unclosed(raw, headers)) and first:
        raise Unreadable("is cut short, in the middle of a message; copy or export it again")
    writer = _writer(headers.get(b"from", b""))
    if not blank or not any(writer):
        return Skip(DAMAGED)
    labels = _labels(headers.get(b"x-gmail-labels") or headers.get(b"x-folder", b"").rpartition(b"\\")[2])
    mark = _mark(labels or frozenset(folders))
    is_automatic = headers.get(b"auto-submitted", b"no").lower() != b"no"
    if mark is None or is_automatic or b"x-autoreply" in headers or b"x-autorespond" in headers:
        return Skip(DRAFTS)
    glance = partial(_glance, raw, blank.end(), headers)
    return Entry(partial(_message, raw, start, headers), _traced(mark, labels, headers), writer, glance=glance)


def _traced(mark: Mark, labels: frozenset[str], headers: dict[bytes, bytes]) -> Mark:
    """What the traces of delivery make of a mark. Unlike the names of labels, they are alike in every language."""
    delivered = b"delivered-to" in headers or b"x-original-to" in headers
    if delivered and not labels:  # people file replies in their Sent folder too
        return Mark.RECEIVED
    if mark is Mark.SENT and (delivered or any(map(_INBOX.fullmatch, labels))):
        return Mark.SENT_AND_RECEIVED  # a note to oneself, or a reply with its thread's labels
    if mark is not Mark.NONE:
        return mark
    if delivered or b"received" in headers:
        return Mark.RECEIVED
    return Mark.POSTED if b"x-gmail-labels" in headers else mark


def _unclosed(raw: bytes, headers: dict[bytes, bytes]) -> bool:
    boundary = _BOUNDARY.search(headers.get(b"content-type", b""))
    return boundary is not None and b"--" + boundary[1] in raw and b"--" + boundary[1] + b"--" not in raw


@lru_cache(maxsize=1024)
def _mark(folders: frozenset[str]) -> Mark | None:
    """None for mail that nobody sent on purpose."""
    if any(map(_UNSENT.fullmatch, folders)):
        return None
    if any(map(_SENT.fullmatch, folders)):
        return Mark.SENT
    return Mark.RECEIVED if any(map(_INBOX.fullmatch, folders)) else Mark.NONE


@lru_cache(maxsize=1024)
def _labels(header: bytes) -> frozenset[str]:
    return frozenset(
        filter(None, (label.strip(" '\"\\") for label in _words(header.decode(errors="replace")).lower().split(",")))
    )


@lru_cache(maxsize=4096)
def _writer(header: bytes) -> Writer:
    text = re.sub(
        r"^(\S+) at (\S+)", r"\1@\2", " ".join(header[:1000].decode(errors="replace").split())
    )  # list archives hide the @
    with suppress(RecursionError):
        name, address = parseaddr(text)
        if "@" in address:
            return Writer(_words(name), address.lower())
    name, _, address = text.rstrip(">").partition("<")  # such as Doe, Jo <jo@example.org>
    return Writer(_words(name).strip('" '), address.lower())


def _words(header: str) -> str:
    if "=?" in header:
        with suppress(HeaderParseError, LookupError, ValueError):
            header = str(make_header(decode_header(header)))
    return " ".join(header.split())


def _message(raw: bytes, start: int, headers: dict[bytes, bytes]) -> Message:
    subject, sender, recipients = (
        _words(headers.get(name, b"")[:1000].decode(errors="replace")) for name in (b"subject", b"from", b"to")
    )
    envelope = Envelope.of(subject, f"{sender} {recipients}", b"in-reply-to" in headers)
    message = own_words(raw[start:].replace(b"\n>From ", b"\nFrom "), envelope)
    parent = _identity(headers.get(b"in-reply-to", b"").partition(b">")[0])
    return message._replace(time=_time(headers), id=_identity(headers.get(b"message-id", b"")), parent=parent)


def _identity(header: bytes) -> str | None:
    identity = header.decode("latin-1").strip("<> \t\r\n")
    return f"mail:{identity}" if identity else None


def _glance(raw: bytes, body: int, headers: dict[bytes, bytes]) -> Message:
    """How the text starts, a paragraph a line, with no parsing of MIME."""
    start = raw[body - 1 : body + _GLANCE]
    if encoded := _BASE64.search(start, 0, 500):
        with suppress(binascii.Error):
            start = binascii.a2b_base64(b"".join(encoded[0].split()[:30]))
    paragraphs = binascii.a2b_qp(start).replace(b"\r", b"").replace(b"\n\n", b"\r").replace(b"\n", b" ")
    text = paragraphs.replace(b"\r", b"\n").decode(errors="replace")
    return Message(text, _time(headers), _identity(headers.get(b"message-id", b"")))


def _time(headers: dict[bytes, bytes]) -> float | None:
    with suppress(ValueError, OverflowError):
        date = parsedate_to_datetime(headers.get(b"date", b"").decode("latin-1"))
        return date.replace(tzinfo=date.tzinfo or UTC).timestamp()
    return None
