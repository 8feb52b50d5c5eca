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
    id = prediction.lexicon.id("paris")
    assert prediction.probabilities[id] > 2 * prediction.unrefined.probabilities[id]
    assert explain(engine.predictor, prediction, ["Paris"]).candidates[0].neural > 0.5


def test_earlier_messages_are_context(engine):
    def chance():
        prediction = engine.predictor.predict("I had better take him to the ")
        return prediction.probabilities[prediction.lexicon.id("vet")]

    before = chance()
    engine.learn("My dog has been limping since yesterday, and he will not eat.")
    assert chance() > 3 * before


def test_typed_letters_bring_a_second_pass(engine):
    state = engine.predictor.start("Tulips, crocuses and ")
    id, prediction = state.lexicon.id("primroses"), state.distribution("pri")
    assert "primroses" in best(prediction, "pri")
    assert prediction.probabilities[id] > 2 * state.distribution().probabilities[id]


@settings(max_examples=6)
@given(st.lists(st.sampled_from(["", "h", "hy", "da", "sn", "q"]), max_size=3))
def test_no_query_changes_an_answer(engine, queries):
    def start():
        engine.reload()
        return engine.predictor.start("Tulips, crocuses and ")

    afresh = start().distribution("da").probabilities
    state = start()
    held = state.distribution()
    before = held.probabilities.copy()
    for typed in queries:
        state.distribution(typed).completions(typed, 3)
        state.advance("roses").distribution()
    assert np.array_equal(held.probabilities, before)
    assert np.array_equal(state.distribution("da").probabilities, afresh)


def test_it_reads_the_screen(engine):
    def chance(screen):
        state = engine.predictor.start("You should take him to the ", surroundings=screen)
        return state.distribution().probabilities[state.lexicon.id("vet")]

    assert chance("<ada> my dog has been limping since yesterday") > 3 * chance("<ada> my son is bored")


def test_each_screen_has_its_own_words_spelled(engine):
    for name, other in ("Quillon", "Zorbek"), ("Zorbek", "Quillon"):
        state = engine.predictor.start(
            "That cat is called ", surroundings=f"{other} is my dog. My cat is called {name}."
        )
        assert best(state.distribution())[0] == name


def test_a_sentence_is_scored_whole_and_by_itself(engine):
    score = engine.predictor.refiner.log_probabilities
    sentences = ["Please send me the report.", "Please send me the.", "Please send me report the.", ""]
    whole, cut_short, jumbled, _ = scores = score(sentences)
    assert 0 > whole > max(cut_short, jumbled)
    engine.learn("Please send me the.")
    engine.suggest("Please ")
    assert [score([sentence])[0] for sentence in sentences] == scores
    assert score([]) == []


@settings(max_examples=15)
@given(st.text(max_size=20), st.sampled_from(["", " ", "\n", " (", ". "]), st.text("aeéth'Z", max_size=3))
def test_probabilities_sum_to_one(engine, text, ending, typed):
    prediction = engine.predictor.start(text + ending).distribution(typed)
    assert len(prediction.probabilities) == len(prediction.lexicon)
    assert prediction.probabilities.min() >= 0
    assert prediction.probabilities.sum() == pytest.approx(1, abs=1e-3)


def test_a_habit_beats_the_transformer(engine):
    engine.learn(*["I think the capital of France is marmalade"] * 2, *[f"Note {n} is here." for n in range(400)])
    assert best(engine.predictor.predict("Everyone knows that the capital of France is "))[0] == "marmalade"


@pytest.mark.parametrize("term", ["½", "Ⅷ", "\u0301", "🙂", "§"])
def test_a_term_that_is_no_word_does_not_stop_the_transformer(engine, term):
    engine.learn(f"add {term} more")
    assert best(engine.predictor.predict(f"{term} Thank you very "))[0] == "much"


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


def test_a_line_that_has_scrolled_away_is_read_until_a_word_is_forgotten(installed, monkeypatch):
    read, answer = [], Model.answer
    monkeypatch.setattr(Model, "answer", lambda model, request: read.append(request.preamble) or answer(model, request))
    lines = ["<ada> ask Quillon", "<bo> who?", "<ada> the vet", "<bo> ok", "<ada> now"]
    with Engine(neural=True) as engine:
        for first in 0, 1:
            engine.predictor.start("I ", surroundings="\n".join(lines[first : first + 3])).distribution()
            assert "Quillon" in read[-1]
        engine.forget("Quillon")
        engine.predictor.start("I ", surroundings="\n".join(lines[2:])).distribution()
        assert "Quillon" not in read[-1]


def test_in_the_background_the_ngrams_answer_first_and_then_the_same_as_ever(background, engine):
    app, calls = background
    assert app.predictor.predict(FRANCE).unrefined is None
    assert app.predictor.refiner.log_probabilities(["Hello."]) is None
    expected = engine.predictor.start(FRANCE).distribution("Ly").probabilities
    while not np.array_equal(app.predictor.start(FRANCE).distribution("Ly").probabilities, expected):
        assert calls.get(timeout=120) is not threading.current_thread()


@pytest.fixture
def answered(monkeypatch):
    """The texts of the first passes, as the model finishes them."""
    texts, answer = queue.Queue(), Model.answer

    def note(model, request, stale=bool):
        found = answer(model, request, stale)
        if not request.firsts:
            texts.put(request.text)
        return found

    monkeypatch.setattr(Model, "answer", note)
    return texts


def test_the_bar_is_served_before_a_phrases_steps_and_an_old_bar_not_at_all(answered, background):
    app, calls = background
    app.predictor.predict("Something else ")
    bar = app.predictor.start("We met ")
    states = [bar, bar.advance("under"), bar.advance("under").advance("blue")]
    while not all([state.distribution().unrefined for state in states]):  # noqa: C419  (each is asked each time)
        calls.get(timeout=120)
    texts = list(answered.queue)
    assert texts[0] == bar.text
    assert [text for text in texts if text.startswith("We met under")][:1] == ["We met under "]
    assert all(texts.count(state.text) == 1 for state in states)


def test_the_likeliest_words_bar_is_prepared(answered, background, engine):
    app, calls = background
    expected = engine.predictor.start("One two three ").distribution("fo").probabilities
    answered.queue.clear()
    while not np.array_equal(app.predictor.start("One two three ").distribution("fo").probabilities, expected):
        calls.get(timeout=120)
    assert [answered.get(timeout=120) for _ in range(2)] == ["One two three ", "One two three four "]


def test_without_a_model_commands_fail_and_the_app_carries_on():
    with pytest.raises(SwiftishError, match="run `swiftish neural install`"):
        Engine(neural=True)
    failed = threading.Event()
    with Engine(neural=True, on_ready=failed.set) as app:
        assert failed.wait(60)
        assert "swiftish neural install" in app.predictor.refiner.failure
        assert "tomorrow" in app.suggest("See you tomor")
