import queue
import threading

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from swiftish.engine import Engine
from swiftish.errors import SwiftishError
from swiftish.neural.model import Model
from swiftish.predict.explain import explain

FRANCE = "The capital of France, as every child knows, is "


@pytest.fixture(scope="module")
def loaded(converted, tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SWIFTISH_MODELS", str(converted))
        with Engine(tmp_path_factory.mktemp("profile"), neural=True, saves=False) as engine:
            yield engine


@pytest.fixture
def engine(loaded):
    loaded.reload()
    return loaded


@pytest.fixture
def background(installed):
    """An engine as the app has it, and a queue of the threads that called back."""
    calls = queue.Queue()
    with Engine(neural=True, on_ready=lambda: calls.put(threading.current_thread())) as engine:
        yield engine, calls


def best(prediction, typed=""):
    return [prediction.form(id, typed) for id in prediction.completions(typed, 3)]


def test_it_sees_further_than_the_ngrams(engine):
    prediction = engine.predictor.predict(FRANCE)
    assert "Paris" in best(prediction)
    assert "Paris" not in best(prediction.unrefined)
    assert explain(engine.predictor, prediction, ["Paris"]).candidates[0].neural > 0.5


def test_earlier_messages_are_context(engine):
    def chance():
        prediction = engine.predictor.predict("I had better take him to the ")
        return prediction.probabilities[prediction.lexicon.id("vet")]

    before = chance()
    engine.learn("My dog has been limping since yesterday, and he will not eat.")
    assert chance() > 3 * before


def test_typed_letters_bring_a_second_pass(engine):
    prediction = engine.predictor.predict("Tulips, crocuses and ")
    id = prediction.lexicon.id("hyacinths")
    before = prediction.probabilities[id]
    assert best(prediction, "hy")[0] == "hyacinths"
    assert prediction.probabilities[id] > 2 * before


@settings(max_examples=15)
@given(st.text(max_size=20), st.sampled_from(["", " ", "\n", " (", ". "]), st.text("aeéth'Z", max_size=3))
def test_probabilities_sum_to_one(engine, text, ending, typed):
    prediction = engine.predictor.predict(text + ending)
    prediction.completions(typed, 3)
    assert len(prediction.probabilities) == len(prediction.unrefined.probabilities)
    assert prediction.probabilities.min() >= 0
    assert prediction.probabilities.sum() == pytest.approx(1, abs=1e-3)


def test_a_habit_beats_the_transformer(engine):
    engine.learn(*["I think the capital of France is marmalade"] * 2, *[f"Note {n} is here." for n in range(400)])
    assert best(engine.predictor.predict("Everyone knows that the capital of France is "))[0] == "marmalade"


def test_the_typical_sentence_stays_the_users(engine):
    engine.learn(*["Alas, the ferret has eaten my homework again."] * 4, "Where is the bus?", "Thanks a lot.")
    assert next(engine.typical()) == "Alas, the ferret has eaten my homework again."


def test_forgotten_words_stay_forgotten(installed):
    with Engine(neural=True) as engine:
        engine.learn("We went to Paris with Quillon.")
        assert "Paris" in engine.suggest(FRANCE)
        assert "Quillon" in engine.suggest("We went with Qui")
        engine.forget("Paris")
        engine.forget("Quillon")
        assert "Paris" not in engine.suggest(FRANCE) + engine.suggest(FRANCE + "Par")
        assert "Quillon" not in engine.suggest("We went with Qui")


def test_in_the_background_the_ngrams_answer_first(background, engine):
    app, calls = background
    assert app.predictor.predict(FRANCE).unrefined is None
    assert calls.get(timeout=120) is not threading.current_thread()
    got = app.predictor.predict(FRANCE).probabilities
    assert np.abs(got - engine.predictor.predict(FRANCE).probabilities).sum() < 0.2


def test_stale_questions_are_dropped_and_the_next_is_prepared(background, monkeypatch):
    app, calls = background
    asked, answer = queue.Queue(), Model.answer
    monkeypatch.setattr(Model, "answer", lambda *given: (answer(*given), asked.put(given[2]))[0])
    for text in "One ", "One two ", "One two three ":
        app.predictor.predict(text)
    calls.get(timeout=120)
    assert asked.get_nowait() == "One two three "
    assert best(app.predictor.predict("One two three "), "fo")[0] == "four"
    while (text := asked.get(timeout=120)) == "One two three ":  # a second pass
        pass
    assert text == "One two three four "


def test_without_a_model_commands_fail_and_the_app_carries_on():
    with pytest.raises(SwiftishError, match="run `swiftish neural install`"):
        Engine(neural=True)
    failed = threading.Event()
    with Engine(neural=True, on_ready=failed.set) as app:
        assert failed.wait(60)
        assert "swiftish neural install" in app.predictor.refiner.failure
        assert "tomorrow" in app.suggest("See you tomor")
