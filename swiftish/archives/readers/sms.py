"""Android's "SMS Backup & Restore" XML, with MMS.

Each message is cut out and parsed alone. So a damaged one costs only itself, and the parser never sees a
DOCTYPE: entities that the file declares can neither expand nor fetch.
"""

import re
from collections.abc import Iterator
from functools import partial
from xml.etree import ElementTree

from swiftish.archives.message import DAMAGED, DRAFTS, NO_WORDS, Entry, Mark, Message, Skip, Unreadable
from swiftish.archives.part import Part

_ROOT = re.compile(r"<(?:smses|allsms)[\s>/]|<!DOCTYPE\s+smses", re.IGNORECASE)
_START = re.compile(rb"<(?:sms|mms)\s|</(?:smses|allsms)\s*>")
_EMPTY = re.compile(rb"<smses[^<>]*/>")
_BOX = re.compile(rb"""<sms(?:\s+[\w:-]+\s*=\s*(?:"[^"]*"|'[^']*'))*?\s+type\s*=\s*["'](\d)|\smsg_box\s*=\s*["'](\d)""")
_ATTACHMENT = re.compile(rb'\sdata="[A-Za-z0-9+/=\s]*"')
_REFERENCES = re.compile(r"(?:&#(?:\d{1,7}|x[0-9a-fA-F]{1,6});)+")
_NOT_XML = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_REACTION = re.compile(r"(?:Liked|Loved|Disliked|Laughed at|Emphasized|Questioned|Reacted \S+ to) [“\"].*[”\"]", re.S)
_SENT, _DRAFT = (b"2", b"4", b"5", b"6"), b"3"  # on its way and failed count as sent: they were written


def recognises(part: Part) -> bool:
    return part.head.lstrip().startswith("<") and _ROOT.search(part.head) is not None


def entries(part: Part) -> Iterator[Entry | Skip]:
    part = part.bytewise()
    encoding = "utf-8" if part.magic.isascii() else part.encoding
    records = part.records(_START)
    closed = _EMPTY.search(next(records) or b"") is not None
    for record in records:
        closed = record is not None and record.startswith(b"</")
        if closed:
            continue
        if not record or not (box := _BOX.search(record)):
            yield Skip(DAMAGED)
        elif (number := box[1] or box[2]) == _DRAFT:
            yield Skip(DRAFTS)
        else:
            yield Entry(partial(_message, record, encoding), Mark.SENT if number in _SENT else Mark.RECEIVED)
    if not closed:
        raise Unreadable("is cut short (it has no closing </smses>); copy or export it again")


def _message(record: bytes, encoding: str) -> Message:
    source = _NOT_XML.sub(" ", _REFERENCES.sub(_characters, _ATTACHMENT.sub(b"", record).decode(encoding, "replace")))
    try:
        element = ElementTree.fromstring(f"<record>{source}</record>")[0]
    except ElementTree.ParseError as error:
        raise Skip(DAMAGED) from error
    texts = [
        element.get("body"),
        *(part.get("text") for part in element.iter("part") if part.get("ct") == "text/plain"),
    ]
    text = "\n".join(text for text in texts if text and text != "null")
    if _REACTION.fullmatch(text):
        raise Skip(NO_WORDS)
    date = element.get("date", "")
    if not date.isdecimal() or len(date) > 13:
        return Message(text)
    return Message(text, int(date) / (1000 if len(date) > 10 else 1))  # some exporters give MMS times in seconds


def _characters(references: re.Match[str]) -> str:
    """Character references that XML allows. Emoji come as two halves of UTF-16, which it does not."""
    codes = [int(code[1:], 16) if code[0] == "x" else int(code) for code in re.findall(r"\w+", references[0])]
    halves = "".join(chr(code) for code in codes if code <= 0x10FFFF)
    text = halves.encode("utf-16", "surrogatepass").decode("utf-16", "ignore")
    return "".join(f"&#{ord(char)};" for char in _NOT_XML.sub(" ", text))
