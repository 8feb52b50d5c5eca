"""The next word's probabilities, and the best words in them."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import TYPE_CHECKING

import numpy as np

from swiftish.ngram.counting import BREAK
from swiftish.ngram.packing import Array
from swiftish.personal.bans import words_of
from swiftish.personal.phrases import Followers
from swiftish.text import capitals
from swiftish.text.capitals import LOWER, NO_STYLE, TITLE, capitalise, like
from swiftish.text.tokens import fold, is_word

if TYPE_CHECKING:
    from swiftish.predict.predictor import State

_LIKELY = 0.2  # about what the likeliest next word gets


@dataclass(eq=False)
class Prediction:
    """A state's distribution over the next term, and which words may be offered from it, written how."""

    state: State
    probabilities: Array  # by the lexicon's ids; they sum to one
    counts_by_order: list[Followers]  # what the user wrote after the last word, the last two, and so on
    base_weight: float  # what was left for the base model once the user's counts had their share
    unrefined: Prediction | None = None  # the n-grams' own, if the transformer had a say in this one

    def __post_init__(self) -> None:
        state = self.state
        self.text, self.ids, self.styles = state.text, state.ids, state.styles  # of what comes before the word
        self.personal, self.lexicon = state.personal, state.lexicon
        self._known = len(self.lexicon.base)
        self._forms: dict[int, str] = {}  # the same few words are asked for after each letter

    @cached_property
    def opens_sentence(self) -> bool:
        """Quotes and brackets aside."""
        lexicon = self.lexicon
        for id in self.ids[:-4:-1].tolist():
            if id == lexicon.start or id in self.personal.encoder.stops:
                return True
            if id == BREAK or lexicon.term(id) not in "\"'“”‘’()[]":
                break
        return False

    @cached_property
    def has_phrases(self) -> bool:
        """False if nothing but frequency ranks the next word: neither the base nor the user has a phrase for here."""
        return bool(self.counts_by_order) or self.state.base.has_phrases(self.state.history)

    @cached_property
    def languages(self) -> dict[str, float]:
        """The chance that the word is in each of the base model's languages, by its code."""
        return self.state.base.languages(self.state.history)

    def is_foreign(self, id: int) -> bool:
        """Whether a word of the base model's belongs only to a language that is not being written."""
        return self.state.base.is_foreign(self.state.history, id)

    def is_stray(self, id: int) -> bool:
        """Whether it is another language's word, which this message lacks and the user has not put after these."""
        if not self.state.base.is_stray(self.state.history, id):
            return False
        return id not in self.ids and not any(id in ids for ids, _, _ in self.counts_by_order[1:])

    def uses(self, id: int) -> int:
        """How often the user has written it, or the surroundings have it."""
        return self.own_uses(id) + self.state.surroundings.count(id)

    def own_uses(self, id: int) -> int:
        """How often the user has written it, this message included."""
        return self.personal.uses(id) + int(np.count_nonzero(self.ids == id))

    def ranked(self, typed: str = "") -> Iterator[int]:
        """The ids of all terms that start with these letters, accents and capitals aside, likeliest first."""
        if not typed:
            return descending(self.probabilities, _LIKELY)
        key, lexicon, size = fold(typed), self.lexicon, len(self.probabilities)
        span, own = lexicon.base.starting_with(key), lexicon.own_starting_with(key)
        values = self.probabilities[span.start : span.stop]
        if not (own := [id for id in own if id < size]):
            return map(span.__getitem__, descending(values))
        values, count = np.concatenate([values, self.probabilities.take(own)]), len(span)
        return (span[place] if place < count else own[place - count] for place in descending(values))

    def completions(self, typed: str, limit: int) -> list[int]:
        """The best words to offer that start with these letters. One may be the letters themselves."""
        return list(islice(filter(self.may_offer, self.ranked(typed)), limit))

    def may_offer(self, id: int) -> bool:
        """Whether it is a word, and neither forgotten, nor unprompted swearing, nor a typo."""
        lexicon = self.lexicon
        if id >= self._known:
            word = lexicon.term(id)
            uses = self.uses(id) if is_word(word) else 0
            is_typo = None if id in self.state.surroundings.names else self.state.predictor.typo_filter
            if uses == 0 or self.state.is_near_secret or (is_typo and is_typo(word, uses, self.personal)):
                return False
        elif not is_word(word := lexicon.base.keys[id]) or (
            id in self.state.predictor.withheld and not self.own_uses(id)
        ):
            return False
        return not self.personal.bans.all or self.may_follow(word)

    def may_follow(self, word: str) -> bool:
        """Whether neither it, nor a phrase that it would end, has been forgotten."""
        return not (self.personal.bans.all and self.personal.bans.ending([*self._last_words, *words_of(word)]))

    def form(self, id: int, typed: str = "") -> str:
        """The word with the capitals that it should have here."""
        if len(self.ids) == 1 and (name := self.state.surroundings.names.get(id)):
            return like(typed, name)
        if (word := self._forms.get(id)) is None:
            is_usual = id < self._known and self._has_usual_styles
            word = self._forms[id] = self.personal.form(id) if is_usual else self.spelled(id, self._style(id))
        if typed:
            return word if typed.islower() and typed.isascii() else like(typed, word)
        if not self.opens_sentence or self.personal.capital_lead <= -3:
            return word
        # A nickname or an identifier keeps its case anywhere.
        return word if self.lexicon.is_own(id) and self._is_only_around(id) else capitalise(word)

    def spelled(self, id: int, style: int = NO_STYLE) -> str:
        """The word in this style or, by default, as the user writes it inside a sentence."""
        written = style > LOWER and (self.state.context.mixed.get(id) or self.state.surroundings.mixed_case(id))
        if written and capitals.style(written) == style:
            return written
        return self.personal.form(id, style) if id < len(self.personal.lexicon) else self.lexicon.form(id, style)

    def _style(self, id: int) -> int:
        """The capitals that it has here, where they may differ from the user's usual ones."""
        state = self.state
        style = self._styles_in_phrase.get(id) or (self.lexicon.is_own(id) and self._styles_in_draft.get(id))
        style = style or state.base.style(state.history, id)
        if style or not self._is_only_around(id):
            return style
        # Others' `london` and `i` are no model for someone who has begun with a capital.
        style = state.surroundings.style(id)
        return NO_STYLE if style == LOWER and len(self.styles) > 1 and self.styles[1] > LOWER else style

    @cached_property
    def _has_usual_styles(self) -> bool:
        """Whether nothing here bears on the capitals of the base model's words, as is mostly so."""
        return not (self._styles_in_phrase or self.state.base.is_mixture or self.state.surroundings.text)

    def _is_only_around(self, id: int) -> bool:
        around = self.state.surroundings
        return bool(around.text and around.count(id) and not self.personal.uses(id))

    @cached_property
    def _styles_in_draft(self) -> dict[int, int]:
        styles = self.styles.copy()
        self.personal.encoder.drop_forced_capitals(self.ids, styles)
        return dict(zip(self.ids[styles > LOWER].tolist(), styles[styles > LOWER].tolist(), strict=True))

    @cached_property
    def _styles_in_phrase(self) -> dict[int, int]:
        """Capitals that words have always had after these very words, as in a title."""
        if len(self.counts_by_order) < (1 if self.styles.item(-1) == TITLE else 2):
            return {}
        ids, _, styles = self.counts_by_order[-1]
        if not (is_capital := styles > LOWER).any():
            return {}
        capitals = dict(zip(ids[is_capital].tolist(), styles[is_capital].tolist(), strict=True))
        return {id: capitals[id] for id in capitals.keys() - ids[styles == LOWER].tolist()}

    @cached_property
    def _last_words(self) -> list[str]:
        longest = self.personal.bans.longest
        return words_of(" ".join(self.text.rsplit(None, 2 * longest)[-2 * longest :]))


def descending(values: Array, largest: float | None = None) -> Iterator[int]:
    """The places of the positive values, largest first. Only as many as are asked for get sorted.

    A guess at the `largest` saves looking for it, and changes nothing else.
    """
    floor, done = largest or (values.item(values.argmax()) if len(values) > 200 else 0.0), 0
    while True:
        floor = floor / 40 if floor > 1e-12 else 0.0
        places = (values > floor).nonzero()[0]
        places = places[(-values.take(places)).argsort(kind="stable")]
        yield from places[done : done + 32].tolist()
        yield from places[done + 32 :].tolist()
        if not floor:
            return
        done = len(places)
