"""Android's "SMS Backup & Restore" XML, with MMS.

Each message is cut out and parsed alone. So a damaged one costs only itself, and the parser never sees a
DOCTYPE: entities that the file declares can neither expand nor fetch.
"""

import html
import re
from collections.abc import Iterator
from contextlib import suppress
from xml.etree import ElementTree

from swiftish.archives.decoding import decode
from swiftish.archives.message import DAMAGED, DRAFTS, NO_WORDS, Entry, Mark, Message, Skip, Unreadable
from swiftish.archives.part import Part

_ROOT = re.compile(r"<(?:smses|allsms)[\s>/]|<!DOCTYPE\s+smses", re.IGNORECASE)
_START = re.compile(rb"<(?:sms|mms)\s|</(?:smses|allsms)\s*>")
_EMPTY = re.compile(rb"<smses[^<>]*/>")
_BOX = re.compile(
    rb"""<sms(?:\s++[\w:-]++\s*+=\s*+(?:"[^"]*+"|'[^']*+'))*?\s+type\s*=\s*["'](\d)|\smsg_box\s*=\s*["'](\d)"""
)
_ATTACHMENT = re.compile(rb'\sdata="[A-Za-z0-9+/=\s]*"')
_REFERENCES = re.compile(r"(?:&#(?:\d{1,7}|x[0-9a-fA-F]{1,6});)+")
_NOT_XML = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_DECLARED = re.compile(rb"""\s*<\?xml[^<>]*\sencoding=["']((?!utf)[\w-]+)""", re.IGNORECASE)
_DATE = re.compile(rb"""date(?<=\sdate)\s*=\s*["'](\d{1,13})["']""")
_ADDRESS = re.compile(rb""" address=["']([^"']*)""")
_BODY = re.compile(rb' body="([^"<\0-\x1f]*+)"')
_ODD_REFERENCE = re.compile(rb"&(?!amp;|lt;|gt;|quot;|apos;|#10;)")
# Google Messages puts hair spaces inside the quotation marks, in every language; an iPhone's English needs no original.
_REACTION = re.compile(
    r"[^\u200a]{0,60}?[“„«\"「”]\s?\u200a.*\u200a\s?[”“»\"」].{0,60}|\u200a.{0,60}[\u200b\u200c].*"
    r"|(?:Liked|Loved|Disliked|Laughed at|Emphasi[sz]ed|Questioned|Reacted [^“\"]{1,20} to|Removed [^“\"]{1,25} from)"
    r" (?:[“\"].*[”\"]|an image|a movie|an attachment)",
    re.DOTALL,
)
_SENT, _DRAFT = (b"2", b"4", b"5", b"6"), b"3"  # on its way and failed count as sent: they were written


def recognises(part: Part) -> bool:
    return part.head.lstrip().startswith("<") and _ROOT.search(part.head) is not None


def entries(part: Part) -> Iterator[Entry | Skip]:
    encoding = _encoding(part)
    records = part.bytewise().records(_START)
    closed = _EMPTY.search(next(records) or b"") is not None
    found = []
    for record in records:
        closed = record is not None and record.startswith(b"</")
        try:
            found += [] if closed else [_read(record or b"", encoding)]
        except Skip as reason:
            yield reason
    if not closed:
        raise Unreadable("is cut short (it has no closing </smses>); copy or export it again")
    # A backup lists all its SMS and then its MMS, and some start with the newest.
    for message, mark, chat in sorted(found, key=lambda each: each[0].time or 0):
        yield Entry(lambda message=message: message, mark, chat=chat)  # type: ignore[misc]


def _encoding(part: Part) -> str:
    if b"\0" in part.magic[:8] or b"\n" not in part.magic:
        return "utf-8"  # as `bytewise` leaves it
    declared = _DECLARED.match(part.magic)
    return declared[1].decode() if declared else "utf-8"  # as XML specifies


def _read(record: bytes, encoding: str) -> tuple[Message, Mark, str]:
    """A record's message, whose it is, and the end of the other person's number."""
    if not (box := _BOX.search(record)):
        raise Skip(DAMAGED)
    if (number := box[1] or box[2]) == _DRAFT:
        raise Skip(DRAFTS)
    date, address = _DATE.search(record), _ADDRESS.search(record)
    time = date and int(date[1]) / (1000 if len(date[1]) > 10 else 1)  # some exporters give MMS times in seconds
    chat = address[1].translate(None, b" ()-")[-7:].decode("latin-1") if address else ""
    if number not in _SENT:
        with suppress(Skip):
            return Message(_text(record, encoding), time), Mark.RECEIVED, chat
        return Message(""), Mark.RECEIVED, chat
    if _REACTION.fullmatch(text := _text(record, encoding)):
        raise Skip(NO_WORDS)
    return Message(text, time), Mark.SENT, chat


def _text(record: bytes, encoding: str) -> str:
    body = _BODY.search(record)
    if body and body[1] != b"null" and record.startswith(b"<sms") and not _ODD_REFERENCE.search(body[1]):
        return html.unescape(decode(body[1], encoding))  # most need no parser
    source = _NOT_XML.sub(" ", _REFERENCES.sub(_characters, decode(_ATTACHMENT.sub(b"", record), encoding)))
    try:
        element = ElementTree.fromstring(f"<record>{source}</record>")[0]
    except ElementTree.ParseError as error:
        raise Skip(DAMAGED) from error
    texts = [
        element.get("body"),
        *(part.get("text") for part in element.iter("part") if part.get("ct") == "text/plain"),
    ]
    return "\n".join(text for text in texts if text and text != "null")


def _characters(references: re.Match[str]) -> str:
    """Character references that XML allows. Emoji come as two halves of UTF-16, which it does not."""
    codes = [int(code[1:], 16) if code[0] == "x" else int(code) for code in re.findall(r"\w+", references[0])]
    halves = "".join(chr(code) for code in codes if code <= 0x10FFFF)
    text = halves.encode("utf-16", "surrogatepass").decode("utf-16", "ignore")
    return "".join(f"&#{ord(char)};" for char in _NOT_XML.sub(" ", text))
