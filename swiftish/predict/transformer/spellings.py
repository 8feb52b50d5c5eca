"""How the transformer spells the lexicon's words: its tokens are pieces of them."""

from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from swiftish.ngram.packing import Array
from swiftish.ngram.vocabulary import Vocabulary
from swiftish.personal.model import UserModel
from swiftish.predict.prediction import Prediction
from swiftish.text.tokens import END, MARKS

if TYPE_CHECKING:
    from swiftish.neural.tokenizer import Tokenizer

BATCH = 500  # words; few enough not to keep the GIL from the UI
USUAL, OTHER_CASE, SHOUTED = CASES = range(3)


class Spellings(NamedTuple):
    """Some words' opening tokens, by [space before it or not, case, word]."""

    first: Array
    second: Array  # NOTHING if the first is the whole word
    is_word: Array  # by word alone

    def of_words(self, ids: slice | Array) -> Spellings:
        return Spellings(*(column[..., ids] for column in self))

    def after(self, text: str) -> Spellings:
        """With a space or without, as this text calls for. Straight after a mark, a word may come either way."""
        spacings = slice(1, 2) if text.endswith(" ") else slice(0, 2) if text[-1:].strip() else slice(0, 1)
        return Spellings(self.first[spacings], self.second[spacings], self.is_word)


class TokenizedLexicon:
    """The spellings of any prediction's words. The base model's and the user's are tokenized once."""

    def __init__(self, tokenizer: Tokenizer, base: Vocabulary) -> None:
        self._tokenizer = tokenizer
        ids = range(len(base))
        self._spellings = _joined([self._spell([base.form(id) for id in ids[at : at + BATCH]]) for at in ids[::BATCH]])
        self._personal: UserModel | None = None  # whose words follow the base's in `_spellings`
        self._context_words: list[str] = []  # which follow those
        self.marks = {mark: tokenizer.encode("\n" if mark == END else mark)[0] for mark in (*MARKS, END)}

    def of(self, prediction: Prediction) -> Spellings:
        personal, size = prediction.personal, len(prediction.probabilities)
        if personal is not self._personal:
            self._personal, self._context_words = personal, []
            self._spellings = self._spellings.of_words(slice(len(personal.lexicon.base)))
        lasting = len(self._spellings.is_word) - len(self._context_words)
        learned = [personal.form(id) for id in range(lasting, len(personal.lexicon))]
        context_words = [prediction.spelled(id) for id in range(len(personal.lexicon), size)]
        if learned or context_words != self._context_words[: len(context_words)]:
            self._spellings = _joined([self._spellings.of_words(slice(lasting)), self._spell(learned + context_words)])
            self._context_words = context_words
        return self._spellings.of_words(slice(size)).after(prediction.text)

    def _spell(self, forms: list[str]) -> Spellings:
        is_word = [form[:1].isalpha() for form in forms]
        # Other terms' tokens are never used, and some, such as ½, would merge with the line break before them.
        forms = [form if is_spelled else "x" for form, is_spelled in zip(forms, is_word, strict=True)]
        other = [form.capitalize() if form.islower() else form.lower() for form in forms]
        written = [space + form for space in ("", " ") for form in (*forms, *other, *map(str.upper, forms))]
        first, second = (tokens.reshape(2, len(CASES), -1) for tokens in self._tokenizer.openings(written))
        return Spellings(first, second, np.array(is_word))


def _joined(parts: list[Spellings]) -> Spellings:
    return Spellings(*(np.concatenate(column, axis=-1) for column in zip(*parts, strict=True)))
