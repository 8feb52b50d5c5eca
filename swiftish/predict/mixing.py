"""The base model, adapted to the user and to what is around them.

    1. Unigram rescaling toward the words of all their messages, of the surroundings, and of the cache, which is the
       last few hundred tokens (Kuhn and De Mori 1990), fading with age (Clarkson and Robinson 1997).
    2. Interpolation with the cache, and then with what followed the last one, two, three and four words.

adaptation.py has the formulas, and parameters/mixing.py the constants.
"""

from functools import cached_property

import numpy as np

from swiftish.ngram.counting import BREAK
from swiftish.ngram.packing import Array
from swiftish.parameters import mixing as fitted
from swiftish.personal.encoding import Stream
from swiftish.personal.model import UserModel
from swiftish.personal.phrases import Counts, Followers, counts_by_order, places_after
from swiftish.predict.adaptation import Discounting, UnigramRescaling, Unnormalised, discounts_by_plausibility
from swiftish.predict.history import HISTORY
from swiftish.predict.surroundings import Surroundings
from swiftish.text.capitals import LOWER
from swiftish.text.window import REACH, STRIDE

CACHE = 600  # tokens
ROOM = REACH + STRIDE  # for the new words of a draft


class Idiolect:
    """The rescaling by all that the user has written, for one version of the user model. It outlasts a screen."""

    def __init__(self, marginal: Array, personal: UserModel) -> None:
        self.personal, self.version, used, known = personal, personal.version, personal.used, len(marginal)
        own = used[used.searchsorted(known) :]
        self.own_word = fitted.OWN_WORDS / (fitted.OWN_PRIOR + len(own))  # the marginal of one that the base lacks
        self.marginal = _padded(marginal, len(personal.lexicon), self.own_word)
        # For a word that the base model lacks, the factor is all of its probability.
        self.factors = _padded(np.ones(known, np.float32), len(personal.lexicon), 0)
        self.factors[own] = self.own_word
        habit = UnigramRescaling(fitted.HABIT_PRIOR, fitted.HABIT_FLOOR, fitted.HABIT_POWER)
        self.factors[used] *= habit.factors(personal.weights.astype(np.float32), self.marginal.take(used))

    def is_for(self, personal: UserModel) -> bool:
        return personal is self.personal and personal.version == self.version


class Mixer:
    """Adapts distributions for one version of the user model, in one set of surroundings."""

    def __init__(self, idiolect: Idiolect, surroundings: Surroundings) -> None:
        self.idiolect, self.personal, self.surroundings = idiolect, idiolect.personal, surroundings
        personal, size, used = idiolect.personal, len(surroundings.lexicon) + ROOM, surroundings.used
        self._known, self._scratch = len(personal.lexicon.base), np.zeros(size, np.float32)
        self._segments: list[Counts] = [*personal.segments, *surroundings.segments]
        self.earlier = personal.newest.then(surroundings.stream) if surroundings.text else personal.newest
        self.last_ids = self.earlier.ids[-HISTORY:].tolist()
        self._stream = self.earlier  # grows room for the draft

        self._marginal = _padded(idiolect.marginal, size, idiolect.own_word)
        self.factors = _padded(idiolect.factors, size, 0)
        around = UnigramRescaling(fitted.SURROUNDINGS_PRIOR, fitted.SURROUNDINGS_FLOOR, fitted.SURROUNDINGS_POWER)
        self.factors[used[self.factors[used] == 0]] = idiolect.own_word
        self.factors[used] *= around.factors(surroundings.counts, self._marginal.take(used))

    def mix(self, p: Array, ids: Array, styles: Array, use_cache: bool) -> tuple[list[Followers], float]:
        """Adapt the base distribution after a draft, in place. Returns the counts used, and the weight left to it."""
        p[self._known :] = 1
        p *= self.factors[: len(p)]
        mixture, counts = self._while_writing(p, ids, styles) if use_cache else self._by_habit(p, ids)
        mixture.normalised()
        return counts, mixture.scale

    def _while_writing(self, p: Array, ids: Array, styles: Array) -> tuple[Unnormalised, list[Followers]]:
        stream = self._with_draft(ids, styles)
        words, weights = self._cache(stream.ids)
        recent = UnigramRescaling(fitted.CACHE_PRIOR, fitted.CACHE_FLOOR, fitted.CACHE_POWER)
        p[words] *= recent.factors(self._totals(words, weights), self._marginal.take(words))
        mixture = Unnormalised(p)
        mixture.interpolate(words, weights, (float(weights.sum()) + fitted.CACHE_STRENGTH) / fitted.CACHE_SHARE)

        places = places_after(ids.item(-1), stream.ids)
        counts = list(counts_by_order(ids[-4:].tolist(), self._segments, stream, places))
        for followers in counts[:1]:
            discounts = _discounts(mixture, followers, fitted.PAIR_TRUST, fitted.PAIR_PLAUSIBLE)
            by_recency = _favour_new(followers.weights, len(stream.ids) - places)
            self._interpolate(
                mixture, followers, Discounting(fitted.PAIR_STRENGTH, fitted.PAIR_MOST), discounts, by_recency
            )
        for followers in counts[1:]:
            discounts = _discounts(mixture, followers, fitted.PHRASE_TRUST, fitted.PHRASE_PLAUSIBLE)
            if styles.item(-1) > LOWER:
                discounts[followers.styles > LOWER] = 1 - fitted.NAME_TRUST
            self._interpolate(mixture, followers, Discounting(fitted.PHRASE_STRENGTH, fitted.PHRASE_MOST), discounts)
        if len(ids) == 1 and len((speakers := self.surroundings.speakers).ids):
            mixture.interpolate(speakers.ids, speakers.weights, speakers.weights.sum() / fitted.SURROUNDINGS_ADDRESSED)
        return mixture, counts

    def _by_habit(self, p: Array, ids: Array) -> tuple[Unnormalised, list[Followers]]:
        personal, mixture, history = self.personal, Unnormalised(p), ids[-4:].tolist()
        # A sentence may open as a message does.
        for context in [[personal.lexicon.start], history] if history[-1] in personal.encoder.stops else [history]:
            places = places_after(context[-1], personal.newest.ids)
            counts = list(counts_by_order(context, personal.segments, personal.newest, places))
            for length, followers in enumerate(counts, 1):
                self._interpolate(mixture, followers, *habitual(length))
        return mixture, counts

    def _with_draft(self, ids: Array, styles: Array) -> Stream:
        """The earlier text and then the draft, in room that is kept so that only the draft is copied each time."""
        start = len(self.earlier.ids)
        if len(self._stream.ids) < start + len(ids):
            room = Stream(*(np.ones(2 * len(ids) + 100, column.dtype) for column in self._stream))
            self._stream = self.earlier.then(room)
        stream = self._stream.cut(slice(start + len(ids)))
        stream.ids[start:], stream.styles[start:] = ids, styles
        return stream

    def _cache(self, stream: Array) -> tuple[Array, Array]:
        """The last tokens and their weights."""
        recent = stream[-CACHE:]
        is_word = (recent != BREAK) & (recent != self.personal.lexicon.start)
        return recent[is_word].astype(np.intp), self._weights_by_age[CACHE - len(recent) :][is_word]

    @cached_property
    def _weights_by_age(self) -> Array:
        """Of each of the cache's places, oldest first."""
        ages = np.arange(CACHE, 0, -1, dtype=np.float32)
        short, long = np.exp(-ages / fitted.CACHE_SHORT_AGE), np.exp(-ages / fitted.CACHE_LONG_AGE)
        may_recur = 1 - np.exp(-((ages / fitted.CACHE_STUTTER_AGE) ** 2))
        weights: Array = (short + fitted.CACHE_LONG_WEIGHT * long) * may_recur
        return weights

    def _interpolate(
        self,
        mixture: Unnormalised,
        followers: Followers,
        discounting: Discounting,
        discounts: Array | float,
        weights: Array | None = None,
    ) -> None:
        """With `weights` in place of the counts, each word keeps the share of them that it would of its count."""
        weights = followers.weights if weights is None else weights
        kept = weights * discounting.kept(self._totals(followers.ids, followers.weights), discounts)
        mixture.interpolate(followers.ids, kept, discounting.whole(float(weights.sum())))

    def _totals(self, ids: Array, weights: Array | np.float32) -> Array:
        """For each entry, the weight of all the entries with its id."""
        np.add.at(self._scratch, ids, weights)
        totals = self._scratch.take(ids)
        self._scratch[ids] = 0
        return totals


def habitual(length: int) -> tuple[Discounting, float]:
    """For a context of so many words, without the cache. One discount serves all words, so `habits` can batch."""
    if length == 1:
        return Discounting(fitted.HABITUAL_PAIR_STRENGTH), fitted.HABITUAL_PAIR_DISCOUNT
    return Discounting(fitted.HABITUAL_PHRASE_STRENGTH), fitted.HABITUAL_PHRASE_DISCOUNT


def _padded(values: Array, size: int, filling: float) -> Array:
    return np.concatenate([values, np.full(size - len(values), filling, np.float32)])


def _discounts(mixture: Unnormalised, followers: Followers, trust: float, plausible: float) -> Array:
    return discounts_by_plausibility(mixture.values.take(followers.ids), trust, plausible / mixture.scale)


def _favour_new(counts: Array, ages: Array) -> Array:
    """The counts of bigrams, the last of which have these ages, with more weight for the recent ones."""
    weights = counts.copy()
    recency = fitted.PAIR_WHEN_NEW * fitted.PAIR_HALF_AGE / (ages + fitted.PAIR_HALF_AGE)
    weights[len(counts) - len(ages) :] *= 1 + recency
    return weights
