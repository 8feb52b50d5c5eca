"""The parts put together, once, for the app, the commands and the Python API."""

import random
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from swiftish import paths, settings
from swiftish.keyboard.keyboard import Field, Keyboard
from swiftish.ngram import catalogue
from swiftish.personal.profile import Profile
from swiftish.personal.tally import Tally
from swiftish.predict.base.multilingual import open_base
from swiftish.predict.predictor import Predictor
from swiftish.spelling.speller import Speller
from swiftish.spelling.typo_filter import TypoFilter
from swiftish.suggest.context import Context
from swiftish.suggest.suggester import Suggester

if TYPE_CHECKING:
    from concurrent.futures import Future


class Engine:
    """A profile, opened with its models. Close it, or use it in a `with` block.

    `model`, `languages` and `neural` overrule the profile's settings. Without `saves`, what it learns
    stays in memory. While `private`, it learns nothing from the keyboard and writes nothing.
    With `on_ready`, the transformer works in the background and calls it when it has an answer;
    without, predictions wait for it.
    """

    def __init__(
        self,
        home: Path | None = None,
        *,
        model: str | None = None,
        languages: Sequence[str] = (),
        neural: bool | None = None,
        saves: bool = True,
        private: bool = False,
        on_ready: Callable[[], None] | None = None,
    ) -> None:
        self.home, self.saves, self.on_ready = Path(home or paths.home()), saves, on_ready
        self.settings = settings.load(self.home)
        self.profile = Profile(self.home, read_only=private)
        self.tally = Tally()  # of the messages sent since it was opened
        self.history = self.profile.recent_typing()  # the same, with the days before
        self._refusals: Counter[str] = Counter()  # those that are not saved
        model = model or ("" if languages else self.settings.model)
        base = open_base(catalogue.find(model, languages or self.settings.languages))
        self.typo_filter = TypoFilter(base.table)
        self.predictor = Predictor(base, self.profile.load(base.table.vocabulary), self.typo_filter.is_typo)
        self.speller = Speller(self.predictor, self.typo_filter)
        self.suggester = Suggester(self.predictor, self.speller)
        self.use_neural(self.settings.neural if neural is None else neural)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self.use_neural(False)
        with self.profile:
            self.profile.tidy()

    @property
    def private(self) -> bool:
        return self.profile.read_only

    @private.setter
    def private(self, private: bool) -> None:
        self.profile.read_only = private

    def use_neural(self, on: bool) -> None:
        if self.predictor.refiner:
            self.predictor.refiner.close()
        self.predictor.refiner = None
        if on:
            from swiftish.predict.transformer.rescorer import NeuralRescorer

            self.predictor.refiner = NeuralRescorer(self.predictor, self.on_ready)

    def configure(self, **changes: Any) -> None:
        """Change settings, and keep them unless private."""
        if self.private:
            vars(self.settings).update(changes)
        else:
            self.settings = settings.update(self.home, **changes)

    def keyboard(self, field: Field | None = None) -> Keyboard:
        """A new one, for one text field."""
        return Keyboard(self, self.suggester, field)

    def suggest(self, text: str) -> list[str]:
        """The bar after typing this text, best first."""
        self.refresh()
        context = Context(text, len(text), self.settings, self.settings.slots, mashed_from=None if text else 0)
        return list(self.suggester.bar(context).labels)

    def typical(self, start: str = "", chance: random.Random | None = None) -> Iterator[str]:
        """Different typical sentences, the most typical first."""
        self.refresh()
        return self.suggester.planner.sentences(start, chance)

    def learn(self, *messages: str) -> None:
        """Learn messages that the user wrote."""
        if self.saves and not self.private:
            self.profile.save(list(messages))
            self.refresh()
        else:
            self.read(*messages)

    def read(self, *texts: str) -> None:
        """Let some text, such as the file being edited, inform the suggestions until closing."""
        personal = self.predictor.personal
        personal.learn(list(map(personal.bans.censor, self.profile.conversation.mask_all(texts))))

    def send(self, text: str, tally: Tally, refusals: Sequence[str] = ()) -> None:
        """Learn from a keyboard: a message, if there is one, and the words that were kept against Space."""
        texts = [text] if text else []
        if self.saves and not self.private:
            self.profile.save(texts, tally, refusals)
        else:
            self._refusals.update(refusals)
            if not self.private:
                self.read(*texts)
        self.tally += tally
        self.history += tally

    def times_refused(self, word: str) -> int:
        return self._refusals[word] + self.predictor.personal.refusals.get(word, 0)

    def refresh(self) -> bool:
        """Catch up with the profile, which other programs may have changed. True if anything had."""
        before = self.predictor.personal.version
        self.predictor.personal = self.profile.follow()
        return self.predictor.personal.version != before

    def reload(self) -> None:
        """Drop whatever was learned only in memory."""
        self.predictor.personal = self.profile.load(self.predictor.base.table.vocabulary)

    def forget(self, phrase: str) -> int:
        """Remove a word or phrase for good. Returns how many messages held it."""
        held = self.forget_soon(phrase).result()
        self.refresh()
        return held

    def forget_soon(self, phrase: str) -> Future[int]:
        """The same without waiting: it is no longer offered when this returns, and a thread erases it."""
        return self.profile.forget_soon(phrase)
