"""The base model, bent toward the user.

First the base distribution is tilted toward the words that the user favours, has used lately, and has
put two words after this one's neighbour. Then what they wrote after the last one, two, three and four
words is interpolated onto it, each with a discount.
"""

from typing import NamedTuple

import numpy as np

from swiftish.ngram.counting import BREAK
from swiftish.ngram.packing import Array
from swiftish.personal.encoding import Stream
from swiftish.personal.model import UserModel
from swiftish.personal.phrases import Followers, counts_by_order, places_after
from swiftish.predict.base.model import Base
from swiftish.predict.context import Context
from swiftish.predict.surroundings import Surroundings
from swiftish.text.capitals import LOWER

HISTORY = 30  # tokens that the base model sees
OWN_WORDS, OWN_PRIOR = 0.01, 500  # the base probability shared by words that only the user knows, and this many more
ROOM = 22_000  # more new words than a draft can hold
RECENT = 600  # tokens


class Tilt(NamedTuple):
    """Multiplies a word's probability by (1 + seen / expected) ** power."""

    prior: float  # how much text the expectation is taken over
    floor: float
    power: float

    def __call__(self, seen: Array, usual: Array) -> Array:
        factors: Array = (1 + seen / (self.prior * usual + self.floor)) ** self.power
        return factors


class Smoothing(NamedTuple):
    strength: float  # the weight that stays with the shorter contexts
    trust: float  # how much of a phrase seen once is kept, at most
    plausible: float  # the probability, from the shorter contexts, at which half of that is
    most: float  # the largest share that this context can take


HABIT, LATELY, SKIP = Tilt(4200, 4e-4, 0.6), Tilt(116, 1e-4, 0.32), Tilt(0.06, 0.38, 0.35)
# For pairs, then for longer phrases. Without use_cache it keeps closer to what was written, or sentences would splice.
WRITING = Smoothing(12, 0.27, 2e-4, 0.73), Smoothing(0.25, 0.46, 0.034, 0.63)
HABITUAL = Smoothing(1.5, 0.27, 6e-4, 1), Smoothing(0.5, 0.5, 1e-3, 1)
NAME_TRUST = 0.5  # a name or title seen once is likely to be seen again
RECENT_SHARE, RECENT_PRIOR = 0.036, 8.0
# Extra weight for a word, and for a pair of words: by age in tokens, and in the message being typed.
_AGES = np.arange(RECENT, 0, -1, dtype=np.float32)
WORD_BY_AGE, WORD_IN_DRAFT = 0.75 * np.exp(-_AGES / 30) + 0.09 * np.exp(-_AGES / 200), 0.6
NO_STUTTER = 1 - np.exp(-((_AGES / 5) ** 2))  # the very last words are not said again
PAIR_WHEN_NEW, PAIR_HALF_AGE, PAIR_IN_DRAFT = 23.0, 300.0, 100.0


class Mixer:
    """For one version of the user model and one text around the draft, with room for the draft's new words."""

    def __init__(self, base: Base, personal: UserModel, surroundings: Surroundings) -> None:
        self.base, self.personal, self.version, self.surroundings = base, personal, personal.version, surroundings
        self.blank = Context.blank(personal.encoder, surroundings.lexicon)
        self.size, known, used = len(surroundings.lexicon) + ROOM, len(personal.lexicon.base), personal.used
        self._before = personal.newest.then(surroundings.stream) if surroundings.given else personal.newest
        self._scratch, self._stream = np.zeros(self.size, np.float32), self._before
        own_word = OWN_WORDS / (OWN_PRIOR + np.count_nonzero(used >= known))
        self._usual = np.full(self.size, own_word, np.float32)  # in the language
        self._usual[:known] = base.usual
        self._tilt = np.ones(self.size, np.float32)
        self._tilt[known:] = 0
        self._tilt[used] = HABIT(personal.weights, self._usual[used]) * np.where(used < known, 1, own_word)
        self._habitual = self._usual.copy()  # and for this user
        self._habitual[used] += personal.weights / (personal.weights.sum() + 1000)

    def is_for(self, personal: UserModel) -> bool:
        return personal is self.personal and personal.version == self.version

    def mix(self, ids: Array, styles: Array, size: int, use_cache: bool) -> tuple[Array, list[Followers], float]:
        """The probabilities after a draft, the user's counts that went into them, and the base model's weight."""
        personal, history = self.personal, ids[-HISTORY:].tolist()
        known = len(personal.lexicon.base)
        p = np.empty(size, np.float32)
        self.base.distribution(history, p[:known])
        p[known:] = 1
        p *= self._tilt[:size]

        # `p` is scaled only at the end: all along, the probabilities are p * scale.
        newest = self._with_draft(ids, styles) if use_cache else personal.newest
        scale = self._follow_topic(p, newest.ids, len(ids)) if use_cache else 1 / _total(p)
        drafted, after_name = len(ids) if use_cache else 0, bool(styles[-1] > LOWER)
        if not use_cache and history[-1] in personal.encoder.stops:  # a sentence may open as a message does
            _, scale = self._climb(p, scale, [personal.lexicon.start], newest, drafted, False)
        rungs, scale = self._climb(p, scale, history, newest, drafted, after_name)
        p *= scale
        return p, rungs, scale

    def _with_draft(self, ids: Array, styles: Array) -> Stream:
        """The newest text and then the draft, in room that is kept so that only the draft is copied each time."""
        start = len(self._before.ids)
        if len(self._stream.ids) < start + len(ids):
            self._stream = self._before.then(Stream(*(np.ones(2 * len(ids), x.dtype) for x in self._stream)))
        stream = self._stream.cut(slice(start + len(ids)))
        stream.ids[start:], stream.styles[start:] = ids, styles
        return stream

    def _climb(
        self, p: Array, scale: float, history: list[int], newest: Stream, drafted: int, after_name: bool
    ) -> tuple[list[Followers], float]:
        """Interpolate what followed ever longer contexts. Returns that, and the new scale."""
        places = places_after(history[-1], newest.ids)
        rungs = list(counts_by_order(history, self.personal.segments, newest, places))
        for length, (ids, counts, styles) in enumerate(rungs, 1):
            words, smoothing = ids.astype(np.intp), (WRITING if drafted else HABITUAL)[length > 1]
            weights = _favour_new(counts, len(newest.ids) - places, drafted) if drafted and length == 1 else counts
            shorter = p.take(words)
            trust = smoothing.trust * shorter / (shorter + smoothing.plausible / scale)
            if length > 1 and after_name:
                trust[styles > LOWER] = NAME_TRUST
            kept = weights * (1 - (1 - trust) / np.maximum(self._totals(words, counts), 1))
            scale = _interpolate(p, scale, words, kept, (float(weights.sum()) + smoothing.strength) / smoothing.most)
        return rungs, scale

    def _follow_topic(self, p: Array, stream: Array, drafted: int) -> float:
        """Favour recent words, and those seen two words after the last but one. Returns the scale."""
        if drafted > 1:
            skipped = stream.take(places_after(stream[-2], stream, 2)).astype(np.intp)
            seen = self._totals(skipped, np.float32(1))
            p[skipped] *= SKIP(seen, self._habitual.take(skipped) * len(skipped))
        recent = stream[-RECENT:]
        weights = WORD_BY_AGE[RECENT - len(recent) :].copy()
        weights[-drafted:] += WORD_IN_DRAFT
        weights *= NO_STUTTER[RECENT - len(recent) :]
        is_word = (recent != BREAK) & (recent != self.personal.lexicon.start)
        recent, weights = recent[is_word].astype(np.intp), weights[is_word]
        p[recent] *= LATELY(self._totals(recent, weights), self._usual.take(recent))
        return _interpolate(p, 1 / _total(p), recent, weights, (float(weights.sum()) + RECENT_PRIOR) / RECENT_SHARE)

    def _totals(self, ids: Array, weights: Array | np.float32) -> Array:
        """For each entry, the weight of all the entries with its id."""
        np.add.at(self._scratch, ids, weights)
        totals = self._scratch.take(ids)
        self._scratch[ids] = 0
        return totals


def _favour_new(counts: Array, ages: Array, drafted: int) -> Array:
    """The counts of pairs, the last of which have these ages."""
    weights = counts.copy()
    boost = 1 + PAIR_WHEN_NEW * PAIR_HALF_AGE / (ages + PAIR_HALF_AGE) + PAIR_IN_DRAFT * (ages < drafted)
    weights[len(counts) - len(ages) :] *= boost
    return weights


def _interpolate(p: Array, scale: float, words: Array, weights: Array, whole: float) -> float:
    """Give each word its weight's share of the whole, and the rest to `p` as it was. Returns the new scale."""
    scale *= 1 - float(weights.sum()) / whole
    np.add.at(p, words, weights * np.float32(1 / (whole * scale)))
    return scale


def _total(p: Array) -> float:
    return float(np.einsum("i->", p))  # several times quicker than sum
