"""The part of an engine that is slow to import and to open."""

from pathlib import Path

from swiftish.personal.profile import Profile
from swiftish.predict.base.multilingual import open_base
from swiftish.predict.predictor import Predictor
from swiftish.spelling.knowledge import Knowledge
from swiftish.spelling.speller import Speller
from swiftish.spelling.typo_filter import TypoFilter
from swiftish.suggest.suggester import Suggester


class Models:
    """A profile and a base table, and all that predicts from them."""

    def __init__(self, home: Path, table: Path, *, private: bool) -> None:
        self.profile = Profile(home, read_only=private)
        self.history = self.profile.recent_typing()
        base = open_base(table)
        self.typo_filter = TypoFilter(knowledge := Knowledge(base.table))
        self.predictor = Predictor(base, self.profile.load(base.table.vocabulary), self.typo_filter.is_typo)
        self.speller = Speller(self.predictor, knowledge)
        self.suggester = Suggester(self.predictor, self.speller)
