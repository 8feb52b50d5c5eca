"""The app's side of the transformer. Nothing here is downloaded."""

import asyncio
from dataclasses import replace

import pytest

from swiftish import settings
from swiftish.neural import catalogue
from swiftish.ui.assembly import message_app
from swiftish.ui.parts.transformer import Offer


@pytest.fixture(autouse=True)
def downloads(monkeypatch):
    """Those that have been started. Each waits to be told how far it is."""
    started = []

    class Download:
        status, finished, failure, is_cancelled = "Downloading 0%", False, None, False

        def __init__(self, spec, on_change):
            self.spec, self.on_change = spec, on_change
            started.append(self)

        async def report(self, pilot, **fields):
            vars(self).update(fields)
            await asyncio.to_thread(self.on_change)
            await pilot.pause()

        def cancel(self):
            self.is_cancelled = True

    monkeypatch.setattr("swiftish.neural.download.Download", Download)
    monkeypatch.setattr(catalogue, "obstacle", lambda: None)
    return started


@pytest.fixture
def stand_in(monkeypatch):
    monkeypatch.setattr("swiftish.predict.transformer.rescorer.NeuralRescorer", lambda *_: Slow())


def offered(app):
    banner = app.part(Offer).banner
    return banner.render().plain if banner and banner.display else ""


class Slow:
    """Stands in for the transformer: once it is ready, it is sure of 'later'."""

    failure, is_ready = None, False

    def refine(self, prediction, typed):
        if not self.is_ready:
            return prediction
        probabilities = prediction.probabilities.copy()
        probabilities[prediction.lexicon.id("later")] = 10
        return replace(prediction, probabilities=probabilities / probabilities.sum(), unrefined=prediction)

    def close(self):
        pass


@pytest.mark.parametrize(("unread", "word"), [(60, "later"), (0, "tomorrow")])
async def test_a_better_answer_changes_only_a_bar_too_young_to_be_read(engine, stand_in, monkeypatch, unread, word):
    monkeypatch.setattr("swiftish.ui.app.UNREAD", unread)
    async with (app := message_app(engine, neural=True)).run_test() as pilot:
        await pilot.pause()
        for key in "see you ":
            app.press(key)
        await pilot.pause()
        engine.predictor.refiner.is_ready = True
        await asyncio.to_thread(engine.on_ready)
        await pilot.pause()
        assert app.bar.suggestions[0] == word
        app.press(" ")
        assert app.box.text == f"see you {word} "


async def test_without_its_model_the_app_carries_on_and_says_so(engine, said, unhurried):
    async with asyncio.timeout(60), (app := message_app(engine, neural=True)).run_test() as pilot:
        while not said(app):
            await pilot.pause(0.05)
        assert "Carrying on without the transformer" in said(app)
        await pilot.press(*"see you tomorr ")
        assert app.box.text == "see you tomorrow "


async def test_one_key_downloads_it_while_typing_goes_on(engine, home, downloads, stand_in):
    async with (app := message_app(engine, offer=True)).run_test() as pilot:
        await pilot.press(*"see")
        assert all(part in offered(app) for part in ("271 MB", catalogue.DEFAULT.gain, "F6", "F4"))
        assert not downloads
        await pilot.press("f6", "f6", *" you")
        (download,) = downloads
        await download.report(pilot, status="Downloading 42%")
        assert (app.box.text, app.status.status.facts[0], offered(app)) == ("see you", "Downloading 42%", "")
        await download.report(pilot, finished=True)
        assert engine.predictor.refiner and settings.load(home).neural


async def test_a_failed_download_names_its_cause_and_can_be_tried_again(engine, home, downloads, said):
    async with (app := message_app(engine, offer=True)).run_test() as pilot:
        await pilot.press("f6")
        await downloads[0].report(pilot, finished=True, failure="the disk is full")
        await pilot.pause()
        assert (said(app), settings.load(home).neural) == ("The disk is full", False)
        await pilot.press("f6")
    assert downloads[1].is_cancelled


async def test_another_key_declines_for_good(engine, home, downloads):
    for _ in range(2):
        async with (app := message_app(engine, offer=True)).run_test() as pilot:
            await pilot.press("f4", "f6")
            assert (offered(app), downloads, settings.load(home).offer_neural) == ("", [], False)


@pytest.mark.parametrize("hindrance", ["cannot run", "installed", "private", "--no-neural", "a message sent"])
async def test_where_it_is_not_offered_its_key_does_nothing(engine, downloads, monkeypatch, hindrance):
    if hindrance == "cannot run":
        monkeypatch.setattr(catalogue, "obstacle", lambda: "there is no build")
    elif hindrance == "installed":
        catalogue.DEFAULT.folder.mkdir(parents=True)
    engine.private = hindrance == "private"
    app = message_app(engine, offer=True, neural=False if hindrance == "--no-neural" else None)
    async with app.run_test() as pilot:
        await pilot.press(*["x", "enter"] * (hindrance == "a message sent"), "f6")
        assert (offered(app), downloads) == ("", [])


async def test_an_answer_that_has_lost_its_key_is_left_to_the_palette(engine, downloads):
    engine.configure(keys={"copy": "f6", "send": "ctrl+r"})
    async with (app := message_app(engine, offer=True)).run_test():
        assert "The palette downloads it" in offered(app)


async def test_a_slots_key_never_downloads(engine, downloads):
    engine.configure(slots=7)
    async with (app := message_app(engine, offer=True)).run_test() as pilot:
        await pilot.press("f6")
        assert ("Ctrl+R" in offered(app), downloads) == (True, [])


async def test_the_palette_installs_it_only_after_saying_what_it_fetches(engine, downloads, run_command):
    async with (app := message_app(engine)).run_test() as pilot:
        await run_command(pilot, "Transformer: install SmolLM2-360M")
        assert "MB from huggingface.co" in app.screen.question
        assert not downloads
        await pilot.press("y")
        assert downloads[0].spec.name == "360M"
