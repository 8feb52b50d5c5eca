"""Recognises a chat that was copied out of an app, by the name and the time that stand with each message.

Some stamps are only ever written by an app. Others, such as "9:15 Kim:", are in agendas and timetables too, and show
a chat only where they follow each other within minutes, at odd times.
"""

import re
from collections.abc import Iterator
from itertools import pairwise, takewhile
from typing import NamedTuple

from swiftish.archives.readers.names import is_name

_SOON = 15  # minutes, within which the next entry is an answer
_LONGEST = 80  # characters in a line that heads a message
_APART = 10  # lines, at most, between the entries of an itinerary
_LONGEST_SAID = 5  # lines below such a heading, where no blank line ends them

_WIDE_SPACE = re.compile("[\xa0\u202f]")
_HAS_CLOCK = re.compile(r"\d[:.h]\d\d")
_CLOCK = r"\d\d?[:.h]\d\d(?::\d\d)?"
_HALF = r"(?:\s?[AaPp]\.? ?[Mm]\.?)?"
_DAY = (
    r"(?:\d{1,4}[./-] ?\d\d?[./-] ?\d{1,4}"
    r"|\w{3,9}\.? \d\d?, \d{4}|\d\d?\.? \w{3,9}\.? \d{4}|\d{4}\w ?\d\d?\w ?\d\d?\w)"
)
_SENDER = r"[^\s\d:：\[\]][^:：\[\]\n]{0,40}"
_SHORT_NAME = r"(?:[^\s\d:：]++ ?){1,3}+"
_COLON = r"(?::(?:\s|$)|：)"
_BRACKETS = rf"\[(?=[^\[\]\n]{{0,24}}{_CLOCK})[^\[\]\n]{{4,40}}\]"
_NICK = r"<[^<>\s]{1,30}> "
_FOUR_NUMBERS = r"(?=\[(?:[^\d\[\]\n]{0,9}\d++){4})"  # so a date as well as a time
_DATED = (
    rf"\u200e?{_FOUR_NUMBERS}{_BRACKETS} (?:(?:{_SENDER}|\d[\d -]{{6,20}}){_COLON}|{_NICK})"  # [05/03, 21:14] Sam:
    rf"|^{_DAY},? [^:\n]{{0,6}}?{_CLOCK}"  # 05/03/2024, 21:14 - Sam:
    rf"(?:[^:\n]{{0,8}}? [-–] {_SENDER}: |{_HALF},? {_SHORT_NAME}{_COLON})"
    rf"|^{_SENDER} \({_DAY},? {_CLOCK}{_HALF}\):"
    rf"|^{_SENDER}, {_FOUR_NUMBERS}{_BRACKETS}:?$"  # Telegram
)
_PASTED = re.compile(
    rf"(?:{_DATED}"
    rf"|\u200e?{_BRACKETS} (?:{_SENDER}{_COLON}|{_NICK})"
    rf"|^\(\d\d?:\d\d:\d\d{_HALF}\) {_SHORT_NAME}{_COLON}"  # Pidgin
    rf"|^{_CLOCK} {_NICK}|^{_NICK}.*\n{_NICK}"  # IRC
    rf"|^{_SENDER} {_BRACKETS}:?$"  # Slack
    rf"|^\[{_SENDER}\] {_BRACKETS} "  # KakaoTalk
    rf"|^\d\d:\d\d:\d\d\s.{{2,100}}(?:\s:\s|:(?=\n?\t))"  # Zoom
    rf"|^{_SENDER} — (?:{_DAY},? |\w+ \w+ (?!\d\d?:[03]0)){_CLOCK}{_HALF}$"  # Discord, but not "Tea — Friday at 4:30"
    r").*(?:\n.+)*",  # nothing shows where a pasted message ends, so it runs to the next blank line
    re.MULTILINE,
)
_DATED_LINE = re.compile(_DATED)

_CALENDAR = (
    r"(?:today|yesterday|(?:mon|tues|wednes|thurs|fri|satur|sun)day|mon|tue|wed|thu|fri|sat|sun"
    r"|morning|afternoon|evening|night|heute|gestern|hier|aujourd'hui|hoy|ayer)\b"
)
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
_MINUTE = re.compile(r":(?<=\d:)\d\d")
_WHEN = re.compile(
    rf"[\[(]?(?P<day>(?:(?:{_CALENDAR}|{_MONTH}(?= \d)|\d[\d./-]*(?: {_MONTH})?|at|um|à|a las),?\s+){{0,6}})"
    r"(?P<hour>\d\d?):(?P<minute>\d\d)(?::\d\d)?(?:\s?[ap]\.?m\.?)?[\])]?(?: \(Read by .*\))?",
    re.IGNORECASE,
)
_NAME = re.compile(rf"(?!{_CALENDAR})[\w+@][\w.'’#@-]*(?: [\w.'’-]+){{0,2}}", re.IGNORECASE)
_SAYS = re.compile(
    r"[\s,–-]*<?([^:：\t<>]*?)(?: ?[:：]\s|>\s|\t)"
)  # the name, if any, between a time and what was said
_STAMP = re.compile(r"(?:[^\d(\[]{1,40}[(\[]|\W*)\d\d?:\d\d(?P<seconds>:\d\d)?")  # first, or in brackets: not John 3:16
_BETWEEN = " \t\xa0,—–-"


class _Turn(NamedTuple):
    """Something that may be a message: a name with a time."""

    name: str
    day: str
    minute: int  # of the day
    lines: range
    is_from_an_app: bool = False  # laid out as Discord, Slack or an export of Messages does it, and no diary would

    def is_soon_after(self, other: _Turn) -> bool:
        return self.day == other.day and 0 <= self.minute - other.minute <= _SOON

    @property
    def is_round(self) -> bool:
        return self.minute % 5 == 0


def without_pasted_chat(text: str) -> str:
    r"""A message without the lines of a chat that were pasted into it.

    >>> without_pasted_chat("look\n[05/03, 21:14] Sam: the ferry\nis late\n\nwhat now?")
    'look\n\n\nwhat now?'
    """
    if not (_HAS_CLOCK.search(text) or "\n<" in text):
        return text
    if pasted := list(_PASTED.finditer(_WIDE_SPACE.sub(" ", text))):
        return text[: pasted[0].start()] + text[pasted[-1].end() :]
    return "\n".join(without_chat_lines(text.split("\n")))


def without_chat_lines(lines: list[str]) -> list[str]:
    """With blanks for the lines that are surely a chat's. What follows them is the writer's own again."""
    timed = _timed(lines)
    chat = {number for number in timed if _DATED_LINE.match(_WIDE_SPACE.sub(" ", lines[number]))}
    turns = _turns(lines, timed)
    chat.update(*[turn.lines for turn in turns if turn.lines.start in chat])
    chat.update(turn.lines.start for turn in turns if _is_lone_message(turn, lines))
    for one, other in pairwise(turns):
        is_next = 0 <= other.lines.start - one.lines.stop <= 1
        is_dialogue = one.name != other.name or len(one.lines) == 1  # a diary has the same title over each entry
        if is_next and is_dialogue and other.is_soon_after(one) and not (one.is_round and other.is_round):
            chat.update(one.lines, other.lines)
    lines = lines.copy()
    for number in chat:
        lines[number] = ""
    return lines


def is_pasted_chat(lines: list[str]) -> bool:
    """Diaries and agendas have titles and times too, but theirs do not come back and answer each other."""
    turns = _turns(lines, _timed(lines))
    names = {turn.name for turn in turns}
    if not 1 < len(names) < 0.7 * len(turns) or len(turns) < 0.05 * len(lines):
        return False
    answers = sum(one.name != other.name and other.is_soon_after(one) for one, other in pairwise(turns))
    return answers >= 0.15 * len(turns) or sum(turn.is_from_an_app for turn in turns) >= 0.3 * len(turns)


def is_timetable(lines: list[str]) -> bool:
    """Whether every time in these lines is a round one, well after the last, with a title of its own."""
    turns = _turns(lines, timed := _timed(lines))
    is_spaced = not any(other.is_soon_after(one) for one, other in pairwise(turns))
    return is_spaced and len({turn.name for turn in turns if turn.is_round}) == len(timed) > 0


def _is_lone_message(turn: _Turn, lines: list[str]) -> bool:
    """A line such as "21:14 Kim: on my way". Plans have round times, logs no names, and itineraries more lines."""
    number = turn.lines.start
    line, around = lines[number], lines[max(0, number - _APART) : number + _APART + 1]
    if len(turn.lines) > 1 or not (stamp := _STAMP.match(line)) or len(_timed(around)) > 1:
        return False
    name = turn.name.split()[0]
    return (not turn.is_round or bool(stamp["seconds"])) and name.istitle() and is_name(name)


def _timed(lines: list[str]) -> list[int]:
    return [number for number, line in enumerate(lines) if ":" in line and _MINUTE.search(line, 0, _LONGEST)]


def _turns(lines: list[str], timed: list[int]) -> list[_Turn]:
    """Each with the lines of what was said. A heading with nothing below it is no turn."""
    heads = [turn for number in timed for turn in _head(lines, number)]
    turns = []
    for head, limit in zip(heads, [*(head.lines.start for head in heads[1:]), len(lines)], strict=False):
        below = lines[head.lines.stop : min(limit, head.lines.stop + _LONGEST_SAID)]
        if not head.lines:
            turns.append(head._replace(lines=range(head.lines.start, head.lines.start + 1)))
        elif said := len(list(takewhile(str.strip, below))):
            turns.append(head._replace(lines=range(head.lines.start, head.lines.stop + said)))
    return turns


def _head(lines: list[str], number: int) -> Iterator[_Turn]:
    """The turn whose time is in this line, if any, with the lines that only head it: none if it goes on to the text."""
    line = lines[number].strip()
    if not (when := _WHEN.search(line, 0, _LONGEST)):
        return
    before, after = line[: when.start()], line[when.end() :]
    above, below = lines[number - 1].strip() if number else "", "".join(lines[number + 1 : number + 2]).strip()
    if (says := _SAYS.match(after, 0, _LONGEST)) and bool(before) != bool(says[1]):
        name, heading = before + says[1], range(number, number)
    elif (before and after) or len(line) > _LONGEST:
        return
    elif before or after:
        name, heading = before + after, range(number, number + 1)
    elif when["day"]:  # a time alone on its line: Messages puts a date with it and the name below, Slack the name above
        name, heading = below, range(number, number + 2)
    else:
        name, heading = above, range(number - 1, number + 1)
    if _NAME.fullmatch(name := name.strip(_BETWEEN)):
        is_from_an_app = name == "Me" or before == f"{name}  " or bool(before.endswith(" — ") and when["day"])
        yield _Turn(name, when["day"], 60 * int(when["hour"]) + int(when["minute"]), heading, is_from_an_app)
