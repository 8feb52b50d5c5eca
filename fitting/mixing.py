"""The loss for parameters/mixing.py: the cross-entropy of real messages, in nats a token.

It is the mean over three kinds of text: strangers' messages with nothing learned, a writer's after their history, and
replies in a chat with its last lines on the screen.
"""

import math
from collections.abc import Callable
from statistics import fmean
from typing import override

import numpy as np

from fitting.split import Split, Text
from swiftish.ngram.listing import arrange
from swiftish.ngram.packing import Array
from swiftish.ngram.table import Table
from swiftish.ngram.vocabulary import Vocabulary
from swiftish.personal.model import UserModel
from swiftish.predict.base.model import Base
from swiftish.predict.history import StandIns
from swiftish.predict.predictor import Predictor
from swiftish.text.secrets import mask
from swiftish.text.tokens import END, MARKS, NUMBER, START, UNKNOWN, is_word, spans, term, terms

WORDS = {"general": 500, "authors": 900, "conversations": 2000}  # scored, of each file
SHARES = {"general": 0.3, "authors": 0.55, "conversations": 0.15}  # of the loss
SCREEN = 20  # lines
RAREST = 1e-7  # added to each probability: a word that is rarer is typed in full anyway
_OTHERS = "<others>"

LIMITS = dict.fromkeys(["PAIR_TRUST", "PHRASE_TRUST", "NAME_TRUST"], (0, 1))
LIMITS |= dict.fromkeys(["PAIR_MOST", "PHRASE_MOST", "CACHE_SHARE", "SURROUNDINGS_ADDRESSED"], (0, 0.95))
# Mashing should give the writer's own sentences, which is not what predicts best.
FIXED = {f"HABITUAL_{order}_{name}" for order in ("PAIR", "PHRASE") for name in ("STRENGTH", "TRUST", "PLAUSIBLE")}
MECHANISMS = {
    "rescaling by habit": {"HABIT_POWER": 0},
    "rescaling by the cache": {"CACHE_POWER": 0},
    "interpolating the cache": {"CACHE_SHARE": 1e-9},
    "the cache's long memory": {"CACHE_LONG_WEIGHT": 0},
    "more weight for the draft's words": {"CACHE_DRAFT_WEIGHT": 0},
    "less weight for the very last words": {"CACHE_STUTTER_AGE": 1e-3},
    "skip-grams": {"SKIP_POWER": 0},
    "bigrams": {"PAIR_MOST": 1e-9},
    "more weight for recent bigrams": {"PAIR_WHEN_NEW": 0},
    "more weight for the draft's bigrams": {"PAIR_IN_DRAFT": 0},
    "longer n-grams": {"PHRASE_MOST": 1e-9},
    "discounting the implausible more": {"PAIR_PLAUSIBLE": 1e-20, "PHRASE_PLAUSIBLE": 1e-20},
    "rescaling by the screen": {"SURROUNDINGS_POWER": 0},
    "addressing a speaker on the screen": {"SURROUNDINGS_ADDRESSED": 1e-9},
}


def objective(split: Split) -> Callable[[], float]:
    base = Base()
    kinds = {kind: [Typist(base, text, kind) for text in split.texts(kind, words)] for kind, words in WORDS.items()}
    return lambda: sum(SHARES[kind] * fmean(each.loss() for each in typists) for kind, typists in kinds.items())


class Typist:
    """Goes through one file's messages, token by token."""

    def __init__(self, base: Base, text: Text, kind: str) -> None:
        self._learns = kind == "authors"
        self._history = list(map(mask, text.history)) if self._learns else []
        self._messages = [("", line) for line in text.lines]
        if kind == "conversations":  # each line is <name> message
            lines = [*text.history[-SCREEN:], *text.lines]
            self._messages = [
                ("\n".join(lines[at - SCREEN : at]), lines[at].partition(" ")[2]) for at in range(SCREEN, len(lines))
            ]
        seen = [*self._history, *(text for pair in self._messages for text in pair)]
        self._base = Narrowed(base, {each for text in seen for each in terms(text)})

    def loss(self) -> float:
        predictor = Predictor(self._base, UserModel(self._base.table.vocabulary))
        predictor.personal.learn(self._history)
        logs = []
        for screen, message in self._messages:
            for start, stop in spans(message):
                if is_word(token := term(message[start:stop])) or token in MARKS:
                    prediction = predictor.start(message[:start], surroundings=screen).distribution()
                    id = prediction.lexicon.id(token)
                    logs.append(math.log(RAREST + (0 if id is None else prediction.probabilities.item(id))))
            if self._learns:
                predictor.personal.learn([mask(message)])
        return -fmean(logs)


class Narrowed(Base):
    """A base model over just the terms of some text, with one more for all the others, that remembers its answers.

    The mixing treats alike all words that it has no count for, so it gives the same figures, many times sooner.
    """

    def __init__(self, base: Base, terms: set[str]) -> None:
        whole, stand_ins = base.table.vocabulary, StandIns(base.table)
        ids = {id for term in {*terms, *MARKS, START, END, UNKNOWN, NUMBER} for id in _shown(term, whole, stand_ins)}
        vocabulary = Vocabulary.of([_OTHERS, *map(whole.form, ids)])
        self._base, self._others = base, vocabulary.id(_OTHERS)
        self._ids = np.array([whole.id(vocabulary.term(id)) or 0 for id in range(len(vocabulary))])
        self._answers: dict[tuple[int, ...], Array] = {}
        self.marginal = self._narrowed(base.marginal)
        trie, _ = arrange([np.arange(len(vocabulary))[:, None]], len(vocabulary))
        self.table = Table(vocabulary, trie, [np.log10(self.marginal)], [], metadata=base.table.metadata)

    @override
    def distribution(self, history: list[int], out: Array) -> None:
        if (key := tuple(history)) not in self._answers:
            p = np.empty(len(self._base.table.vocabulary), np.float32)
            self._base.distribution([self._ids.item(id) if 0 <= id < len(self._ids) else -1 for id in history], p)
            self._answers[key] = self._narrowed(p)
        out[:] = self._answers[key]

    def _narrowed(self, p: Array) -> Array:
        kept = p.take(self._ids)
        kept[self._others] = 0
        kept[self._others] = p.sum() - kept.sum()
        return kept


def _shown(term: str, vocabulary: Vocabulary, stand_ins: StandIns) -> list[int]:
    return (stand_ins.of(term) or []) if (id := vocabulary.id(term)) is None else [id]
