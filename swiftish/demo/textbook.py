"""The lecture's raw algorithm in place of the keyboard's own guesses."""

from swiftish.engine import Engine
from swiftish.keyboard.draft import Draft
from swiftish.ngram.textbook.corpus import Corpus, Step
from swiftish.suggest.bar import Bar, Edit, Kind, Suggestion
from swiftish.suggest.context import Context
from swiftish.suggest.suggester import Suggester
from swiftish.text.clitics import textbook_tokens

HIGHEST_ORDER = 5
_REACH = 1000  # characters, which hold the last few tokens


class TextbookSuggester(Suggester):
    """No smoothing, no correction and no learning: the bar is the three highest counts."""

    def __init__(self, engine: Engine, corpus: Corpus) -> None:
        super().__init__(engine.predictor, engine.speller)
        self.corpus, self.n, self.backs_off = corpus, 1, False

    def step(self, draft: Draft | Context, top: int = 3) -> Step:
        tokens = textbook_tokens(draft.text[max(0, draft.cursor - _REACH) : draft.cursor].replace("’", "'"))
        return self.corpus.step(tokens, self.n, 1 if self.backs_off else self.n, top)

    def bar(self, context: Context) -> Bar:
        step, cursor, is_between = self.step(context), context.cursor, is_between_tokens(context)
        gap = "" if is_between else " "  # every token stands apart, marks too, as the model sees them
        followers = step.lookups[-1].followers if step.word else []
        suggestions = tuple(Suggestion(Edit(cursor, cursor, gap + word), Kind.WORD, n) for word, n in followers)
        return Bar(suggestions, is_between and bool(suggestions), find_phrase=lambda bar: bar.space)


def is_between_tokens(draft: Draft | Context) -> bool:
    return not draft.text[: draft.cursor][-1:].strip()
