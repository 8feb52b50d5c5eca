"""The loss for parameters/neural.py: the cross-entropy of real messages, in nats a token, after the first pass.

The installed transformer reads each text once, which takes a few minutes. At each token only a sample of the
lexicon is kept, weighted so that it estimates the mixture's sum over all words (Horvitz and Thompson, 1952).
"""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from fitting.split import Split, Text
from swiftish.neural.install import ready
from swiftish.neural.model import Model
from swiftish.neural.request import NOTHING
from swiftish.ngram.packing import Array
from swiftish.personal.model import UserModel
from swiftish.predict.base.model import Base
from swiftish.predict.prediction import Prediction
from swiftish.predict.predictor import Predictor
from swiftish.predict.transformer.mixture import log_linear, mix
from swiftish.predict.transformer.rescorer import request_for
from swiftish.predict.transformer.spellings import OTHER_CASE, USUAL, TokenizedLexicon
from swiftish.predict.transformer.token_to_word import TokenToWord, case_weights, claims, rates
from swiftish.text.secrets import mask
from swiftish.text.tokens import MARKS, is_word, spans, term

WORDS = {"general": 500, "authors": 450}  # scored, of each file
SAMPLE = 50  # a word is kept with this many times its probability
RAREST = 1e-7  # added to each probability: a word that is rarer is typed in full anyway

LIMITS = dict.fromkeys(["OTHER_CASE", "SHOUTED"], (0, 1))
MECHANISMS = {
    "tempering the claims": {"TEMPER": 1},
    "the other case": {"OTHER_CASE": 0},
    "shouted spellings": {"SHOUTED": 0},
    "a smaller claim for unfinished words": {"UNFINISHED": 1},
    "the claim of unknown words": {"UNKNOWN": 1e-15},
    "the hedge": {"HEDGE": 0},
    "dividing by the base model": {"BASE": 0},
    "more weight for the n-grams early on": {"EARLY": 0},
}


class Sample(NamedTuple):
    """The words that are kept at one token or, joined, at many. Each token's first word is the one written."""

    # By word:
    ngram: Array
    base: Array
    not_spelled: Array  # the transformer's probability, for a mark or a number
    weight: Array
    place: Array
    # By spelling, of those words and of all that share a first token with one:
    word: Array  # -1 for the latter
    first: Array
    claimant: Array  # its word's n-gram probability
    case: Array
    is_unfinished: Array
    # By first token:
    tokens: Array


def objective(split: Split) -> Callable[[], float]:
    base, model, chance = Base(), Model(ready().folder), np.random.default_rng(split.seed)
    lexicon = TokenizedLexicon(model.tokenizer, base.table.vocabulary)
    samples = [
        _sample(TokenToWord.first_pass(prediction, lexicon, model.answer(request_for(prediction))), written, chance)
        for kind, words in WORDS.items()
        for text in split.texts(kind, words)
        for prediction, written in _typed(base, text, learns=kind == "authors")
    ]
    joined, starts = _join(samples)
    return lambda: _cross_entropy(joined, starts)


def _cross_entropy(sample: Sample, starts: Array) -> float:
    claimed = claims(sample.claimant, case_weights(False).take(sample.case), sample.is_unfinished)
    shares = claimed * rates(sample.tokens, sample.first, claimed).take(sample.first)
    neural = np.bincount(sample.word + 1, shares, len(sample.ngram) + 1)[1:] + sample.not_spelled
    mixed = log_linear(neural, sample.ngram, sample.base, sample.place)
    return -float(np.log(RAREST + mixed[starts] / np.add.reduceat(mixed * sample.weight, starts)).mean())


def _typed(base: Base, text: Text, learns: bool) -> Iterator[tuple[Prediction, int]]:
    """The n-grams' prediction before each word or mark that they know, and its id."""
    predictor = Predictor(base, UserModel(base.table.vocabulary))
    predictor.personal.learn([mask(message) for message in text.history if learns])
    for message in text.lines:
        for start, stop in spans(message):
            if is_word(token := term(message[start:stop])) or token in MARKS:
                prediction = predictor.predict(message[:start].rstrip(" ") + " " * bool(start))
                if (id := prediction.lexicon.id(token)) is not None:
                    yield prediction, id
        if learns:
            predictor.personal.learn([mask(message)])


def _sample(words: TokenToWord, written: int, chance: np.random.Generator) -> Sample:
    prediction, neural = words.prediction, words.probabilities()
    kept = np.minimum(SAMPLE * mix(prediction, neural), 1)
    kept[written] = 1
    ids = np.flatnonzero(chance.random(len(kept)) < kept)
    ids = np.array([written, *ids[ids != written]])
    rows = np.full(len(kept), -1)
    rows[ids] = np.arange(len(ids))

    first, second, is_spelled = words.lexicon.of(prediction)
    tokens = np.unique(first[..., ids[is_spelled[ids]]])
    _, case, word = rivals = np.nonzero(np.isin(first, tokens) & is_spelled & _matters(words, rows))
    if prediction.opens_sentence:
        case = np.where(case == OTHER_CASE, USUAL, case)  # either is as good
    return Sample(
        ngram=prediction.probabilities[ids],
        base=prediction.state.base_probabilities[ids],
        not_spelled=neural[ids] * ~is_spelled[ids],
        weight=1 / kept[ids],
        place=np.full(len(ids), len(prediction.ids)),
        word=rows[word].astype(np.int32),
        first=tokens.searchsorted(first[rivals]).astype(np.int32),
        claimant=prediction.probabilities[word],
        case=case.astype(np.int8),
        is_unfinished=second[rivals] != NOTHING,
        tokens=words.tokens[tokens],
    )


def _matters(words: TokenToWord, rows: Array) -> Array:
    """Whether a spelling is a kept word's, or has more than a trace of its first token."""
    first, _, _ = words.lexicon.of(words.prediction)
    upper_claim = claims(words.prediction.probabilities, np.ones(1, np.float32), np.zeros(1, bool))
    return np.asarray((rows >= 0) | (upper_claim * words.rates[first] > 3e-4 * words.tokens[first]))


def _join(samples: list[Sample]) -> tuple[Sample, Array]:
    """One sample in which each token's words and first tokens have numbers of their own, and where each one's start."""
    starts = np.cumsum([0, *(len(each.ngram) for each in samples[:-1])])
    firsts = np.cumsum([0, *(len(each.tokens) for each in samples[:-1])])
    renumbered = [
        each._replace(word=np.where(each.word < 0, -1, each.word + start), first=each.first + first)
        for each, start, first in zip(samples, starts.tolist(), firsts.tolist(), strict=True)
    ]
    return Sample(*map(np.concatenate, zip(*renumbered, strict=True))), starts
