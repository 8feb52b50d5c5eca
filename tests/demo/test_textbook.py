import pytest

from swiftish.ngram.textbook import tallies
from swiftish.ui.demo.textbook import textbook_app


@pytest.fixture(scope="module")
def alice():
    return tallies.alice()


@pytest.fixture
async def lecture(engine, alice):
    """Presses keys in the app, and gives its text."""
    app = textbook_app(engine, alice, "alice")

    async def press(*keys):
        for key in keys:
            app.press(key)
        return app.box.text

    async with app.run_test():
        yield press


async def test_the_unigram_model_says_commas_and_the_bigram_model_loops(lecture):
    assert await lecture(*"   ") == ", , , "
    assert await lecture("f4", *" " * 8) == ", , , and the Queen , and the Queen , "


async def test_the_5_gram_model_runs_dry_until_it_may_back_off(lecture):
    assert await lecture(*["f4"] * 4, *"whenever I wish I    ") == "whenever I wish I "
    assert await lecture("f6", " ") == "whenever I wish I had "


async def test_n_goes_round_to_1(lecture):
    assert await lecture(*["f4"] * 5, *"I  ") == "I , "


async def test_nothing_is_corrected_or_learned(lecture, engine):
    assert await lecture(*"teh Fitzwhisker ") == "teh Fitzwhisker "
    assert await lecture("enter") == ""
    assert not engine.predictor.personal.recent_messages


async def test_backspace_takes_a_token_back(lecture):
    assert await lecture(*"  ", "backspace") == ", "
