"""The user's own sentences, as material for typical ones."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property

import numpy as np

from swiftish.ngram.counting import BREAK
from swiftish.ngram.packing import Array
from swiftish.parameters import mashing as chosen
from swiftish.personal.model import UserModel
from swiftish.text.capitals import NO_STYLE, TITLE
from swiftish.text.tokens import NUMBER, is_word

type Sentence = tuple[int, ...]  # ids, the last of which is a stop

SHORTEST, LONGEST = 5, 13  # tokens in a sentence worth reading out, with its stop
LONGEST_SOURCE = 22  # the parts of a longer sentence depend on each other too much
OPENERS = 16  # first words that are considered
ORDERS = (2, 3, 4)  # of the n-grams that count as turns of phrase


def ngrams(ids: Sequence[int], order: int) -> Iterator[Sentence]:
    return zip(*(ids[skip:] for skip in range(order)), strict=False)


class OwnSentences:
    """Those of the user's newest text. Only `openers` is cheap enough for every blank message."""

    def __init__(self, personal: UserModel) -> None:
        self._personal, self._stream, lexicon = personal, personal.newest, personal.lexicon
        self.stop, self.question, self.comma = (lexicon.id(mark) or lexicon.end for mark in ".?,")
        ids = self._stream.ids
        bounds = np.isin(ids, [lexicon.start, lexicon.end, *personal.encoder.stops]).nonzero()[0]
        self._starts, self._stops = bounds[:-1] + 1, bounds[1:]

    @cached_property
    def openers(self) -> list[int]:
        """The words that open most plain sentences of a good length, commonest first. Names are left out."""
        lengths = self._stops - self._starts + 1
        starts = self._starts[self._is_plain & (lengths >= SHORTEST) & (lengths <= LONGEST_SOURCE)]
        distinct, rows = np.unique(self._stream.ids[starts], return_inverse=True)
        ranked = distinct[(-np.bincount(rows, self._stream.weights[starts])).argsort(kind="stable")].tolist()
        return [id for id in ranked[:OPENERS] if id != self.comma and not self._is_name(id)]

    @cached_property
    def _is_plain(self) -> Array:
        """For each sentence, whether it has nothing but commas and words that are known or were used again."""
        lexicon, ids = self._personal.lexicon, self._stream.ids
        counts = np.bincount(ids[ids != BREAK], minlength=len(lexicon))
        is_plain = np.append(counts > 1, False)  # the last is BREAK's
        is_plain[: len(lexicon.base)] = True
        # A base term that is written with cased letters is a word, but for a number such as 3rd. Check the rest.
        doubtful = ids[(self._stream.styles == NO_STYLE) | (ids >= len(lexicon.base)) | (ids == lexicon.id(NUMBER))]
        for id in np.unique(doubtful[is_plain[doubtful]]).tolist():
            is_plain[id] = id == self.comma or is_word(lexicon.term(id))
        others_before = np.cumulative_sum(~is_plain[ids], include_initial=True)
        return np.asarray(others_before[self._stops] == others_before[self._starts])

    @cached_property
    def written(self) -> dict[Sentence, bool]:
        """Each distinct sentence, and whether it is plain, with its words' usual capitals."""
        personal, ids, styles = self._personal, self._stream.ids.tolist(), self._stream.styles.tolist()
        found: dict[Sentence, bool] = {}
        for start, stop, is_plain in zip(self._starts.tolist(), self._stops.tolist(), self._is_plain, strict=True):
            if is_plain and stop - start > 2 and ids[start + 1] == self.comma and self._is_name(ids[start]):
                start += 2  # whom it is said to
            if stop > start and ids[start] != BREAK:
                # A stray capital is a title, or a heading that runs on into its text.
                inner = range(start + 1, stop if is_plain else 0)
                is_odd = any(styles[at] >= TITLE and personal.form(ids[at]).islower() for at in inner)
                sentence = (*ids[start:stop], self.stop if ids[stop] == personal.lexicon.end else ids[stop])
                found[sentence] = found.get(sentence) or (is_plain and not is_odd and ids[stop - 1] != self.comma)
        return found

    @cached_property
    def plain(self) -> list[Sentence]:
        return [each for each, is_plain in self.written.items() if is_plain and 3 < len(each) <= LONGEST_SOURCE]

    @cached_property
    def after_pair(self) -> dict[Sentence, list[tuple[Sentence, int]]]:
        """For two words, each plain sentence that has them, and the place after them."""
        places = defaultdict(list)
        for sentence in self.plain:
            for place, pair in enumerate(ngrams(sentence[:-1], 2), 2):
                places[pair].append((sentence, place))
        return dict(places)

    def is_small_word(self, id: int) -> bool:
        """Whether it is one of the commonest, which play many parts in a sentence."""
        return self._personal.uses(id) > chosen.SMALL_WORD * self._total

    @cached_property
    def _total(self) -> int:
        return int(self._personal.votes.sum())

    def typicality(self, sentence: Sentence) -> float:
        """Σ ln(the number of sentences that share each of its n-grams), per token. What was said once adds nothing."""
        ids, counts = (self._personal.lexicon.start, *sentence), self._counts
        return sum(math.log(counts.get(ngram, 1)) for order in ORDERS for ngram in ngrams(ids, order)) / len(sentence)

    @cached_property
    def _counts(self) -> Counter[Sentence]:
        opened = [(self._personal.lexicon.start, *sentence) for sentence in self.written]
        return Counter(ngram for ids in opened for order in ORDERS for ngram in ngrams(ids, order))

    def _is_name(self, id: int) -> bool:
        form = self._personal.form(id)
        return self._personal.lexicon.is_own(id) or (not form.islower() and form.partition("'")[0] != "I")
