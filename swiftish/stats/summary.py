"""The figures behind `swiftish stats` and its screen."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from typing import Any, NamedTuple

import numpy as np

from swiftish.engine import Engine
from swiftish.personal.profile import Profile
from swiftish.personal.store import Store
from swiftish.personal.tally import Tally
from swiftish.stats.signature import Phrase, signature_phrases
from swiftish.text.tokens import is_word

_WORDS = "length(text) - length(replace(replace(text, ' ', ''), char(10), '')) + 1"  # as `learn` reports them


class Day(NamedTuple):
    """What was typed and learned on one day, or on several together."""

    typing: Tally
    messages: int  # learned, typed or imported, that were written on this day
    words: int  # in those


@dataclass
class Summary:
    """Everything that `swiftish stats` and its screen show."""

    days: dict[str, Day]  # by ISO date, oldest first
    different_words: int
    new_words: int  # of those, the ones that the base model lacks
    phrases: list[Phrase]

    @classmethod
    def of(cls, engine: Engine) -> Summary:
        personal = engine.predictor.personal
        with Profile(engine.home, read_only=True) as profile:  # a connection of its own, as this may be in a thread
            typed, learned = profile.days(), _learned(profile.store)
        if not engine.saves and engine.tally.keys:
            today = date.today().isoformat()
            typed[today] = typed.get(today, Tally()) + engine.tally
        days = {day: Day(typed.get(day, Tally()), *learned.get(day, (0, 0))) for day in sorted({*typed, *learned})}
        words = [id for id in personal.used.tolist() if is_word(personal.lexicon.term(id))]
        phrases = signature_phrases(personal, engine.predictor.base.table)
        return cls(days, len(words), sum(map(personal.lexicon.is_own, words)), phrases)

    @property
    def total(self) -> Day:
        return add_up(self.days.values())

    def as_json(self) -> dict[str, Any]:
        return {
            **_as_json(self.total),
            "different_words": self.different_words,
            "new_words": self.new_words,
            "signature_phrases": [phrase._asdict() for phrase in self.phrases],
            "days": [{"date": iso, **_as_json(day)} for iso, day in self.days.items()],
        }


def add_up(days: Collection[Day]) -> Day:
    typing = sum((day.typing for day in days), Tally())
    return Day(typing, sum(day.messages for day in days), sum(day.words for day in days))


def rates(tally: Tally) -> dict[str, float | None]:
    """Each a share, or None where nothing was typed to measure it on."""
    return {
        "keys_saved": tally.saved if tally.characters else None,
        "first_guess": tally.first / tally.words if tally.words else None,
        "top_three": tally.top3 / tally.words if tally.words else None,
    }


def _as_json(day: Day) -> dict[str, Any]:
    counts = {"keys": day.typing.keys, "characters": day.typing.characters, "words_typed": day.typing.words}
    return rates(day.typing) | counts | {"messages_learned": day.messages, "words_learned": day.words}


def _learned(store: Store) -> dict[str, tuple[int, int]]:
    """Each day's messages and their words. NumPy groups them three times as fast as SQLite does."""
    with store.reading() as db:
        rows = db.execute(f"SELECT identity, time, {_WORDS} FROM messages")
        found = np.fromiter(rows, [("identity", np.int64), ("time", float), ("words", np.int64)])
    if not len(found):
        return {}
    found = found[np.unique(found["identity"], return_index=True)[1]]  # several sources may share a message
    first, last = date.fromtimestamp(found["time"].min()), date.fromtimestamp(found["time"].max())
    dates = [first + timedelta(days) for days in range((last - first).days + 1)]
    places = np.searchsorted([datetime.combine(day, time()).timestamp() for day in dates[1:]], found["time"], "right")
    messages, words = np.bincount(places), np.bincount(places, found["words"])
    return {dates[at].isoformat(): (int(messages[at]), int(words[at])) for at in messages.nonzero()[0]}
