"""What is around the next word: the screen, marks, short forms, and words for secrets."""

import pytest

from swiftish.predict import surroundings
from swiftish.text.tokens import terms


def offered(engine, text, typed="", **context):
    prediction = engine.predictor.start(text, **context).distribution()
    return [prediction.form(id, typed) for id in prediction.completions(typed, 3)]


def test_the_screens_names_are_offered_as_it_writes_them(engine):
    screen = "<quillon> the McZorb job on Vexilla hangs\n<tarn_99> which job?"
    assert offered(engine, "is ", "vex", surroundings=screen)[0] == "Vexilla"
    assert offered(engine, "is ", "mcz", surroundings=screen) == ["McZorb"]
    assert "quillon" in offered(engine, "", "q", surroundings=screen)
    assert "Vexilla" not in offered(engine, "is ", "vex")


def test_a_chats_names_open_a_message_and_its_lower_case_is_for_those_who_write_so(engine):
    screen = "<teh> The train to london is late\n<rose> The one to london again?"
    assert {"teh", "rose"} < set(
        offered(engine, "", surroundings=screen) + offered(engine, "", "te", surroundings=screen)
    )
    assert offered(engine, "off to ", "lond", surroundings=screen)[0] == "london"
    assert offered(engine, "Off to ", "lond", surroundings=screen)[0] == "London"
    assert offered(engine, "Off to ", "th", surroundings=screen)[0] == "the"


def test_the_screens_secrets_swearing_and_forgotten_words_are_not(engine):
    screen = "token: quaggafrost\nthis fucking Vexilla"
    assert offered(engine, "the ", "vexi", surroundings=screen)[0] == "Vexilla"
    engine.forget("vexilla")
    for word in "quaggafrost", "fucking", "Vexilla":
        assert word not in offered(engine, "the ", word[:-1].lower(), surroundings=screen)


def test_the_start_of_a_long_file_has_a_say_whatever_is_learned_meanwhile(engine, monkeypatch):
    monkeypatch.setattr(surroundings, "SEARCHED", 20)
    file = "Feed the grommish Vexilla daily. " * 3 + "Nothing more was said of that. " * 200
    assert offered(engine, "see the grommish ", surroundings=file)[0] == "Vexilla"
    engine.learn("quux and zorb take the next ids")
    assert offered(engine, "see the grommish ", surroundings=file)[0] == "Vexilla"


def test_only_the_base_model_speaks_where_a_secret_may_come(engine):
    engine.learn(*["it is quaggafrost", "it is marmalade"] * 3)
    assert {"quaggafrost", "marmalade"} < set(offered(engine, "my cat is "))
    assert not {"quaggafrost", "marmalade"} & set(offered(engine, "my password is "))
    assert "quaggafrost" not in offered(engine, "it is ", "quagg", answers="what is the wifi password?")
    assert "Vexilla" not in offered(engine, "my password is ", "vex", surroundings="ask Vexilla")


@pytest.mark.parametrize(
    ("text", "typed", "word"), [("a full-", "t", "time"), ("I dont ", "", "know"), ('"thank" ', "", "you")]
)
def test_the_words_before_a_hyphen_a_quote_or_a_lost_apostrophe_are_context(engine, text, typed, word):
    assert word in offered(engine, text, typed)


def test_a_short_form_ends_no_sentence_but_the_word_that_it_looks_like_does(engine):
    assert not any(engine.predictor.predict(text).opens_sentence for text in ("see Eq. ", "Ng et al. ", "in Figs. "))
    assert all(engine.predictor.predict(text).opens_sentence for text in ("I ate a fig. ", "ask Al. ", "it is final. "))


@pytest.mark.parametrize("emoji", [":)", ":D", "<3", "❤️", "👩‍🚀", "^_^"])
def test_an_emoji_is_one_token_and_is_learned(engine, emoji):
    assert terms(f"good night{emoji}") == ["good", "night", emoji]
    engine.learn(*[f"good night {emoji}"] * 3)
    prediction = engine.predictor.predict("good night ")
    assert prediction.form(next(prediction.ranked())) == emoji
