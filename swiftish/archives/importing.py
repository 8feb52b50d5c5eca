"""One import: look at every source, settle who the user is, then read their messages a source at a time."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import partial
from itertools import chain

from swiftish.archives.conversation import Conversations
from swiftish.archives.message import Entry, Message, Skip, Unreadable, Unrecognised
from swiftish.archives.part import Part
from swiftish.archives.readers import export, git, imessage, mail, sms, telegram, text, whatsapp
from swiftish.archives.sources import Source
from swiftish.archives.writers import Participants

EXPORT, MAIL, TEXT, GIT = "Swiftish export", "mail", "text", "git"
_READERS = {"Apple Messages": imessage, "SMS": sms, "Telegram": telegram, MAIL: mail, "WhatsApp": whatsapp}
_UNMARKED = (MAIL, "Telegram", "WhatsApp")  # the formats that name writers
_PROSE_SUFFIXES = {"", ".txt", ".text", ".md", ".markdown", ".mdown", ".mkd", ".rst", ".org"}
# Where exports keep the files that anyone sent or shared.
_ATTACHED = re.compile(
    r"(?:^|/)(?:Takeout|Attachments|(?:Chat|Data)Export[^/]*|WhatsApp Chat[^/]*)/|/0000\d{4}-|-WA\d{4}"
)

NOTHING = "holds no mail, chats or text that Swiftish can read"

Report = Callable[[int], None]


@dataclass
class Survey:
    """What a first look at a source found."""

    source: Source
    formats: set[str] = field(default_factory=set)
    participants: defaultdict[str, Participants] = field(default_factory=lambda: defaultdict(Participants))  # by format
    skipped: Counter[str] = field(default_factory=Counter)  # messages, by reason; complete once they have been read
    cut_lines: Counter[str] = field(default_factory=Counter)  # from messages and notes, by reason
    other_files: int = 0

    def is_recent(self, message: Message, since: float | None) -> bool:
        """Whether it is not known to be older than `since`. If it is, it counts as skipped."""
        is_old = since is not None and message.time is not None and message.time < since
        if since is not None and message.other_time and is_old != (message.other_time < since):
            raise Unreadable("has dates that could be day first or month first; leave out --since, or give a year")
        if is_old:
            self.skipped["older than --since"] += 1
        return not is_old


def survey(source: Source, all_mail: Participants, report: Report) -> Survey:
    """Recognise a source's files and list their writers. Raises one of `sources.PROBLEMS`."""
    found = Survey(source)
    if source.repository:
        found.formats.add(GIT)
        _list_writers(git.entries(source.path), found.participants[GIT])
    refusal = Unrecognised(NOTHING)
    for number, part in enumerate(source.parts(report)):
        try:
            kind = _format(part, source)
            if kind in _UNMARKED:
                entries = _READERS[kind].entries(part)
                _list_writers(entries, found.participants[kind], "" if kind == MAIL else str(number))
            found.formats.add(kind)
        except Unrecognised as error:
            refusal = error if source.is_just(part) else refusal
    if not found.formats:
        raise refusal
    if MAIL in found.participants:
        all_mail.marks.update(found.participants[MAIL].marks)
        all_mail.chats[""].update(found.participants[MAIL].writers())
        found.participants[MAIL] = all_mail
    return found


def own_messages(found: Survey, since: float | None, report: Report) -> Iterator[Message]:
    """The user's messages in a source, outside its `exports`. Raises one of `sources.PROBLEMS`, at any point."""
    messages = chain.from_iterable(_by_part(found, report))
    return messages if since is None else filter(partial(found.is_recent, since=since), messages)


def exports(found: Survey) -> list[str]:
    """The text of each of Swiftish's own exports in a source."""
    parts = found.source.parts(lambda size: None) if EXPORT in found.formats else ()
    return [export.text(part) for part in parts if export.recognises(part)]


def _by_part(found: Survey, report: Report) -> Iterator[Iterable[Message]]:
    conversations = Conversations(found.skipped, found.cut_lines)
    if found.source.repository:
        conversations.read(git.entries(found.source.path), found.participants[GIT])
    for part in found.source.parts(report):
        try:
            kind = _format(part, found.source)
            if kind in _READERS:
                conversations.read(_READERS[kind].entries(part), found.participants[kind])
            elif kind == EXPORT:
                continue
            elif found.formats <= {TEXT, EXPORT}:
                yield text.messages(part, found.cut_lines)
            else:  # text that is packed with chats or mail is an attachment, by anyone
                found.other_files += 1
        except Unrecognised:
            if found.source.is_just(part):
                raise
            found.other_files += 1
    yield conversations.own_messages()


def _format(part: Part, source: Source) -> str:
    if export.recognises(part):
        return EXPORT
    if kind := next((kind for kind, reader in _READERS.items() if reader.recognises(part)), None):
        return kind
    named = source.path == source.root and source.is_just(part)
    likely = part.name.suffix.lower() in _PROSE_SUFFIXES and not _ATTACHED.search(str(part.name))
    if source.maildir or not (named or likely):
        raise Unrecognised("is not prose")
    text.check(part)
    return TEXT


def _list_writers(entries: Iterable[Entry | Skip], people: Participants, file: str = "") -> None:
    for entry in entries:
        if isinstance(entry, Entry):
            people.add(entry, f"{file}/{entry.chat}")
