from datetime import date, timedelta

import pytest

from swiftish.personal.tally import Tally
from swiftish.stats.signature import Phrase
from swiftish.stats.summary import Day, Summary
from swiftish.ui.assembly import message_app
from swiftish.ui.screens.stats import StatsScreen

DAYS = {str(date(2024, 5, 1) + timedelta(n)): Day(Tally(80 - n, 100, 50, 5 + n // 3, 9 + n), 9, 99) for n in range(20)}
PHRASES = [Phrase("mind how you go", 1200, 99), Phrase("[bold]all being well and weather permitting", 7, 99)]


async def open_stats(pilot):
    await pilot.press("f9")
    await pilot.app.workers.wait_for_complete()
    await pilot.pause()


@pytest.mark.parametrize(
    ("size", "theme", "turns"),
    [((80, 24), "dark", 0), ((40, 10), "light", 0), ((40, 10), "dark", 1), ((40, 10), "light", 5)],
    ids=["everything", "figures", "phrases", "plot"],
)
def test_pages(snap_compare, engine, monkeypatch, size, theme, turns):
    monkeypatch.setattr(Summary, "of", lambda engine: Summary(DAYS, 812, 31, PHRASES))
    app = message_app(engine, theme=theme)
    assert snap_compare(app, run_before=open_stats, press=["right"] * turns, terminal_size=size)


async def test_it_counts_what_was_just_sent_and_gives_the_keys_back(engine):
    app = message_app(engine)
    async with app.run_test() as pilot:
        await pilot.press(*"Hi there", "enter")
        await open_stats(pilot)
        assert isinstance(app.screen, StatsScreen)
        assert app.screen.figures.summary.total.words == 2
        await pilot.press("x", "escape", "a")
        assert app.box.text == "a"


async def test_a_damaged_profile_is_explained(engine, home):
    app = message_app(engine)
    async with app.run_test() as pilot:
        home.mkdir()
        (home / "profile.sqlite").write_text("not a database" * 100)
        await open_stats(pilot)
        assert "is damaged" in str(app.screen.query_one("#waiting").content)
