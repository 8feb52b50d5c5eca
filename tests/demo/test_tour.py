import pytest

from swiftish.demo import personas
from swiftish.demo.tour import scenes
from swiftish.ui.demo.tour import BEGINNING, ENDING, Tour, tour_app


def play(app):
    """The text as each caption leaves it."""
    texts, tour = {}, app.part(Tour)
    while not tour.is_over:
        tour.advance()
        texts[tour.headline()[1]] = app.box.text
    return list(texts.values())


@pytest.mark.parametrize("persona", personas.names())
async def test_the_keyboard_does_what_the_captions_say(demo_engine, persona):
    app = tour_app(demo_engine, persona, has_clock=False)
    async with app.run_test():
        typed, completed, continued, *middle, mashed, _ = play(app)
    assert typed == personas.opening(persona)
    assert completed.startswith(typed) and len(completed) > len(typed) + 1
    assert len(continued.split()) == len(completed.split()) + 2
    assert middle == [
        *["Bring a freind", "Bring a friend "],
        *["I always type teh", "I always type the ", "I always type teh", "I always type teh "],
        *["We named the cat Fitzwhisker", "", "Please feed Fitzw", "Please feed Fitzwhisker "],
    ]
    assert mashed == next(demo_engine.typical()) + " "


async def test_a_step_pauses_and_a_reset_unlearns_the_name(demo_engine):
    app = tour_app(demo_engine, "film", has_clock=False)
    tour = app.part(Tour)
    async with app.run_test() as pilot:
        await pilot.press("f4")
        assert (app.box.text, tour.playing) == ("The Empi", False)
        await pilot.press("pagedown")
        assert app.box.text == "The Empire "
        play(app)
        assert "Fitzwhisker" in demo_engine.suggest("Fitzw")
        await pilot.press("ctrl+r")
        assert (app.box.text, tour.headline()[1], len(tour.composer.history.children)) == ("", BEGINNING, 0)
        assert "Fitzwhisker" not in demo_engine.suggest("Fitzw")
        await pilot.press("f6")
        assert tour.playing


async def test_typing_takes_over_and_the_scene_then_starts_again(demo_engine):
    app = tour_app(demo_engine, "film", has_clock=False)
    tour = app.part(Tour)
    async with app.run_test() as pilot:
        tour.advance()
        await pilot.press("o", "p")
        assert (app.box.text, tour.playing) == ("Top", False)
        await pilot.press("f4")
        assert app.box.text == "The Empi"


def test_every_caption_is_one_line_on_a_projector():
    captions = [BEGINNING, ENDING, *(beat.caption for scene in scenes("") for beat in scene.beats)]
    assert max(map(len, captions)) <= 58
