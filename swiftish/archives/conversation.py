"""From everyone's entries to the user's messages: what each answers, and without the words of others in it."""

from collections import Counter, OrderedDict, defaultdict
from collections.abc import Iterable, Iterator

from swiftish.archives.echoes import Echoes
from swiftish.archives.message import NO_WORDS, NOT_TYPED, Entry, Message, Skip, lines_in
from swiftish.archives.prose import tidy
from swiftish.archives.readers.pasted import without_pasted_chat
from swiftish.archives.readers.replies import without_mail, without_reported
from swiftish.archives.writers import Participants
from swiftish.text.tokens import GAP

_BLANK = GAP + " \n\t"
_UNANSWERED = 5  # messages in a row by others that one reply may answer
_RECENT = 1000  # messages that a reply's parent is looked for in
_ANSWERED = 600  # characters of a parent


class Conversations:
    """Those of one source. The messages come out at the end, since a forward may be filed before its original."""

    def __init__(self, skipped: Counter[str], cut_lines: Counter[str]) -> None:
        self._skipped, self._cut_lines = skipped, cut_lines
        self._echoes = Echoes()
        self._own: list[Message] = []
        self._recent = OrderedDict[str, str]()  # texts by id
        self._parents: dict[str | None, str] = {}  # the same, of those that the user replied to

    def read(self, entries: Iterable[Entry | Skip], people: Participants) -> None:
        """One file's entries, each chat's in the order that they were written."""
        latest = defaultdict[str, list[str]](list)  # each chat's last two messages, or those since the user's last
        for entry in entries:
            if isinstance(entry, Skip):
                self._skipped[str(entry)] += 1
                continue
            is_mine = people.is_mine(entry)
            if not is_mine:
                self._skipped["by other people"] += 1
            try:
                message = entry.read() if is_mine else (entry.glance or entry.read)()
            except Skip as reason:
                if is_mine:
                    self._skipped[str(reason)] += 1
                continue
            text = tidy(message.text).strip()
            before = latest[entry.chat]
            if is_mine:
                self._keep(
                    message._replace(text=text, answers=message.answers or "\n".join(before)), not message.answers
                )
            self._echoes.hear(text, message.time, is_mine)
            if message.id:
                self._remember(message.id, text[:_ANSWERED])
            if text:
                latest[entry.chat] = [*before[-1 if is_mine else -_UNANSWERED :], text]

    def own_messages(self) -> Iterator[Message]:
        for message in self._own:
            typed = self._echoes.without_copies(message.text, message.time)
            if not typed.strip(_BLANK):
                self._skipped[NO_WORDS] += 1
                continue
            message = _cut_to(message, typed)
            if parent := self._parents.get(message.parent):
                message = message._replace(answers=f"{parent}\n{message.answers}")
            self._cut_lines[NOT_TYPED] += message.cut_lines
            yield message

    def _keep(self, message: Message, is_chat: bool) -> None:
        """The readers of mail and commits say what a message answers, and do their own cutting."""
        typed = self._echoes.without_quotations(self._typed_in_chat(message.text) if is_chat else message.text)
        self._own.append(_cut_to(message, typed))
        if message.parent and (is_chat or not message.cut_lines):  # a mail that quotes its parent already has it
            self._parents.setdefault(message.parent, self._recent.get(message.parent, ""))

    def _remember(self, id: str, text: str) -> None:
        if id in self._parents:  # mailboxes may start with the newest
            self._parents[id] = text
        self._recent[id] = text
        if len(self._recent) > _RECENT:
            self._recent.popitem(last=False)

    def _typed_in_chat(self, text: str) -> str:
        if self._echoes.is_reaction(text):
            return ""
        typed = without_pasted_chat(text)
        may_hold_mail = "> " in typed or ("@" in typed and ":" in typed)
        typed = "\n".join(without_mail(typed.split("\n"))) if may_hold_mail else typed
        return "\n".join(without_reported(typed.split("\n"))) if "\n" in typed else typed


def _cut_to(message: Message, typed: str) -> Message:
    if typed == message.text:
        return message
    cut_lines = message.cut_lines + max(1, lines_in(message.text) - lines_in(typed))
    return message._replace(text=typed.strip(), uncut=message.uncut or message.text, cut_lines=cut_lines)
