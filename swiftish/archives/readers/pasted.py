"""Recognises a chat that was copied out of an app, by the name and the time that stand with each message."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

_SOON = 15  # minutes, within which the next entry is an answer
_LONGEST = 80  # characters in a line that heads a message
_CALENDAR = (
    r"(?:today|yesterday|(?:mon|tues|wednes|thurs|fri|satur|sun)day|mon|tue|wed|thu|fri|sat|sun"
    r"|morning|afternoon|evening|night|heute|gestern|hier|aujourd'hui|hoy|ayer)\b"
)
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
_WHEN = re.compile(
    rf"\[?(?P<day>(?:(?:{_CALENDAR}|{_MONTH}(?= \d)|\d[\d./-]*(?: {_MONTH})?|at|um|à|a las),?\s+){{0,6}})"
    r"(?P<hour>\d\d?):(?P<minute>\d\d)(?::\d\d)?(?:\s?[ap]\.?m\.?)?\]?(?: \(Read by .*\))?",
    re.IGNORECASE,
)
_NAME = re.compile(rf"(?!{_CALENDAR})[\w+@][\w.'’#@-]*(?: [\w.'’-]+){{0,2}}", re.IGNORECASE)
_BETWEEN = " \t\xa0,—–-"

_CLOCK = r"\d\d?[:.]\d\d(?::\d\d)?"
_DAY = r"\d{1,4}[./-] ?\d\d?[./-] ?\d{1,4}"
_SENDER = r"[^\s\d:\[\]][^:\[\]\n]{0,40}"
_BRACKETS = rf"\[(?=[^\[\]\n]{{0,24}}{_CLOCK})[^\[\]\n]{{4,40}}\]"
_WIDE_SPACE = re.compile("[\xa0\u202f]")
_HAS_CLOCK = re.compile(r"\d[:.]\d\d")
# [05/03, 21:14] Sam:
_STAMPED = re.compile(rf"\u200e?{_BRACKETS} (?:{_SENDER}:(?:\s|$)|<[^<>\s]{{1,30}}> )", re.MULTILINE)
_STAMPED_LINE = re.compile(rf"\n(?={_STAMPED.pattern}).*", re.MULTILINE)
_PASTED = re.compile(
    rf"(?:{_STAMPED.pattern}"
    rf"|^{_DAY},? [^:\n]{{0,6}}?{_CLOCK}[^:\n]{{0,8}}? [-–] {_SENDER}: "  # 05/03/2024, 21:14 - Sam:
    rf"|^{_CLOCK} <[^<>\s]{{1,30}}> "
    rf"|^{_SENDER}[, ] {_BRACKETS}:?$"  # Telegram and Slack
    rf"|^\d\d:\d\d:\d\d\s.{{2,100}}(?:\s:\s|:(?=\n?\t))"  # Zoom
    rf"|^{_SENDER} — (?:{_DAY},?|\w+ \w+) {_CLOCK}(?:\s[AP]M)?$"  # Discord
    rf"|^{_SENDER} \({_DAY},? {_CLOCK}(?:\s[AP]M)?\):"
    r").*(?:\n.+)*",  # nothing shows where a pasted message ends, so it runs to the next blank line
    re.MULTILINE,
)


def without_pasted_chat(text: str) -> str:
    r"""A message without the lines of a chat that were pasted into it.

    >>> without_pasted_chat("look\n[05/03, 21:14] Sam: the ferry\nis late\n\nwhat now?")
    'look\n\n\nwhat now?'
    """
    if not _HAS_CLOCK.search(text) or not (pasted := list(_PASTED.finditer(_WIDE_SPACE.sub(" ", text)))):
        return text
    return text[: pasted[0].start()] + text[pasted[-1].end() :]


def without_stamped_lines(note: str) -> tuple[str, int]:
    """A note without the lines of a chat, and their number. Notes keep times too, so one such line is no chat."""
    if "] " not in note:
        return note, 0
    rest, count = _STAMPED_LINE.subn("\n", f"\n{note}")
    return (rest[1:], count) if count > 1 else (note, 0)


class _Turn(NamedTuple):
    name: str
    day: str
    minute: int
    is_from_an_app: bool  # laid out as Discord, Slack or an export of Messages does it, and no diary would


def is_pasted_chat(lines: list[str]) -> bool:
    """Diaries and agendas have titles and times too, but theirs do not come back and answer each other."""
    turns = list(_turns([line.strip() for line in lines]))
    names = {turn.name for turn in turns}
    if not 1 < len(names) < 0.7 * len(turns) or len(turns) < 0.05 * len(lines):
        return False
    answers = sum(
        one.name != other.name and one.day == other.day and 0 <= other.minute - one.minute <= _SOON
        for one, other in pairwise(turns)
    )
    return answers >= 0.15 * len(turns) or sum(turn.is_from_an_app for turn in turns) >= 0.3 * len(turns)


def _turns(lines: list[str]) -> Iterator[_Turn]:
    for above, line, below in zip(["", *lines], lines, lines[1:], strict=False):
        if len(line) > _LONGEST or not (when := _WHEN.search(line)):
            continue
        before, after = line[: when.start()], line[when.end() :]
        if before and after:
            continue
        # A time alone on its line: Messages puts a date with it and the name below, Slack the name above.
        name = (before + after).strip(_BETWEEN) or (below if when["day"] else above)
        if _NAME.fullmatch(name) and (before or after or not _WHEN.search(below)):
            is_from_an_app = name == "Me" or before == f"{name}  " or bool(before.endswith(" — ") and when["day"])
            yield _Turn(name, when["day"], 60 * int(when["hour"]) + int(when["minute"]), is_from_an_app)
