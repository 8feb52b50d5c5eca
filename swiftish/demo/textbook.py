"""The lecture's raw algorithm in place of the keyboard's own guesses."""

from swiftish.engine import Engine
from swiftish.keyboard.bar import Bar, Suggester
from swiftish.keyboard.draft import Draft, Edit
from swiftish.ngram.textbook.corpus import Corpus, Step
from swiftish.settings import Settings
from swiftish.text.clitics import textbook_tokens

HIGHEST_ORDER = 5
_REACH = 1000  # characters, which hold the last few tokens


class _Apart(Bar):
    def edit(self, text: str, suggestion: str) -> Edit:
        """Every token stands apart, marks too, as the model sees them."""
        return Edit(self.start, self.stop, f" {suggestion}" if text[: self.start][-1:].strip() else suggestion)


class TextbookSuggester(Suggester):
    """No smoothing, no correction and no learning: the bar is the three highest counts."""

    def __init__(self, engine: Engine, corpus: Corpus) -> None:
        super().__init__(engine.predictor, engine.speller)
        self.corpus, self.n, self.backs_off = corpus, 1, False

    def step(self, draft: Draft, top: int = 3) -> Step:
        tokens = textbook_tokens(draft.text[max(0, draft.cursor - _REACH) : draft.cursor].replace("’", "'"))
        return self.corpus.step(tokens, self.n, 1 if self.backs_off else self.n, top)

    def bar(self, draft: Draft, settings: Settings, *, typed_from: int | None, mashed: int | None) -> Bar:
        step = self.step(draft)
        words = tuple(word for word, _ in step.lookups[-1].followers) if step.word else ()
        return _Apart(words, step.word if is_between_tokens(draft) else None, draft.cursor, draft.cursor, "")


def is_between_tokens(draft: Draft) -> bool:
    return not draft.text[: draft.cursor][-1:].strip()
