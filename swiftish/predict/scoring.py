"""How likely a text is: the one scorer, behind `score` and `pipe`'s candidates."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import accumulate, islice
from typing import NamedTuple

import numpy as np

from swiftish.errors import SwiftishError
from swiftish.ngram.building.smoothing import NEVER
from swiftish.ngram.counting import BREAK
from swiftish.personal.phrases import ORDER
from swiftish.predict.base.batch import Query
from swiftish.predict.base.model import Base
from swiftish.predict.habits import Habits
from swiftish.predict.history import HISTORY
from swiftish.predict.mixing import Mixer
from swiftish.predict.predictor import Predictor, State
from swiftish.predict.unknown.model import UnknownWordModel
from swiftish.text.secrets import has_cue
from swiftish.text.tokens import END, NUMBER, START, STOPS, UNKNOWN, lower, term, tokenize

_BATCH = 250_000  # characters that are scored together, each with some 300 bytes of working memory


@dataclass(frozen=True)
class Word:
    """A token, and how likely it was where it stands."""

    token: str
    log10: float
    known: bool = True

    @property
    def surprise(self) -> float:
        """In bits."""
        return 0 - self.log10 / math.log10(2)


@dataclass(frozen=True)
class Score:
    """A sentence, and how likely each of its tokens was."""

    sentence: str
    words: list[Word]  # the last is the sentence's end

    @property
    def log10(self) -> float:
        return sum(word.log10 for word in self.words)

    @property
    def perplexity(self) -> float:
        return math.pow(10, min(-self.log10 / len(self.words), 300))


class _Token(NamedTuple):
    """A token's ids."""

    id: int | None  # the table's
    own: int | None  # the same or, if only the user has written it, theirs
    shown: list[int]  # what the base model is shown in its place


class Scorer:
    """The keyboard's probabilities. A built table's are exact, then bent by the user's words and the transformer.

    With neither, such a table gives what KenLM's `query` does.
    """

    def __init__(self, predictor: Predictor) -> None:
        self.predictor, self.table = predictor, predictor.base.table
        self._find, self._spelling = self.table.vocabulary.id, UnknownWordModel(self.table)
        self._start, self._end, self._unknown = (self._find(special) or 0 for special in (START, END, UNKNOWN))
        self._stops = [id for stop in STOPS if (id := self._find(stop)) is not None]
        # The built-in tables have no use for END: a sentence ends with a stop, and the next starts afresh.
        self._has_ends = bool(self.table.metadata.get("ends"))
        self._split, self._id = lru_cache(1 << 16)(self._split_chunk), lru_cache(1 << 16)(self._table_id)

    def score(self, sentence: str, *, tokenized: bool = False) -> Score:
        """A `tokenized` sentence is split at white space and nowhere else."""
        return next(self.score_all([sentence], tokenized=tokenized))

    def score_all(self, sentences: Iterable[str], *, tokenized: bool = False) -> Iterator[Score]:
        """The same for each. With one built-in language and no transformer, this is several times quicker."""
        for batch in _batches(sentences):
            texts = [self._tokens(sentence, tokenized) for sentence in batch]
            if self._has_ends:
                scored: Iterable[list[Word]] = map(self._by_built_table, texts)
            elif not self._is_adapted():
                scored = self._in_batch(texts)
            elif self.predictor.refiner or self.predictor.base.is_mixture:  # these weigh a whole distribution
                scored = map(self._by_states, texts)
            else:
                scored = map(self._without_secrets, texts, self._in_batch(texts), strict=True)
            yield from map(Score, batch, scored, strict=True)

    def log_probability(self, state: State, tokens: Iterable[str]) -> float:
        """ln P(these tokens come next), as the keyboard has it in this state."""
        log10 = 0.0
        for token in tokens:
            log10 += self._word_after(state, token).log10
            state = state.advance(token)
        return log10 * math.log(10)

    def _word_after(self, state: State, token: str) -> Word:
        prediction = state.distribution(token)
        p, id = prediction.probabilities, self._id(token)
        if (id := prediction.lexicon.id(term(token)) if id is None else id) is not None and p.item(id):
            return Word(token, _log10(p.item(id)))
        return self._unknown_word(token, _log10(p.item(self._unknown)))

    def _unknown_word(self, token: str, log10: float) -> Word:
        """From UNKNOWN's figure. In the built-in tables that is for all other words together, and this is one."""
        if not self._has_ends and term(token) != NUMBER:
            log10 += self._spelling.log_probability(term(token)) / math.log(10)
        return Word(token, log10, known=False)

    def _by_states(self, tokens: list[str]) -> list[Word]:
        states = islice(self._states(tokens), len(tokens) + bool(self._endings(tokens)))
        return [self._word_at(place, state, tokens) for place, state in enumerate(states)]

    def _word_at(self, place: int, state: State, tokens: list[str]) -> Word:
        """The token at this place or, after the last, the sentence's end."""
        if place < len(tokens):
            return self._word_after(state, tokens[place])
        return Word(END, _log10(float(state.distribution().probabilities[self._endings(tokens)].sum())))

    def _in_batch(self, texts: list[list[str]]) -> Iterator[list[Word]]:
        read = cache(self._read_token)
        queries, ngrams = list[Query](), list[list[int]]()  # in the base model's ids, and in the user's
        for tokens in texts:
            history, own_history = [self._start], [*[BREAK] * (ORDER - 2), self._start]
            for token in tokens:
                id, own, shown = read(token)
                queries.append((history, self._unknown if id is None else id))
                ngrams.append([*own_history, self._unknown if own is None else own])
                history, own_history = history[1 - HISTORY :] + shown, [*own_history[1:], BREAK if own is None else own]
            queries += [(history, id) for id in self._endings(tokens)]
            ngrams += [[*own_history, id] for id in self._endings(tokens)]
        if self._is_adapted():
            habits = _habits(self.predictor.base, self.predictor.mixer_for(""))
            found = iter(habits.probabilities(queries, np.array(ngrams)).tolist())
        else:
            found = iter(self.predictor.base.probabilities(queries).tolist())
        for tokens in texts:
            words = [self._word(token, _log10(next(found)), read(token).own) for token in tokens]
            endings = [next(found) for _ in self._endings(tokens)]
            yield [*words, Word(END, _log10(sum(endings)))] if endings else words

    def _read_token(self, token: str) -> _Token:
        if (id := self._id(token)) is not None:
            return _Token(id, id, [id])
        personal, shown = self.predictor.personal, self.predictor.stand_ins.of(term(token))
        own = personal.lexicon.id(term(token))
        return _Token(None, own if own and personal.uses(own) else None, [self._unknown] if shown is None else shown)

    def _by_built_table(self, tokens: list[str]) -> list[Word]:
        """The table's own figures, each times the factor by which the keyboard's differs from its base model's."""
        state = self.predictor.start(use_cache=False) if self._is_adapted() else None
        context, words = [self._start], []
        for token in *tokens, None:
            id = self._end if token is None else self._id(token)
            shown = self._unknown if id is None else id
            word = self._word(token or END, self.table.log_probability(context, shown), id)
            if state and id is None and (own := self._word_after(state, word.token)).known:
                word = own
            elif state and context[-1] not in self._stops:  # the keyboard has no view on what ends a line after a stop
                word = Word(word.token, min(word.log10 + _lift(state, shown), 0), word.known)
            words.append(word)
            context.append(shown)
            state = state and state.advance(word.token)
        return words

    def _word(self, token: str, log10: float, id: int | None) -> Word:
        return self._unknown_word(token, log10) if id is None else Word(token, log10)

    def _without_secrets(self, tokens: list[str], words: list[Word]) -> list[Word]:
        """A batch's words, less the user's habits wherever a secret may stand: a score must not confirm a guess."""
        if has_cue(" ".join(tokens)):
            for place, state in enumerate(islice(self._states(tokens), len(words))):
                if state.is_near_secret:
                    words[place] = self._word_at(place, state, tokens)
        return words

    def _states(self, tokens: list[str]) -> Iterator[State]:
        """Before each token, and after the last."""
        return accumulate(tokens, State.advance, initial=self.predictor.start(use_cache=False))

    def _endings(self, tokens: list[str]) -> list[int]:
        """The ways in which a sentence without a stop could end."""
        return [] if self._id(tokens[-1]) in self._stops else [self._end, *self._stops]

    def _is_adapted(self) -> bool:
        return bool(len(self.predictor.personal.used) or self.predictor.refiner)

    def _tokens(self, sentence: str, tokenized: bool) -> list[str]:
        if not (chunks := sentence.split()):
            raise SwiftishError("there is nothing to score in an empty sentence")
        return chunks if tokenized else [token for chunk in chunks for token in self._split(chunk)]

    def _split_chunk(self, chunk: str) -> list[str]:
        """A table made by another tool may have words, such as `e-mail`, that our tokenizer would split."""
        return [chunk] if self._find(lower(chunk)) is not None else tokenize(chunk)

    def _table_id(self, token: str) -> int | None:
        id = self._find(lower(token))
        return self._find(term(token)) if id is None else id


def _batches(sentences: Iterable[str]) -> Iterator[list[str]]:
    batch, size = list[str](), 0
    for sentence in sentences:
        batch.append(sentence)
        if (size := size + len(sentence)) >= _BATCH:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


@lru_cache(1)
def _habits(base: Base, mixer: Mixer) -> Habits:
    return Habits(base, mixer)


def _lift(state: State, id: int) -> float:
    base = state.base_probabilities
    return _log10(state.distribution().probabilities.item(id)) - _log10(base.item(id) / float(base.sum()))


def _log10(probability: float) -> float:
    return math.log10(probability) if probability > 0 else NEVER
