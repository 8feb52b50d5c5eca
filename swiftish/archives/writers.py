"""Whose words are the user's."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from swiftish.archives.message import Entry, Mark, Writer
from swiftish.text.tokens import fold


@dataclass(eq=False)
class Participants:
    """Who wrote in one archive. All of an import's mail counts as one, since it often comes a file a message."""

    marks: Counter[tuple[Writer, Mark]] = field(default_factory=Counter)
    chats: defaultdict[str, set[Writer]] = field(default_factory=lambda: defaultdict(set))
    me: set[Writer] = field(default_factory=set)
    aliases: set[str] = field(default_factory=set)  # the names and addresses on what was sent

    def add(self, entry: Entry, chat: str) -> None:
        if entry.writer:
            self.marks[entry.writer, entry.mark] += 1
            self.chats[chat].add(entry.writer)

    def writers(self, *marks: Mark) -> Counter[Writer]:
        """How many messages each has with one of these marks, or with any."""
        counts: Counter[Writer] = Counter()
        for (writer, mark), count in self.marks.items():
            if mark in marks or not marks:
                counts[writer] += count
        return counts

    def identify(self, names: Sequence[str]) -> None:
        """Find the user among the writers: by these names, else by the archive's marks."""
        self.me = {writer for writer in self.writers() if is_called(writer, names)}
        self.me = self.me or set(self.writers(Mark.OWNER))
        senders = self.writers(Mark.SENT)
        if not senders and not self.me and (received := self.writers(Mark.RECEIVED)):
            senders = self.writers(Mark.POSTED) - received
        if sent := senders.most_common(1):  # only the usual sender: strays get filed in Sent too
            usual = sent[0][0]
            self.me |= {writer for writer in self.writers() if writer.address and writer.address == usual.address}
            self.me.add(usual)
        self.aliases = {_key(form) for writer in self.writers(Mark.SENT) for form in writer if form}

    def is_mine(self, entry: Entry) -> bool:
        if entry.mark is Mark.SENT_AND_RECEIVED and self.aliases.intersection(map(_key, entry.writer or ())):
            return True
        return entry.mark is Mark.SENT or entry.writer in self.me


@dataclass(frozen=True)
class Question:
    """Which of these writers is the user?"""

    writers: list[tuple[Writer, int]]  # with their numbers of messages, the likeliest first
    chats: int
    proposal: Writer | None  # the one writer, among several, who is in every chat


def question(participants: list[Participants]) -> Question:
    """What to ask about archives in which the user has not been found."""
    counts = sum((people.writers() for people in participants), Counter[Writer]())
    unmarked = {writer for people in participants for writer in people.writers(Mark.NONE)}
    chats = [
        {_key(writer.name or writer.address) for writer in chat}
        for people in participants
        for chat in people.chats.values()
    ]
    presence = Counter(name for chat in chats for name in chat)

    def chats_of(writer: Writer) -> int:
        return presence[_key(writer.name or writer.address)]

    ranked = sorted(counts.items(), key=lambda item: (item[0] not in unmarked, -chats_of(item[0]), -item[1]))
    common = [writer for writer, _ in ranked if writer in unmarked and chats_of(writer) == len(chats)]
    alone = len({_key(writer.name or writer.address) for writer in common}) == 1
    is_likely = alone and len(counts) > 1  # a sole writer may as well be someone who got no answer
    return Question(ranked, len(chats), common[0] if is_likely else None)


def is_called(writer: Writer, names: Sequence[str]) -> bool:
    """Whether one of these is the writer's whole name or address, capitals and accents aside."""
    return any(_key(name) == _key(form) for name in names for form in (*writer, str(writer)) if form)


def _key(name: str) -> str:
    return " ".join(fold(name).split())
