"""The loss for parameters/mixing.py: the letters of a word that are typed before it is among the best three.

To make that smooth, a word counts as missed by sigmoid(ln(P(third best rival) / P(word)) / SOFTNESS). Some
cross-entropy is added, since Space and phrases rely on the probabilities too. The mean is over three kinds of text:
strangers' messages with nothing learned, a writer's after their history, and replies with a chat on the screen.
"""

import copy
import math
from collections.abc import Callable
from statistics import fmean
from typing import NamedTuple, override

import numpy as np

from fitting.split import Split, Text
from swiftish.ngram.listing import arrange
from swiftish.ngram.packing import Array
from swiftish.ngram.table import Table
from swiftish.ngram.vocabulary import Vocabulary
from swiftish.personal.lexicon import Lexicon, Overlay
from swiftish.personal.model import UserModel
from swiftish.predict.base.model import Base
from swiftish.predict.history import StandIns
from swiftish.predict.mixing import Idiolect, Mixer
from swiftish.predict.predictor import Predictor
from swiftish.predict.surroundings import Page, Surroundings
from swiftish.text.secrets import mask
from swiftish.text.tokens import END, MARKS, NUMBER, START, UNKNOWN, is_word, spans, term, terms

WORDS = {"general": 400, "authors": 2500, "conversations": 5000}  # scored, of each file
SHARES = {"general": 0.2, "authors": 0.65, "conversations": 0.15}  # of the loss
MISSES = (2, 1, 1, 1)  # what a miss costs with so many letters typed
SOFTNESS, ENTROPY = 0.4, 0.1
SCREEN = 20  # lines
COMMONEST = 2500  # words that are rivals even if a file lacks them
_OTHERS = "<others>"

LIMITS = dict.fromkeys(["PAIR_TRUST", "PHRASE_TRUST", "NAME_TRUST"], (0, 1))
LIMITS |= dict.fromkeys(["PAIR_MOST", "PHRASE_MOST", "CACHE_SHARE", "SURROUNDINGS_ADDRESSED"], (0, 0.95))
# Mashing should give the writer's own sentences, which is not what predicts best.
FIXED = {f"HABITUAL_{order}_{name}" for order in ("PAIR", "PHRASE") for name in ("STRENGTH", "DISCOUNT")}
MECHANISMS = {
    "rescaling by habit": {"HABIT_POWER": 0},
    "rescaling by the cache": {"CACHE_POWER": 0},
    "interpolating the cache": {"CACHE_SHARE": 1e-9},
    "the cache's long memory": {"CACHE_LONG_WEIGHT": 0},
    "less weight for the very last words": {"CACHE_STUTTER_AGE": 1e-3},
    "bigrams": {"PAIR_MOST": 1e-9},
    "more weight for recent bigrams": {"PAIR_WHEN_NEW": 0},
    "longer n-grams": {"PHRASE_MOST": 1e-9},
    "discounting the implausible more": {"PAIR_PLAUSIBLE": 1e-20, "PHRASE_PLAUSIBLE": 1e-20},
    "rescaling by the screen": {"SURROUNDINGS_POWER": 0},
    "addressing a speaker on the screen": {"SURROUNDINGS_ADDRESSED": 1e-9},
}


def objective(split: Split) -> Callable[[], float]:
    base = Base()
    kinds = {kind: [Typist(base, text, kind) for text in split.texts(kind, words)] for kind, words in WORDS.items()}
    return lambda: sum(SHARES[kind] * fmean(each.loss() for each in typists) for kind, typists in kinds.items())


class Place(NamedTuple):
    """A word to predict, with all that no constant affects."""

    base: Array
    ids: Array
    styles: Array
    word: int
    rivals: list[Array]  # the other words that would be offered, for each number of letters typed


class Typist:
    """One file's messages, ready to be mixed again and again."""

    def __init__(self, base: Base, text: Text, kind: str) -> None:
        history = list(map(mask, text.history)) if kind == "authors" else []
        messages = [("", line) for line in text.lines]
        if kind == "conversations":  # each line is <name> message
            lines = [*text.history[-SCREEN:], *text.lines]
            messages = [
                ("\n".join(lines[at - SCREEN : at]), lines[at].partition(" ")[2]) for at in range(SCREEN, len(lines))
            ]
        seen = {each for text in [*history, *(text for pair in messages for text in pair)] for each in terms(text)}
        self._base = Narrowed(base, seen)
        predictor = Predictor(self._base, user := UserModel(self._base.table.vocabulary))
        user.learn(history)
        self._messages: list[tuple[UserModel, Page, list[Place]]] = []
        self._words: dict[str, Array] = {}
        for screen, message in messages:
            places = [place for span in spans(message) if (place := self._place(predictor, screen, message, *span))]
            self._messages.append((_frozen(user), Page(screen, user), places))
            if kind == "authors":
                user.learn([mask(message)])

    def loss(self) -> float:
        losses = []
        for user, page, places in self._messages:
            mixer = Mixer(Idiolect(self._base.marginal, user), Surroundings(page, user))
            for base, ids, styles, word, rivals in places:
                mixer.mix(p := base.copy(), ids, styles, use_cache=True)
                chance, p[word] = p.item(word) + 1e-12, 0
                thirds = (np.partition(p.take(each), -3).item(-3) if len(each) > 2 else 0 for each in rivals)
                misses = (1 - 1 / (1 + (third / chance) ** (1 / SOFTNESS)) for third in thirds)
                losses.append(math.sumprod(MISSES[: len(rivals)], misses) - ENTROPY * math.log(chance))
        return fmean(losses)

    def _place(self, predictor: Predictor, screen: str, message: str, start: int, stop: int) -> Place | None:
        state, word = predictor.start(message[:start], surroundings=screen), term(message[start:stop])
        if not is_word(word) or (id := state.lexicon.id(word)) is None:
            return None
        rivals = [self._starting_with(word[:letters], state.lexicon) for letters in range(len(word))[: len(MISSES)]]
        return Place(state.base_probabilities, state.ids, state.styles, id, rivals)

    def _starting_with(self, typed: str, lexicon: Lexicon) -> Array:
        def words(ids: range | list[int]) -> list[int]:
            return [id for id in ids if is_word(word := lexicon.term(id)) and word != typed]

        if typed not in self._words:
            self._words[typed] = np.array(words(lexicon.base.starting_with(typed)), np.intp)
        return np.append(self._words[typed], np.array(words(lexicon.own_starting_with(typed)), np.intp))


def _frozen(user: UserModel) -> UserModel:
    """A copy that further learning leaves as it is, as far as the mixing looks."""
    frozen = copy.copy(user)
    frozen.weights, frozen.lexicon = user.weights.copy(), Overlay(user.lexicon)
    return frozen


class Narrowed(Base):
    """A base model over just the terms of some text, with one more for all the others.

    The mixing treats alike all words that it has no count for, so it gives the same figures, many times sooner.
    """

    def __init__(self, base: Base, terms: set[str]) -> None:
        whole, stand_ins = base.table.vocabulary, StandIns(base.table)
        ids = {id for term in {*terms, *MARKS, START, END, UNKNOWN, NUMBER} for id in _shown(term, whole, stand_ins)}
        ids.update(np.argsort(-base.marginal)[:COMMONEST].tolist())
        vocabulary = Vocabulary.of([_OTHERS, *map(whole.form, ids)])
        self._base, self._others = base, vocabulary.id(_OTHERS)
        self._ids = np.array([whole.id(vocabulary.term(id)) or 0 for id in range(len(vocabulary))])
        self.marginal = self._narrowed(base.marginal)
        trie, _ = arrange([np.arange(len(vocabulary))[:, None]], len(vocabulary))
        self.table = Table(vocabulary, trie, [np.log10(self.marginal)], [], metadata=base.table.metadata)

    @override
    def distribution(self, history: list[int], out: Array) -> None:
        p = np.empty(len(self._base.table.vocabulary), np.float32)
        self._base.distribution([self._ids.item(id) if 0 <= id < len(self._ids) else -1 for id in history], p)
        out[:] = self._narrowed(p)

    def _narrowed(self, p: Array) -> Array:
        kept = p.take(self._ids)
        kept[self._others] = 0
        kept[self._others] = p.sum() - kept.sum()
        return kept


def _shown(term: str, vocabulary: Vocabulary, stand_ins: StandIns) -> list[int]:
    return (stand_ins.of(term) or []) if (id := vocabulary.id(term)) is None else [id]
