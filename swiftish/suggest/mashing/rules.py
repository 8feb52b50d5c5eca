"""Which words may follow while Space alone is writing: no phrase twice, and a stop in good time."""

from collections.abc import Iterator
from itertools import islice, takewhile

import numpy as np

from swiftish.parameters import mashing as chosen
from swiftish.predict.prediction import Prediction
from swiftish.suggest.next_word import possible_marks
from swiftish.text.tokens import MARKS, STOPS

CANDIDATES = 12


def mashed_words(prediction: Prediction, mashed: int) -> list[tuple[str, float]]:
    """Words and marks with their scores, best first. `mashed` counts the tokens that Space has just added."""
    p = prediction.probabilities
    scores = {id: p.item(id) for id in prediction.completions("", CANDIDATES)}
    scores |= _marks(prediction)
    if mashed:
        run = prediction.ids[-mashed - 3 :].tolist()
        repeated = _repeated(run)
        scores = {id: score * chosen.REPEATS[repeated.get(id, 0)] for id, score in scores.items()}
        for id in islice(_fresh(prediction, scores, repeated), max(0, 3 - sum(map(bool, scores.values())))):
            scores[id] = p.item(id)
    ranked = sorted(scores.items(), key=lambda item: -item[1])
    return [(prediction.form(id), score) for id, score in ranked if score]


def tokens_in(run: str) -> int:
    """The words and marks that Space has added. It is asked at every Space, and tokenizing a long run is too slow.

    >>> tokens_in("Well, I don't know. ")
    6
    """
    return len(run.split()) + sum(map(run.count, MARKS))


def _marks(prediction: Prediction) -> dict[int, float]:
    lexicon, p = prediction.lexicon, prediction.probabilities
    if not (marks := possible_marks(prediction)):
        return {}
    scores = {id: p.item(id) for id in marks.values()}
    # The ways to end stand together against the words, and ending without a mark counts as a full stop.
    stops = [marks[stop] for stop in STOPS]
    scores[marks["."]] += p.item(lexicon.end)
    sentence, ending = sentence_so_far(prediction), sum(scores[id] for id in stops)
    asks = _question_share(prediction, sentence[0], marks["?"]) if sentence else 0.5
    best = max(stops, key=lambda id: scores[id] * (asks if id == marks["?"] else 1 - asks))
    words = len(sentence) - sentence.count(marks.get(",", lexicon.start))
    if words < len(chosen.TOO_SHORT):
        patience = chosen.TOO_SHORT[words]
    else:
        patience = chosen.IMPATIENCE ** min(max(0, words - chosen.LONG_ENOUGH), 60)
    if ending < chosen.NO_PLACE_TO_STOP and words < chosen.FAR_TOO_LONG:
        patience = min(patience, 0.1)
    return scores | {id: scores[id] * min(0.5, patience) for id in stops} | {best: ending * patience}


def sentence_so_far(prediction: Prediction) -> list[int]:
    """The ids of the sentence so far."""
    bounds = prediction.lexicon.start, *prediction.personal.encoder.stops
    return list(takewhile(lambda id: id not in bounds, prediction.ids[:-100:-1].tolist()))[::-1]


def _question_share(prediction: Prediction, opener: int, question: int) -> float:
    """Of the user's sentences with this first word: no n-gram sees that far back."""
    personal = prediction.personal
    ids = personal.newest.ids
    bounds = np.isin(ids, [personal.lexicon.start, personal.lexicon.end, *personal.encoder.stops]).nonzero()[0]
    ends = ids[bounds[1:][ids[bounds[:-1] + 1] == opener]]
    return float(np.count_nonzero(ends == question) + 0.5) / (len(ends) + 1)


def _repeated(run: list[int]) -> dict[int, int]:
    """For each token of the run, the length of the longest phrase that it would repeat if it came next."""
    lengths = dict.fromkeys(run, 1)
    for place in (place for place, id in enumerate(run[:-1]) if id == run[-1]):
        shared = 1
        while shared < min(3, place + 1) and run[place - shared] == run[-1 - shared]:
            shared += 1
        lengths[run[place + 1]] = max(lengths[run[place + 1]], shared + 1)
    return lengths


def _fresh(prediction: Prediction, seen: dict[int, float], repeated: dict[int, int]) -> Iterator[int]:
    """Further words, for when a long run has used up the best."""
    return (id for id in prediction.ranked() if id not in seen and id not in repeated and prediction.may_offer(id))
