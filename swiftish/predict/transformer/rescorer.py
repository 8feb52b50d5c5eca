"""The transformer as the predictor's refiner: waited for by the commands, in the background in the app.

The app imports this as it starts, so whatever is slow to import comes later, on the worker's thread.
"""

from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING

from swiftish.neural.prompt import Transcript
from swiftish.neural.request import Request
from swiftish.neural.scheduler import Scheduler
from swiftish.predict.prediction import Prediction
from swiftish.predict.predictor import Predictor
from swiftish.predict.transformer.mixture import mix
from swiftish.predict.transformer.spellings import TokenizedLexicon
from swiftish.predict.transformer.token_to_word import TokenToWord
from swiftish.text.tokens import fold

if TYPE_CHECKING:
    from swiftish.neural.model import Model

KEPT = 10  # predictions' passes: enough for the bar and the longest phrase
AT_HAND = 2  # passes
LETTERS = 12  # typed; later ones call for no further pass


class Pass:
    """What the transformer has said so far about one prediction."""

    def __init__(self, request: Request, words: TokenToWord) -> None:
        self.request, self.words = request, words

    @cached_property
    def prediction(self) -> Prediction:
        ngrams = self.words.prediction
        return replace(ngrams, probabilities=mix(ngrams, self.words.probabilities()), unrefined=ngrams)


class NeuralRescorer:
    """Gives the transformer its say in predictions.

    Without `on_ready` it loads at once, `refine` waits, and a failure is raised. With it `refine` never waits.
    It is called, from another thread, when it is worth asking again, or when `failure` has been set.
    """

    def __init__(self, predictor: Predictor, on_ready: Callable[[], None] | None = None) -> None:
        self._vocabulary = predictor.base.table.vocabulary
        self._passes: Callable[[Prediction], dict[str | None, Pass]] = lru_cache(KEPT)(lambda prediction: {})
        self._newest: deque[TokenToWord] = deque()
        self._transcript = lru_cache(1)(lambda bans: Transcript())  # a new one when a word is forgotten
        self._scheduler = Scheduler(self._prepare, on_ready)

    @property
    def failure(self) -> str | None:
        return self._scheduler.failure

    def refine(self, prediction: Prediction, typed: str) -> Prediction:
        """After the first pass, each start of `typed` in turn may call for a second one, as it did when it was typed.

        So the finished result depends on the state and the letters, and not on what was asked before.
        """
        passes, key = self._passes(prediction), fold(typed)[:LETTERS]  # by the letters that they are for
        if not (latest := passes.get(None) or self._first_pass(prediction)):
            return prediction
        passes[None] = latest
        is_new = key not in passes
        for letters in (key[:length] for length in range(len(key) + 1)):
            if not (better := passes.get(letters) or self._second_pass(latest, letters)):
                return latest.prediction
            passes[letters] = latest = better
        if is_new and self._scheduler.works_ahead:
            self._expect_best_word(latest, typed)
        return latest.prediction

    def log_probabilities(self, sentences: Sequence[str]) -> list[float] | None:
        """ln P of each as a whole message, whoever wrote it. This waits, but is None until the model has loaded."""
        model = self._scheduler.model
        return model.log_probabilities(sentences) if model else None

    def close(self) -> None:
        self._scheduler.close()

    def _prepare(self, model: Model) -> None:
        self._lexicon = TokenizedLexicon(model.tokenizer, self._vocabulary)

    def _first_pass(self, prediction: Prediction) -> Pass | None:
        personal, screen = prediction.personal, prediction.state.surroundings.text
        transcript = self._transcript(tuple(personal.bans.all))
        request = Request(transcript.preamble(personal.recent_messages, screen), prediction.text)
        if (tokens := self._scheduler.answer(request)) is None:
            return None
        return self._pass(request, TokenToWord.first_pass(prediction, self._lexicon, tokens))

    def _second_pass(self, earlier: Pass, letters: str) -> Pass | None:
        if not (firsts := earlier.words.in_doubt(letters)):
            return earlier
        if (rows := self._scheduler.answer(earlier.request._replace(firsts=firsts))) is None:
            return None
        return self._pass(earlier.request, earlier.words.second_pass(firsts, rows))

    def _pass(self, request: Request, words: TokenToWord) -> Pass:
        """Only the newest keep what makes a further pass quick."""
        self._newest.append(words)
        if len(self._newest) > AT_HAND:
            self._newest.popleft().release()
        return Pass(request, words)

    def _expect_best_word(self, latest: Pass, typed: str) -> None:
        """If it is taken, the next bar is ready at once."""
        prediction = latest.prediction
        for id in prediction.completions(typed, 1):
            self._scheduler.expect(latest.request._replace(text=f"{prediction.text}{prediction.form(id, typed)} "))
