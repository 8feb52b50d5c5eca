"""What `swiftish learn` asks and tells."""

import sys
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from swiftish.archives.importing import Survey
from swiftish.archives.message import Mark, Writer
from swiftish.archives.sources import Source
from swiftish.archives.writers import Question, is_called, question
from swiftish.errors import SwiftishError
from swiftish.personal.importing import Learned
from swiftish.text.display import printable

_LISTED = 30  # writers; a mailbox has thousands, and the user is among the busiest


def settle_writers(surveys: list[Survey], me: Sequence[str]) -> list[str]:
    """Find the user in each archive, asking at most once. Returns what the summary should say about it."""
    participants = {
        people: survey.source for survey in reversed(surveys) for people in survey.participants.values() if people.marks
    }
    for people in participants:
        people.identify(me)
    strangers = [
        name for name in me if not any(is_called(writer, [name]) for people in participants for writer in people.me)
    ]
    notes = [f"Nobody in these archives is called {name}." for name in strangers if participants]
    unknown = [people for people in participants if not people.me]
    unmarked = [people for people in unknown if people.writers(Mark.NONE)]
    nothing_else = all(survey.participants and set(survey.participants.values()) <= set(unknown) for survey in surveys)
    if unknown and len(strangers) == len(me) and (unmarked or nothing_else):
        names, notes = _ask(question(unmarked or unknown), me, participants[(unmarked or unknown)[0]]), []
        for people in unknown:
            people.identify(names)
    return notes + [
        f"Found nothing of yours in {participants[people]}. If you are one of its writers, add --me: "
        + _in_a_line(people.writers().most_common(), 5)
        for people in unknown
        if not people.me
    ]


def _ask(asked: Question, me: Sequence[str], source: Source) -> list[str]:
    cause = f"nobody is called {' or '.join(me)}" if me else "nothing shows which writer is you"
    if not (sys.stdin.isatty() and sys.stderr.isatty()):
        writers = _in_a_line(asked.writers, _LISTED)
        raise SwiftishError(_line(f"{source}: {cause}; add --me with one of: {writers}"))
    listed = [writer for writer, _ in asked.writers[:_LISTED]]
    _tell("Which of these writers is you? Only your own messages are learned.")
    for number, (writer, count) in enumerate(asked.writers[:_LISTED], 1):
        remark = ", and in every chat" if writer == asked.proposal and asked.chats > 1 else ""
        _tell(f"{number:4}  {writer} ({_count(count, 'message')}{remark})")
    default = f" [{listed.index(asked.proposal) + 1}]" if asked.proposal in listed else ""
    while True:
        print(f"Numbers or a name; 0 for none of them{default}: ", end="", file=sys.stderr, flush=True)
        if not (answer := sys.stdin.readline()):
            raise SwiftishError("no writer was chosen, so nothing was learned; name yourself with --me")
        numbers = (answer.strip() or default.strip(" []")).replace(",", " ").split()
        if numbers and set(numbers) <= set(map(str, range(len(listed) + 1))):
            return [str(listed[int(number) - 1]) for number in numbers if number != "0"]
        if any(is_called(writer, [answer]) for writer, _ in asked.writers):
            return [answer]


@dataclass
class Summary:
    """What an import read and left out, added up for its report."""

    read: int = 0  # sources
    formats: set[str] = field(default_factory=set)
    totals: Counter[str] = field(default_factory=Counter)
    skipped: Counter[str] = field(default_factory=Counter)
    cut_lines: Counter[str] = field(default_factory=Counter)
    other_files: int = 0
    notes: list[str] = field(default_factory=list)
    failures: list[tuple[Source, str]] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)  # that are no file's fault

    def add(self, survey: Survey, learned: Learned) -> None:
        self.read += 1
        self.formats |= survey.formats
        self.totals.update(messages=learned.messages, words=learned.words)
        self.skipped += survey.skipped + Counter(
            {"already learned": learned.known, "nothing but secrets": learned.masked}
        )
        self.cut_lines += survey.cut_lines
        self.other_files += survey.other_files

    def show(self, kept_in: Path | None) -> None:
        """On stdout, unless this is a dry run, whose stdout is for the messages."""
        if not self.read:
            return
        amount = f"{_count(self.totals['messages'], 'message')} ({_count(self.totals['words'], 'word')})"
        origin = f"{_count(self.read, 'source')} ({', '.join(sorted(self.formats))})"
        lines = [f"{'Learned' if kept_in else 'Would learn'} {amount} from {origin}."]
        lines += [f"Skipped {_count(count, 'message')}: {reason}." for reason, count in self.skipped.most_common()]
        lines += [f"Left out {_count(count, 'line')}: {reason}." for reason, count in self.cut_lines.most_common()]
        if self.other_files:
            lines.append(
                f"Skipped {_count(self.other_files, 'file')}: attachments, or in no format that Swiftish reads."
            )
        lines += self.notes
        if kept_in:
            lines.append(f"Your text, with secrets masked, is kept in {kept_in}")
        print(*map(_line, lines), sep="\n", file=sys.stdout if kept_in else sys.stderr)

    def raise_failures(self) -> None:
        """A line for each thing that failed. The last is the error that the command ends with."""
        lines = [_line(f"{source} {cause}") for source, cause in self.failures] + self.errors
        for line in lines[:-1]:
            _tell(f"swiftish: {line}")
        if lines:
            raise SwiftishError(lines[-1])


def _in_a_line(writers: list[tuple[Writer, int]], most: int) -> str:
    more = f" and {len(writers) - most:,} more" if len(writers) > most else ""
    return ", ".join(f'"{writer}" ({count:,})' for writer, count in writers[:most]) + more


def _count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def _line(text: str) -> str:
    return printable(text).replace("\n", " ")


def _tell(text: str) -> None:
    print(_line(text), file=sys.stderr)
