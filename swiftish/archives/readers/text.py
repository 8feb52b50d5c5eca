"""Plain text and Markdown, and the files that only look like them."""

import re
from collections.abc import Iterable, Iterator

from swiftish.archives.message import Message, Unrecognised
from swiftish.archives.part import Part
from swiftish.archives.prose import is_markdown, paragraphs
from swiftish.archives.readers.pasted import is_pasted_chat
from swiftish.archives.readers.replies import is_reply, without_quotes
from swiftish.archives.wrapping import unwrap

_LONGEST_REPLY = 200  # lines
_COLUMN = r'"?\w[\w ]{0,30}+"?'
_OTHER_FORMATS = {
    r"%PDF-|\{\\rtf|%!PS": "is a formatted document; save it as plain text",
    r"(?i:<!doctype html|<html|<head|<body)": "is a web page; for a chat, export it as JSON or text",
    r"<\?xml|<!DOCTYPE|<([\w:]+)[^<>]*>\s*<[\w!]": "is XML, but not an SMS Backup & Restore file",
    r'\{\s*"[^"\n]*"\s*:|\[\s*(?:\{\s*"|\[\s*\[|"[^"\n]*"\s*,)': "is JSON, but not a Telegram or Swiftish export",
    r"BEGIN:V|-----BEGIN |#!/": "is not prose",
    rf"(?i)(?=.*\b(?:sender|from|author|direction|address)\"?(?:[,;\t]|\n))(?:{_COLUMN}[,;\t]){{2,}}{_COLUMN}\n": (
        "is a table of messages, which Swiftish cannot read; put your own lines in a text file"
    ),
}
_CLOCK = r"\d\d?:\d\d"
_CHAT_LINE = re.compile(
    rf"[^\n]{{0,30}}?{_CLOCK}[^\n]{{0,16}}?"  # a time, then a name
    rf"(?:<[^<>\n]{{1,30}}> |[\]\t,)-] ?[^\W\d][^:\n]{{0,30}}(?:: |\t))"
    rf"|[^\W\d][^:\n]{{0,30}} [(\[][^\n]{{0,24}}{_CLOCK}[^\n]{{0,8}}[)\]]:"  # or the other way round
    r"|<[@+ ]?[\w|-]{2,30}> "
)
_SPEAKER = re.compile(r"([A-Z][\w.]+(?: [A-Z][\w.]*){0,2}): \S")
_MAIL_HEADERS = re.compile(r"^From: .*@.*\n(?:[\w-]+: .*\n){2}", re.MULTILINE)


def check(part: Part) -> None:
    """Raise unless this is one person's prose."""
    head = part.head
    if part.is_binary:
        raise Unrecognised("is a binary file, not an archive that Swiftish can read")
    if not head.strip():
        raise Unrecognised("has no text in it")
    for start, cause in _OTHER_FORMATS.items():
        if re.match(start, head.lstrip()) and not (head.lstrip()[0] == "<" and part.name.suffix == ".md"):
            raise Unrecognised(cause)
    lines = [line for line in head.split("\n") if line.strip()]
    stamped = sum(_CHAT_LINE.match(line) is not None for line in lines)
    speakers = [said[1] for line in lines if (said := _SPEAKER.match(line))]
    dialogue = len(speakers) > 0.8 * len(lines) and 1 < len(set(speakers)) < len(speakers) * 0.7
    if dialogue or (stamped > 1 and stamped > 0.3 * len(lines)) or is_pasted_chat(lines):
        raise Unrecognised("is a chat in a format that Swiftish cannot read; put your own lines in a text file")
    if len(_MAIL_HEADERS.findall(head)) > 1 and head.count("\n") > _LONGEST_REPLY:
        raise Unrecognised("holds mail in a format that Swiftish cannot read; export it as mbox")


def messages(part: Part) -> Iterator[Message]:
    text, name = part.text(), part.name.name
    short = len(text) < 200 * _LONGEST_REPLY and text.count("\n") <= _LONGEST_REPLY
    if short and not is_markdown(text, name) and is_reply(text):
        text = unwrap(without_quotes(text))
    return map(Message, _with_labels(paragraphs(text, name)))


def _with_labels(lines: Iterable[str]) -> Iterator[str]:
    """A line that ends in a colon stays with the next, or what follows `Password:` would not be masked."""
    labels = []
    for line in lines:
        if line[-1:] == ":" and not line.endswith("(:"):  # which is a smile
            labels.append(line)
        elif labels:
            yield " ".join([*labels, line])
            labels.clear()
        else:
            yield line
    if labels:
        yield " ".join(labels)
