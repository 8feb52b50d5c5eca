import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from swiftish.personal import model
from swiftish.personal.model import UserModel
from swiftish.predict.explain import explain
from swiftish.predict.prediction import descending
from swiftish.predict.predictor import Predictor

TEXT = st.lists(st.sampled_from(["the", "cat", "Zorb", "sat", ".", ",", "42", "a@b.c", "\n\n"]), max_size=12).map(
    " ".join
)


def taught(engine, *batches):
    personal = UserModel(engine.predictor.base.table.vocabulary)
    for batch in batches:
        personal.learn(batch)
    return Predictor(engine.predictor.base, personal)


@given(st.lists(TEXT, max_size=6), TEXT)
def test_probabilities_sum_to_one(engine, messages, text):
    p = taught(engine, messages).predict(text + " ").probabilities
    assert p.min() >= 0
    assert p.sum(dtype=float) == pytest.approx(1, abs=1e-3)


@given(st.lists(TEXT, min_size=1, max_size=8), TEXT)
def test_counted_text_gives_the_counts_that_searching_it_does(engine, messages, text):
    def totals(predictor):
        counts_by_order = predictor.predict(text + " ").counts_by_order
        return [
            {id: round(float(weights[ids == id].sum()), 3) for id in set(ids.tolist())}
            for ids, weights, _ in counts_by_order
        ]

    searched = totals(taught(engine, messages))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(model, "NEWEST", 3)
        assert totals(taught(engine, messages)) == searched
        assert totals(taught(engine, *([message] for message in messages))) == searched


@given(st.lists(st.floats(0, 1, width=32), max_size=20), st.integers(1, 30))
def test_descending_is_a_full_sort_of_the_positive_values(values, copies):
    values = np.array(values * copies, np.float32) ** 8
    assert list(descending(values)) == sorted(values.nonzero()[0], key=lambda place: -values[place])


def test_the_fifth_word_back_is_too_far_and_the_fourth_is_not(engine):
    engine.learn(*["red and then the apple", "blue and then the ocean"] * 3)
    assert engine.suggest("red and then the ")[0] == "apple"
    assert engine.suggest("blue and then the ")[0] == "ocean"


def test_the_explanation_has_the_numbers_that_were_used(engine):
    engine.learn(*["a cup of rooibos"] * 3, "a glass of water")
    prediction = engine.predictor.predict("one cup of ")
    (rooibos, coffee), counts_by_order = explain(engine.predictor, prediction, ["rooibos", "coffee"])
    assert rooibos.probability == pytest.approx(prediction.probabilities.max(), rel=0.01)
    assert rooibos.user > 0.95
    assert coffee.english > 0.95
    assert [(row.context, row.count) for row in counts_by_order[1:4]] == [("one cup of", 0), ("cup of", 3), ("of", 4)]
    assert counts_by_order[3].followers == [("rooibos", 3), ("water", 1)]


def by_term(prediction):
    lexicon, p = prediction.lexicon, prediction.probabilities
    return {lexicon.term(id): p.item(id) for id in [*range(0, len(p), 997), *range(len(lexicon.base), len(p))]}


@given(TEXT, st.lists(st.sampled_from(["cat", "Quux", "McZed", ".", ",", "Dr", "7"]), max_size=4), TEXT, st.booleans())
def test_advancing_gives_what_starting_from_the_longer_text_does(engine, text, words, around, use_cache):
    state = taught(engine, ["the cat sat"]).start(text, surroundings=around, use_cache=use_cache)
    for word in words:
        state.distribution()
        state = state.advance(word)
    fresh = taught(engine, ["the cat sat"]).start(state.text, surroundings=around, use_cache=use_cache)
    assert by_term(state.distribution()) == by_term(fresh.distribution())


def test_a_contexts_words_are_its_own(engine):
    predictor = engine.predictor
    size = len(predictor.personal.lexicon)
    assert engine.suggest("ask McZorblat, and then McZo")[0] == "McZorblat"
    assert predictor.start("", surroundings="the quuxify step").lexicon.id("quuxify")
    assert len(predictor.personal.lexicon) == size
    assert predictor.start("and ").lexicon.id("mczorblat") is None
    assert not predictor.personal.encoder.mixed


def test_a_state_follows_what_is_learned_after_it_was_made(engine):
    state = engine.predictor.start("Quux likes ")
    state.distribution()
    engine.learn(*["she likes zorblats"] * 3)
    prediction = state.distribution()
    assert prediction.form(prediction.completions("", 1)[0]) == "zorblats"


def test_a_turkish_capital_keeps_its_dot(engine):
    engine.learn(*["yarın İzmir yolu"] * 3)
    assert engine.suggest("yarın ")[0] == "İzmir"
