"""Several languages at once."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from swiftish.ngram import catalogue
from swiftish.ngram.languages.tables import parts_of


def best(engine, text, typed="", limit=3, **context):
    prediction = engine.predictor.start(text, **context).distribution()
    return [prediction.form(id) for id in prediction.completions(typed, limit)]


def language(engine, text, **context):
    chances = engine.predictor.start(text, **context).distribution().languages
    return max(chances, key=chances.get)


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("wir haben ", "de"),
        ("we have ", "en"),
        ("I will call you tomorrow. Aber heute ", "de"),
        ("das hat sie gesagt: never mind the ", "en"),
        ("the plants will die in ", "en"),  # German has the last three too
        ("wir treffen Zorblax um 10 in ", "de"),
    ],
)
def test_the_last_words_tell_the_language(speak, text, code):
    assert language(speak("en", "de"), text) == code


def test_a_message_is_expected_in_the_language_of_the_last_or_of_the_screen(speak):
    engine = speak("en", "de")
    engine.learn("wir sind gleich da")
    assert language(engine, "") == "de"
    assert language(engine, "", surroundings="are you coming with us tonight?") == "en"
    assert language(engine, "they ") == "en"


@pytest.mark.parametrize("text", ["we are looking forward to ", "could you please send me the ", "how are "])
def test_english_predicts_as_it_does_alone(speak, text):
    assert best(speak("en", "de"), text) == best(speak("en"), text)


@pytest.mark.parametrize(
    ("pair", "text", "typed", "foreign"),
    [
        ("en,de", "das ist ein ", "th", {"the", "that", "this"}),
        ("en,de", "wir sind in ", "", {"the", "a"}),
        ("en,de", "ich habe ", "an", {"and", "any"}),
        ("en,de", "I think we ", "ge", {"gegen", "geht"}),
        ("de,fr", "je pense que ", "de", {"der", "den", "dem"}),
    ],
)
def test_one_language_stays_out_of_another(speak, pair, text, typed, foreign):
    assert not foreign & set(best(speak(pair), text, typed))


def offered(engine, text):
    before, _, typed = text.rpartition(" ")
    choices = engine.speller.choose(typed, engine.predictor.start(before + " ").distribution())
    return [candidate.word for candidate in choices.candidates]


@pytest.mark.parametrize(
    ("text", "stray"),
    [
        ("bis mor", "more"),
        ("ich bin mor", "more"),
        ("danke fo", "of"),
        ("wir sind ther", "there"),
        ("good nich", "nicht"),
    ],
)
def test_nor_does_it_fill_a_spare_slot(speak, text, stray):
    words = offered(speak("en", "de"), text)
    assert words
    assert stray not in words


@pytest.mark.parametrize(
    ("text", "word"), [("das ist awesom", "awesome"), ("ich habe ein Meeti", "Meeting"), ("ich bin tomor", "tomorrow")]
)
def test_unless_the_letters_call_for_it(speak, text, word):
    assert word in offered(speak("en", "de"), text)


def test_so_do_the_users_english_habits(speak):
    engine = speak("en", "de")
    engine.learn(*["it is in the garden", "put more in the box", "we were in the house"] * 3)
    assert "the" not in best(engine, "wir sind heute in ")
    assert best(engine, "they are in ")[0] == "the"


def test_but_not_a_phrase_in_which_they_mix_languages(speak):
    engine = speak("en", "de")
    engine.learn(*["das ist echt awesome"] * 3)
    assert best(engine, "das war echt ")[0] == "awesome"


def test_a_word_of_the_other_language_is_still_completed(speak):
    assert best(speak("en", "de"), "das ist wirklich ", "beautif")[0] == "beautiful"


def test_a_shared_word_has_the_capitals_of_the_language(speak):
    engine = speak("en", "de")
    assert best(engine, "das ist kein ", "proble")[0] == "Problem"
    assert best(engine, "that is not a ", "proble")[0] == "problem"


def test_only_the_language_being_written_says_whether_there_are_phrases(speak):
    predictor = speak("en", "vi").predictor
    assert predictor.predict("good morning ").has_phrases
    assert not predictor.predict("chúng tôi không ").has_phrases


def test_any_history_gives_a_distribution_that_scoring_agrees_with(speak):
    base = speak("en", "de").predictor.base
    size = len(base.table.vocabulary)
    ids = st.lists(st.sampled_from(np.argsort(-base.table.unigrams)[:50].tolist()) | st.integers(-2, 2 * size))

    @given(ids, ids)
    def check(earlier, history):
        p = np.empty(size, np.float32)
        following = base.after(earlier)
        following.distribution(history, p)
        assert p.min() >= 0
        assert 0.95 < p.sum() < 1.001
        asked = [int(p.argmax()), *(id for id in earlier if 0 <= id < size)]
        assert following.probabilities([(history, id) for id in asked]) == pytest.approx(p[asked], rel=0.01)

    check()
    assert base.table.vocabulary.id("fuck") in base.table.withheld


def test_whatever_is_lost_of_a_combination_is_built_again(speak):
    joint = catalogue.find(None, ["en", "vi"])
    for lost in parts_of(joint)["vi"][0], joint.with_suffix(".places"):
        lost.unlink()
    assert language(speak("vi", "en"), "tôi không ") == "vi"
