"""The loss for parameters/neural.py: the cross-entropy of real messages, in nats a token, after the first pass.

It is the sum of two: before a token, and once its first letter is known, which is where most keys are saved.
The installed transformer reads each text once, which takes a few minutes. At each token only a sample of the
lexicon is kept, weighted so that it estimates the sums over all words (Horvitz and Thompson, 1952).
"""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from fitting.split import Split, Text
from swiftish.neural.install import ready
from swiftish.neural.model import Model
from swiftish.neural.prompt import preamble
from swiftish.neural.request import NOTHING, Request
from swiftish.ngram.packing import Array
from swiftish.personal.model import UserModel
from swiftish.predict.base.model import Base
from swiftish.predict.prediction import Prediction
from swiftish.predict.predictor import Predictor
from swiftish.predict.transformer.mixture import log_linear, mix
from swiftish.predict.transformer.spellings import OTHER_CASE, USUAL, TokenizedLexicon
from swiftish.predict.transformer.token_to_word import TokenToWord, case_weights, claims, rates
from swiftish.text.secrets import mask
from swiftish.text.tokens import MARKS, fold, is_word, spans, term

WORDS = {"general": 500, "authors": 450}  # scored, of each file
SAMPLE = 50  # a word is kept with this many times its probability, in either case
RIVALS = 4  # and another word's spelling with this many times its share of a kept one's first token
RAREST = 1e-7  # added to each probability: a word that is rarer is typed in full anyway

FIXED = {"HABIT_CONTEXT", "HABIT_USES", "HABIT_LEAD", "DOUBTFUL", "WORTH_A_PASS"}
LIMITS = dict.fromkeys(["OTHER_CASE", "SHOUTED"], (0, 1))
MECHANISMS = {
    "tempering the claims": {"TEMPER": 1},
    "the other case": {"OTHER_CASE": 0},
    "shouted spellings": {"SHOUTED": 0},
    "a smaller claim for unfinished words": {"UNFINISHED": 1},
    "the claim of unknown words": {"UNKNOWN": 1e-15},
    "the hedge": {"HEDGE": 0},
    "what is particular to the user": {"PERSONAL": 0},
    "more weight for the n-grams early on": {"EARLY": 0},
}


class Sample(NamedTuple):
    """The words that are kept at one token or, joined, at many. Each token's first word is the one written."""

    # By word:
    ngram: Array
    base: Array
    not_spelled: Array  # the transformer's probability, for a mark or a number
    weight: Array
    starts_alike: Array  # as the one written
    place: Array
    # By spelling, of those words and of some that share a first token with one:
    word: Array  # -1 for the latter
    first: Array
    claimant: Array  # its word's n-gram probability
    case: Array
    is_unfinished: Array
    stands_for: Array  # how many like it
    # By first token:
    tokens: Array


def objective(split: Split) -> Callable[[], float]:
    base, model, chance = Base(), Model(ready().folder), np.random.default_rng(split.seed)
    lexicon = TokenizedLexicon(model.tokenizer, base.table.vocabulary)
    samples = [
        _sample(TokenToWord.first_pass(prediction, lexicon, _tokens(model, prediction)), written, chance)
        for kind, words in WORDS.items()
        for text in split.texts(kind, words)
        for prediction, written in _typed(base, text, learns=kind == "authors")
    ]
    joined, starts = _join(samples)
    return lambda: _cross_entropy(joined, starts)


def _cross_entropy(sample: Sample, starts: Array) -> float:
    claimed = claims(sample.claimant, case_weights(False).take(sample.case), sample.is_unfinished)
    shares = claimed * rates(sample.tokens, sample.first, claimed * sample.stands_for).take(sample.first)
    neural = np.bincount(sample.word + 1, shares, len(sample.ngram) + 1)[1:] + sample.not_spelled
    mixed = log_linear(neural, sample.ngram, sample.base, sample.place)
    totals = [np.add.reduceat(mixed * sample.weight * among, starts) for among in (True, sample.starts_alike)]
    return -sum(float(np.log(RAREST + mixed[starts] / (total + 1e-30)).mean()) for total in totals)


def _tokens(model: Model, prediction: Prediction) -> Array:
    return model.answer(Request(preamble(prediction.personal.recent_messages), prediction.text))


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
    mixed, starts_alike = mix(prediction, neural), np.zeros(len(neural), bool)
    starts_alike[words.starting_with(fold(prediction.lexicon.term(written))[:1])] = starts_alike[written] = True
    kept = np.minimum(SAMPLE * mixed * (1 + starts_alike / (mixed @ starts_alike + 1e-30)), 1)
    kept[written] = 1
    ids = np.flatnonzero(chance.random(len(kept)) < kept)
    ids = np.array([written, *ids[ids != written]])
    rows = np.full(len(kept), -1)
    rows[ids] = np.arange(len(ids))

    (first, second, is_spelled), _, shares = words.shares()
    tokens = np.unique(first[..., ids[is_spelled[ids]]])
    spacing, case, word = sharing = np.nonzero(np.isin(first, tokens) & is_spelled)
    share = shares[sharing] / (words.tokens[first[sharing]] + 1e-30)
    kept_spellings = np.where(rows[word] >= 0, 1, np.minimum(RIVALS * share, 1))
    is_kept = chance.random(len(word)) < kept_spellings
    _, case, word = spellings = spacing[is_kept], case[is_kept], word[is_kept]
    if prediction.opens_sentence:
        case = np.where(case == OTHER_CASE, USUAL, case)  # either is as good
    return Sample(
        ngram=prediction.probabilities[ids],
        base=prediction.state.base_probabilities[ids],
        not_spelled=neural[ids] * ~is_spelled[ids],
        weight=1 / kept[ids],
        starts_alike=starts_alike[ids],
        place=np.full(len(ids), len(prediction.ids)),
        word=rows[word],
        first=tokens.searchsorted(first[spellings]),
        claimant=prediction.probabilities[word],
        case=case,
        is_unfinished=second[spellings] != NOTHING,
        stands_for=1 / kept_spellings[is_kept],
        tokens=words.tokens[tokens],
    )


def _join(samples: list[Sample]) -> tuple[Sample, Array]:
    """One sample in which each token's words and first tokens have numbers of their own, and where each one's start."""
    starts = np.cumsum([0, *(len(each.ngram) for each in samples[:-1])])
    firsts = np.cumsum([0, *(len(each.tokens) for each in samples[:-1])])
    renumbered = [
        each._replace(word=np.where(each.word < 0, -1, each.word + start), first=each.first + first)
        for each, start, first in zip(samples, starts.tolist(), firsts.tolist(), strict=True)
    ]
    return Sample(*map(np.concatenate, zip(*renumbered, strict=True))), starts
