"""A user's profile: messages go into the store, and a user model comes out."""

import sqlite3
import time
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Self

from swiftish import settings
from swiftish.errors import SwiftishError
from swiftish.ngram import catalogue
from swiftish.ngram.table import Table
from swiftish.ngram.vocabulary import Vocabulary
from swiftish.personal import inbox
from swiftish.personal.background import Job
from swiftish.personal.bans import Ban, words_of
from swiftish.personal.following import Follower
from swiftish.personal.index import Index
from swiftish.personal.model import UserModel
from swiftish.personal.snapshot import Messages, Snapshot
from swiftish.personal.store import KEYBOARD, PATIENCE, UNSWEPT, Busy, Store, read_days
from swiftish.personal.tally import Tally
from swiftish.text.secrets import Conversation, mask, with_hindsight
from swiftish.text.tokens import lower

if TYPE_CHECKING:
    from concurrent.futures import Future

RECENT_DAYS = 30  # on which anything was typed
STILL_ANSWERS = 3600  # seconds for which a message from an earlier run is the one before the next
QUICKLY_CHECKED = 500_000  # bytes of store
MERGED_AT_CLOSE = 300_000  # tokens. Larger merges are left to the commands that import and forget
_BRIEF = 0.01  # seconds that Enter waits for a lock: as long as another program's key may hold one


class Profile:
    """The one way in to a profile's files for a running program. Nothing that a key calls waits for a lock."""

    def __init__(self, home: Path, *, read_only: bool = False) -> None:
        self.home, self.read_only = home, read_only
        self.store = Store(home)
        self.path = self.store.path
        self.conversation = Conversation()  # of the messages that are saved
        self._last: tuple[int, str] | None = None  # the identity and masked text of the latest of them
        self._follower: Follower | None = None
        self._delivering: Job[None] | None = None
        self._erasing: list[Job[None]] = []
        self._is_closing = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        """Wait for what is being forgotten. Messages that still cannot be delivered stay in the inbox."""
        self._is_closing = True
        try:
            if self._follower:
                self._follower.close()
            for erasing in self._erasing:
                erasing.result()
            if self._delivering:
                self._delivering.result()
        finally:
            self.store.close()

    def save(self, texts: Sequence[str], tally: Tally | None = None, refusals: Sequence[str] = ()) -> None:
        """Store sent messages, masked, and the words that were kept against Space. All is on the disk on return."""
        conversation = Conversation(self.conversation.before)
        masked = conversation.mask_all(texts)
        batch = inbox.Batch.of(masked, tally or Tally(), _harmless(refusals, texts, masked, self.conversation.before))
        if not self._store_at_once(batch):
            censor = self._follower.model.bans.censor if self._follower else str
            messages = {identity: censor(text) for identity, text in batch.messages.items()}
            allowed = [word for word in batch.refusals if censor(word) == word]
            inbox.put(self.home, batch._replace(messages=messages, refusals=allowed))
            self._deliver_soon()
        self.conversation = conversation
        if self._follower:
            self._follower.learn(batch)
        if texts:
            self._look_back(texts[0])
            self._last = list(batch.messages.items())[-1]

    def days(self) -> dict[str, Tally]:
        """Each day's typing, by ISO date, oldest first."""
        with self.store.reading() as db:
            return read_days(db)

    def recent_typing(self) -> Tally:
        with self.store.reading() as db:
            return sum(read_days(db, RECENT_DAYS).values(), Tally())

    def texts(self) -> list[str]:
        """Every message once, oldest first, as today's rules mask it."""
        with self.store.reading() as db:
            return Messages.read(db).distinct().texts

    def load(self, base: Vocabulary) -> UserModel:
        """Everything stored, from the index where it can be. `follow` then keeps this model current."""
        if self._follower:
            self._follower.close()
        self._follower = Follower(self.store, base, lambda: not self.read_only)
        with self.store.reading() as db:
            self._last = _last_sent(db, inbox.waiting(self.home).values())
        self.conversation = Conversation(self._last[1] if self._last else "")
        if not self.read_only and inbox.waiting(self.home):
            self._deliver_soon()
        if self._is_due_a_sweep():
            self._erasing.append(Job(self.home, _finish_sweeps, must_finish=True))
        return self._follower.model

    def follow(self) -> UserModel:
        """The loaded model with whatever any program has stored since. After a forget or an import, a new one."""
        assert self._follower
        return self._follower.follow()

    def forget_soon(self, phrase: str) -> Future[int]:
        """Ban a phrase from the loaded model now, and erase it in a thread. The result is how many messages held it."""
        from concurrent.futures import Future

        from swiftish.personal import forgetting

        erase = self._hiding([phrase], lambda store: forgetting.forget(store, phrase))
        outcome = Future[int]()
        outcome.set_running_or_notify_cancel()

        def forget(store: Store) -> None:
            try:
                outcome.set_result(erase(store))
            except Exception as error:
                outcome.set_exception(error)

        self._erasing.append(Job(self.home, forget, must_finish=True))
        return outcome

    def base(self) -> Vocabulary:
        """That of the base model which the profile's settings choose."""
        chosen = settings.load(self.home)
        return Table.load(catalogue.find(chosen.model, chosen.languages)).vocabulary

    def reindex(self, counting: Job[Snapshot] | None = None) -> None:
        """Bring the index up to date, so that the next start need not. An import may be `counting` it already."""
        if self._is_due_a_sweep():
            _finish_sweeps(self.store)
        counted = counting.result() if counting else None
        index = Index(self.home, counted.model.lexicon.base if counted else self.base())
        if index.is_due(self.store, PATIENCE):
            index.updated(self.store, saves=True, counted=counted)

    def tidy(self) -> None:
        """Add to the loaded model's index what the next start would be slow to catch up on, if that is quickly done."""
        if self._follower and not self.read_only and self._follower.is_current:
            with suppress(SwiftishError):
                if self._follower.index.is_due(self.store, _BRIEF):
                    self._follower.index.updated(self.store, saves=True, most_merged=MERGED_AT_CLOSE)

    def _is_due_a_sweep(self) -> bool:
        return not self.read_only and any(self.home.glob(UNSWEPT + "*"))

    def _look_back(self, following: str) -> None:
        """Erase a secret from the message before, if only this one shows what it was: "that's the password"."""
        if self._last and (masked := with_hindsight(self._last[1], following)) != self._last[1]:
            from swiftish.personal import forgetting

            identity, former = self._last
            secrets = set(words_of(former)) - set(words_of(masked))
            erase = self._hiding(secrets, lambda store: forgetting.mask_again(store, identity, masked))
            self._erasing.append(Job(self.home, erase, must_finish=True))

    def _hiding[T](self, phrases: Iterable[str], erase: Callable[[Store], T]) -> Callable[[Store], T]:
        """Ban phrases from the loaded model now. Returns the work for a thread: to erase, index, and end those bans."""
        follower = self._follower
        ends = [follower.ban(Ban.of(phrase)) for phrase in phrases] if follower else []

        def work(store: Store) -> T:
            try:
                result = erase(store)
                if follower and follower.index.is_due(store, PATIENCE):
                    follower.index.updated(store, saves=True)
                return result
            finally:
                for end in ends:
                    end()

        return work

    def _store_at_once(self, batch: inbox.Batch) -> bool:
        """False if that would mean a wait: for a lock, or for the check that a large store gets before any write."""
        if self._delivering:
            if self._delivering.is_alive():
                return False
            delivering, self._delivering = self._delivering, None
            delivering.result()  # raises if the store is damaged, or the disk is full
            self.store.is_checked = True
        if self._follower and not self.store.is_checked and self.store.size() > QUICKLY_CHECKED:
            return False
        try:
            with inbox.writing(self.store, _BRIEF if self._follower else PATIENCE) as db:
                batch.write(db)
        except Busy:
            return False
        return True

    def _deliver_soon(self) -> None:
        def deliver(store: Store) -> None:
            while inbox.waiting(self.home):
                try:
                    inbox.deliver(store, patience=0.1)
                except Busy:
                    if self._is_closing:
                        return

        if not (self._delivering and self._delivering.is_alive()):
            self._delivering = Job(self.home, deliver)


def _finish_sweeps(store: Store) -> None:
    from swiftish.personal import forgetting

    with suppress(SwiftishError, OSError):  # the marks stay, for the next program
        forgetting.finish_sweeps(store)


def _harmless(words: Sequence[str], texts: Sequence[str], masked: Sequence[str], before: str) -> list[str]:
    """In lower case, and without any that is a secret by itself or was masked in the messages."""
    written, kept = (lower(" ".join(each)) if words else "" for each in (texts, masked))
    return [
        word
        for word in map(lower, words)
        if kept.count(word) == written.count(word) and mask(word, "" if word in kept else before) == word
    ]


def _last_sent(db: sqlite3.Connection, waiting: Iterable[inbox.Batch]) -> tuple[int, str] | None:
    """Where the last run left off: with `--once`, each message has a run of its own."""
    since = time.time() - STILL_ANSWERS
    query = "SELECT identity, text FROM messages WHERE id = (SELECT max(id) FROM messages) AND source = ? AND time > ?"
    sent = db.execute(query, [KEYBOARD, since]).fetchall()
    sent += [message for batch in waiting if batch.time > since for message in batch.messages.items()]
    return sent[-1] if sent else None
