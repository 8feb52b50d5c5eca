"""Floors under the keys saved on the personas' messages, which nothing was fitted to."""

from pathlib import Path

from fitting import constants
from swiftish.engine import Engine
from swiftish.parameters import mixing
from swiftish.personal.tally import Tally
from swiftish.predict.predictor import Predictor
from swiftish.stats.evaluation import offers_of, type_message

PERSONAS = sorted((Path(__file__).parents[2] / "corpora" / "personas").glob("*.txt"))
TYPED = 40  # each one's last messages
DAY_ONE, AFTER_LEARNING = 0.485, 0.527


def keys_saved(home, *, learns):
    tally = Tally()
    for path in PERSONAS:
        messages = [line for line in path.read_text("utf-8").splitlines() if line and not line.startswith("#")]
        with Engine(home, private=True) as engine:
            engine.read(*messages[:-TYPED] * learns)
            for message in messages[-TYPED:]:
                tally += type_message(message, offers_of(engine))
                engine.read(*[message] * learns)
    return tally.saved


def test_day_one(home):
    assert keys_saved(home, learns=False) > DAY_ONE


def test_after_learning(home):
    assert keys_saved(home, learns=True) > AFTER_LEARNING


def test_that_floor_is_not_reached_without_the_users_phrases(home):
    with constants.changed(mixing, {"PAIR_MOST": 1e-9, "PHRASE_MOST": 1e-9}):
        assert keys_saved(home, learns=True) < AFTER_LEARNING


def test_a_favourite_word_rises_after_words_that_it_has_never_followed(engine):
    engine.learn("the kiln cracked", "my kiln is hot", "which kiln", *(f"it rained on day {n}" for n in range(200)))
    prediction = engine.predictor.predict("we bought another ")
    id = prediction.lexicon.id("kiln")
    assert prediction.probabilities[id] > 5 * prediction.state.base_probabilities[id]


def test_the_drafts_words_are_rescaled_besides_their_share_of_the_cache(engine):
    prediction = engine.predictor.predict("Pottery is hard, and I have been told that I should take up ")
    id = prediction.lexicon.id("pottery")
    with constants.changed(mixing, {"CACHE_SHARE": 1e-9}):
        rescaled = Predictor(engine.predictor.base, engine.predictor.personal).predict(prediction.text)
    assert prediction.probabilities[id] > rescaled.probabilities[id] > 3 * rescaled.state.base_probabilities[id]
