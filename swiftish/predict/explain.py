"""Why a prediction came out as it did, from the numbers that made it."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from swiftish.ngram.counting import BREAK
from swiftish.ngram.packing import Array
from swiftish.personal.phrases import ORDER
from swiftish.predict.prediction import Prediction
from swiftish.predict.predictor import Predictor
from swiftish.text.tokens import term, tokenize

FOLLOWERS = 5


class Candidate(NamedTuple):
    """A word, and which models its probability comes from."""

    word: str
    probability: float
    # Its shares, which sum to one:
    english: float
    user: float
    neural: float  # what the transformer added to the n-grams' figure


class OrderCounts(NamedTuple):
    """What has followed the context at one n-gram order."""

    order: int
    context: str
    count: float  # type: ignore[assignment]  # how often the user wrote something after it
    followers: list[tuple[str, float]]  # the commonest of those
    english: int  # how many words the base table lists after it


class Explanation(NamedTuple):
    """What the inspector shows."""

    candidates: list[Candidate]
    counts_by_order: list[OrderCounts]  # from 5-grams down to single words


def explain(predictor: Predictor, prediction: Prediction, words: Iterable[str]) -> Explanation:
    lexicon, ngrams = prediction.lexicon, prediction.unrefined or prediction
    base = prediction.state.base_probabilities
    going_on = 1 - prediction.probabilities.item(lexicon.end)  # a bar supposes that the message does not end here
    candidates = []
    for word in dict.fromkeys(words):
        id = lexicon.id(term(tokenize(word)[0])) if word.strip() else None
        if id is not None and id < len(base) and (p := prediction.probabilities.item(id)) > 0:
            counted = ngrams.probabilities.item(id)
            english = min(1.0, base.item(id) * ngrams.base_weight / counted) if counted else 0.0
            neural = max(0.0, 1 - counted / p)
            shares = english * (1 - neural), (1 - english) * (1 - neural), neural
            candidates.append(Candidate(word, p / going_on, *shares))
    return Explanation(candidates, [_counts_at(predictor, prediction, order) for order in range(ORDER, 0, -1)])


def _counts_at(predictor: Predictor, prediction: Prediction, order: int) -> OrderCounts:
    personal, trie = prediction.personal, predictor.base.table.trie
    context = prediction.ids[len(prediction.ids) - order + 1 :].tolist() if order <= len(prediction.ids) + 1 else None
    if context is None:
        return OrderCounts(order, "", 0, [], 0)
    span = trie.followers(context) if order <= trie.order else slice(0, 0)
    text = " ".join("…" if id == BREAK else prediction.spelled(id) for id in context)
    ids: Array
    weights: Array
    if order == 1:
        is_word = ~np.isin(personal.used, [personal.lexicon.start, personal.lexicon.end])
        ids, weights = personal.used[is_word], personal.weights[is_word]
    elif order - 1 <= len(prediction.counts_by_order):
        listed, listed_weights, _ = prediction.counts_by_order[order - 2]
        ids, rows = np.unique(listed, return_inverse=True)
        weights = np.bincount(rows, listed_weights)
    else:
        return OrderCounts(order, text, 0, [], span.stop - span.start)
    best = (-weights).argsort(kind="stable")[:FOLLOWERS].tolist()
    followers = [(prediction.spelled(ids.item(row)), weights.item(row)) for row in best]
    return OrderCounts(order, text, float(weights.sum()), followers, span.stop - span.start)
