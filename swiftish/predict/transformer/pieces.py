"""How the transformer spells the lexicon's words: its tokens are pieces of them."""

from typing import NamedTuple

import numpy as np

from swiftish.neural.tokenizer import Tokenizer
from swiftish.ngram.packing import Array
from swiftish.ngram.vocabulary import Vocabulary
from swiftish.personal.model import UserModel
from swiftish.predict.prediction import Prediction
from swiftish.text.tokens import END, MARKS

BATCH = 500  # words; few enough not to keep the GIL from the UI


class Spellings(NamedTuple):
    """Tokens by [space before it or not, way of writing it, word]. The ways: as usual, the other case, shouted."""

    first: Array
    second: Array  # NOTHING if the first is the whole word
    is_word: Array  # by word alone


class Pieces:
    def __init__(self, tokenizer: Tokenizer, base: Vocabulary) -> None:
        self._tokenizer = tokenizer
        ids = range(len(base))
        self._spellings = _joined([self._spell([base.form(id) for id in ids[at : at + BATCH]]) for at in ids[::BATCH]])
        self._personal: UserModel | None = None
        self.marks = {mark: tokenizer.encode("\n" if mark == END else mark)[0] for mark in (*MARKS, END)}

    def of(self, prediction: Prediction) -> Spellings:
        """For the words of its lexicon. The user's are spelled once, and the context's each time."""
        personal, size = prediction.personal, len(prediction.probabilities)
        if personal is not self._personal:
            self._personal, self._spellings = personal, self._up_to(len(personal.lexicon.base))
        if new := [personal.form(id) for id in range(len(self._spellings.is_word), len(personal.lexicon))]:
            self._spellings = _joined([self._spellings, self._spell(new)])
        if new := [prediction.spelled(id) for id in range(len(personal.lexicon), size)]:
            return _joined([self._spellings, self._spell(new)])
        return self._up_to(size)

    def _up_to(self, size: int) -> Spellings:
        return Spellings(*(column[..., :size] for column in self._spellings))

    def _spell(self, forms: list[str]) -> Spellings:
        other = [form.capitalize() if form.islower() else form.lower() for form in forms]
        written = [space + form for space in ("", " ") for form in (*forms, *other, *map(str.upper, forms))]
        first, second = (tokens.astype(np.int32).reshape(2, 3, -1) for tokens in self._tokenizer.openings(written))
        return Spellings(first, second, np.array([form[:1].isalpha() for form in forms]))


def _joined(parts: list[Spellings]) -> Spellings:
    return Spellings(*(np.concatenate(column, axis=-1) for column in zip(*parts, strict=True)))
