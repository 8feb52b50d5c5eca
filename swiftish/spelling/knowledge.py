"""What the parts of the speller share."""

from functools import lru_cache

import numpy as np

from swiftish.ngram.table import Table
from swiftish.predict.prediction import Prediction
from swiftish.predict.unknown.model import UnknownWordModel
from swiftish.spelling.error_model import ErrorModel
from swiftish.spelling.search import Search

SAMPLE = 41  # words, whose median tells how much room a context leaves


class Knowledge:
    """All that is known of spelling in a table's languages, whoever the user is. Each part loads on first use."""

    def __init__(self, table: Table) -> None:
        self.table, self.languages = table, list(table.metadata.get("languages") or [])
        self.search, self.errors = Search(table.vocabulary), ErrorModel(self.languages)
        self.unknown = UnknownWordModel(table)
        self.room = lru_cache(2)(self._room)  # `correct` takes turns with two predictions

    def is_in(self, language: str, prediction: Prediction) -> bool:
        """Whether the word being typed is likely to be in this language."""
        return language in self.languages and (len(self.languages) == 1 or prediction.languages[language] > 0.5)

    def _room(self, prediction: Prediction) -> float:
        """How much of their usual chance the context leaves to the words that it does not call for."""
        usual = self.table.unigrams
        sample = slice(0, len(usual), 1 + len(usual) // SAMPLE)
        ratios = np.sort(prediction.probabilities[sample] / (usual[sample] + 1e-30))
        return float(ratios[len(ratios) // 2])
