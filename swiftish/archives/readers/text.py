"""Plain text and Markdown, and the files that only look like them."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import batched, chain, islice

from swiftish.archives.message import NOT_TYPED, Message, Unrecognised, count_written
from swiftish.archives.part import Part
from swiftish.archives.prose import SAMPLE, is_markdown, plain_paragraphs
from swiftish.archives.readers.pasted import is_pasted_chat, is_timetable, without_chat_lines
from swiftish.archives.readers.replies import (
    LONGEST_PASTED,
    without_mail_in_body,
    without_pasted_mail,
    without_reported,
)
from swiftish.archives.wrapping import BULLET

_LONGEST_REPLY = 200  # lines
_SECTION, _MARGIN = 5000, 5  # lines: the fewest in one, and how far a header reaches above its address
_MAY_BE_PASTED = re.compile(r"@|:\d\d|[:：]\s*$", re.MULTILINE)
_BULLETS = "-*+•0123456789"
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
# A meeting's chat or transcript, as Zoom saves it: to the second, and what was said is after a tab or on the next line.
_MEETING_LINE = re.compile(
    rf"^(?:[\d./-]{{8,10}} )?{_CLOCK}:\d\d"
    r"(?:[ \t].{2,150}[:：] *\n[ \t]+\S|\t.{2,150}?[:：]\s| .{2,150}? : |[.,]\d{3} --> )",
    re.MULTILINE,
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
    meeting = len(_MEETING_LINE.findall(head)) > 0.05 * len(lines)
    is_log = stamped > max(1, 0.3 * len(lines)) and not is_timetable(lines)
    if dialogue or meeting or is_log or is_pasted_chat(lines):
        raise Unrecognised("is a chat in a format that Swiftish cannot read; put your own lines in a text file")
    if len(_MAIL_HEADERS.findall(head)) > 1 and head.count("\n") > _LONGEST_REPLY:
        raise Unrecognised("holds mail in a format that Swiftish cannot read; export it as mbox")


def messages(part: Part, cut_lines: Counter[str]) -> Iterator[Message]:
    lines = part.lines()
    first, size = list[str](), 0
    while size <= SAMPLE and (more := list(islice(lines, _LONGEST_REPLY))):
        first += more
        size += sum(map(len, more)) + len(more) - 1
    start = "\n".join(first)  # all of a short text
    has_markup = is_markdown(start, part.name.name)
    kept: Iterable[str]
    if has_markup or len(start) >= 200 * _LONGEST_REPLY or len(first) > _LONGEST_REPLY + 1:
        kept = chain.from_iterable(_without_pasted(section, cut_lines) for section in _sections(chain(first, lines)))
    else:  # it may be a mail's body
        kept = without_chat_lines(without_mail_in_body(start).split("\n"))
        cut_lines[NOT_TYPED] += count_written(first) - count_written(kept)
    if has_markup:
        from swiftish.archives.markdown import markdown_paragraphs

        return _with_labels(markdown_paragraphs("\n".join(kept), cut_lines))
    return _with_labels(_under_leads(plain_paragraphs(kept, cut_lines)))


def _sections(lines: Iterable[str]) -> Iterator[list[str]]:
    """A long text, cut where no address, time or lead-in is near, so that no pasted mail or chat is cut in two."""
    section: list[str] = []
    for some in batched(lines, LONGEST_PASTED + _MARGIN, strict=False):
        if len(section) > _SECTION and not _MAY_BE_PASTED.search("\n".join(some)):
            yield [*section, *some[:LONGEST_PASTED]]
            section = list(some[LONGEST_PASTED:])
        else:
            section += some
    yield section


def _without_pasted(lines: list[str], cut_lines: Counter[str]) -> list[str]:
    kept = without_chat_lines(without_reported(without_pasted_mail(lines)))
    if kept != lines:
        cut_lines[NOT_TYPED] += count_written([line for line, left in zip(lines, kept, strict=True) if not left])
    return kept


def _under_leads(lines: Iterable[str]) -> Iterator[tuple[str, str]]:
    """Each line and, for a list's item, a bare value or a table's row, the line that leads into them."""
    lead, before, was_listed = "", "", False
    for line in lines:
        is_listed = "\t" in line or "|" in line or (line[0] in _BULLETS and BULLET.match(line) is not None)
        if is_listed and not was_listed:  # a table's first row is its header
            yield line, before
            lead = f"{before}\n{line}"
        elif is_listed or " " not in line:
            yield line, lead
            lead = line if line[-1] == ":" or not lead else lead
        else:
            yield line, ""
            lead = line
        before, was_listed = line, is_listed


def _with_labels(lines: Iterable[tuple[str, str]]) -> Iterator[Message]:
    """A line that ends in a colon stays with the next, or what follows `Password:` would not be masked."""
    labels = []
    for line, lead in lines:
        if line[-1:] == ":" and not line.endswith("(:"):  # which is a smile
            labels.append(line)
        elif labels:
            yield Message(" ".join([*labels, line]), answers=lead)
            labels.clear()
        else:
            yield Message(line, None, None, None, lead)
    if labels:
        yield Message(" ".join(labels))
