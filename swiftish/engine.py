"""The parts put together, once, for the app, the commands and the Python API."""

import random
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from swiftish import paths, settings
from swiftish.keyboard.keyboard import Field, Keyboard
from swiftish.ngram import catalogue
from swiftish.personal.tally import Tally
from swiftish.suggest.context import Context

if TYPE_CHECKING:
    from concurrent.futures import Future

    from swiftish.models import Models
    from swiftish.personal.profile import Profile
    from swiftish.predict.predictor import Predictor
    from swiftish.spelling.speller import Speller
    from swiftish.spelling.typo_filter import TypoFilter
    from swiftish.suggest.suggester import Suggester


class Engine:
    """A profile, opened with its models. Close it, or use it in a `with` block.

    `model`, `languages` and `neural` overrule the profile's settings. Without `saves`, what it learns
    stays in memory. While `private`, it learns nothing from the keyboard and writes nothing.
    With `on_ready`, the transformer works in the background and calls it when it has an answer;
    without, predictions wait for it. If `lazy`, the models open on first use, so that an app can show letters first.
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
        lazy: bool = False,
    ) -> None:
        self.home, self.saves, self.on_ready = Path(home or paths.home()), saves, on_ready
        self.settings = settings.load(self.home)
        self.tally = Tally()  # of the messages sent since it was opened
        self._refusals: Counter[str] = Counter()  # those that are not saved
        model = model or ("" if languages else self.settings.model)
        self._table = catalogue.find(model, languages or self.settings.languages)
        self._private = private
        self._models: Models | None = None
        if not lazy:
            self.open()
        self.use_neural(self.settings.neural if neural is None else neural)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def open(self) -> Models:
        if not self._models:
            from swiftish.models import Models

            self._models = Models(self.home, self._table, private=self._private)
        return self._models

    def close(self) -> None:
        if self._models:
            self.use_neural(False)
            with self.profile:
                self.profile.tidy()

    @property
    def is_open(self) -> bool:
        return self._models is not None

    @property
    def profile(self) -> Profile:
        return self.open().profile

    @property
    def predictor(self) -> Predictor:
        return self.open().predictor

    @property
    def speller(self) -> Speller:
        return self.open().speller

    @property
    def typo_filter(self) -> TypoFilter:
        return self.open().typo_filter

    @property
    def suggester(self) -> Suggester:
        return self.open().suggester

    @property
    def history(self) -> Tally:
        """The `tally`, with the days before."""
        return self.open().history

    @property
    def private(self) -> bool:
        return self._private

    @private.setter
    def private(self, private: bool) -> None:
        self._private = self.profile.read_only = private

    @property
    def uses_neural(self) -> bool:
        return self.is_open and self.predictor.refiner is not None

    def use_neural(self, on: bool) -> None:
        if self.is_open and self.predictor.refiner:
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
        return Keyboard(self, field=field)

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
        """Learn messages until closing, without saving them."""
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
        self.open().history += tally

    def times_refused(self, word: str) -> int:
        return self._refusals[word] + self.predictor.personal.refusals.get(word, 0)

    def refresh(self) -> bool:
        """Catch up with the profile, which other programs may have changed. True if anything had."""
        if not self.is_open:
            return False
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
