"""What may come next, before any letter is typed."""

from collections.abc import Iterable, Iterator
from itertools import islice

from swiftish.ngram.counting import BREAK
from swiftish.parameters import suggest as fitted
from swiftish.predict.prediction import Prediction
from swiftish.text.tokens import MARKS, is_emoji, term


def next_words(prediction: Prediction, limit: int) -> list[tuple[str, float]]:
    """Words, marks and the user's own emoji, with their scores, best first."""
    p = prediction.probabilities
    scores = {id: p.item(id) for id in islice(_offerable(prediction), limit)}
    scores |= {id: p.item(id) * fitted.MARK_WEIGHT for id in possible_marks(prediction).values()}
    best = sorted(scores, key=scores.__getitem__, reverse=True)[:limit]
    return [(prediction.form(id), scores[id]) for id in best]


def chance(prediction: Prediction, word: str) -> float:
    """The word's probability, or 0 if it is unknown."""
    id = prediction.lexicon.id(term(word))
    return 0.0 if id is None else prediction.probabilities.item(id)


def possible_marks(prediction: Prediction) -> dict[str, int]:
    """The marks with their ids, if the text ends in a word and a space."""
    text = prediction.text
    if prediction.ids.item(-1) == BREAK or not text.endswith(" ") or not text.rstrip(" ")[-1:].isalnum():
        return {}
    return {mark: id for mark in MARKS if (id := prediction.lexicon.id(mark)) is not None}


def spaced(tokens: Iterable[str]) -> str:
    """Words and marks as they follow a word.

    >>> spaced(["you", ",", "too", "."])
    ' you, too.'
    """
    return "".join(token if token in MARKS else f" {token}" for token in tokens)


def _offerable(prediction: Prediction) -> Iterator[int]:
    lexicon = prediction.lexicon
    for id in prediction.ranked():
        if prediction.may_offer(id) or (lexicon.is_own(id) and is_emoji(lexicon.term(id)) and prediction.own_uses(id)):
            yield id
