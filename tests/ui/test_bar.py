"""The bar and the dimmed text: what the screen shows is what the keys do."""

import asyncio
import time

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from rich.cells import cell_len

from swiftish.suggest.bar import Bar
from swiftish.ui.assembly import message_app


def rows(app):
    return app.bar.render().plain.splitlines()


def slots(app):
    return [word.strip() for word in rows(app)[1].split("│")[1:-1]]


async def test_a_doubtful_guess_is_highlighted_only_after_a_pause(engine, monkeypatch):
    engine.learn("see you soon", "see you later")
    async with asyncio.timeout(60), (app := message_app(engine)).run_test() as pilot:
        monkeypatch.setattr("swiftish.ui.app.PAUSE", 0.01)
        for key in "you see my ":
            app.press(key, time.monotonic())
        app.redraw()
        assert "Space" not in rows(app)[2]
        while "Space" not in rows(app)[2]:
            await pilot.pause(0.01)
        shown = slots(app)[1]
        app.press(" ", time.monotonic() + 1)
        assert app.box.text == f"you see my {shown} "


@pytest.mark.parametrize(("wanted", "width", "count"), [(3, 120, 3), (5, 80, 5), (7, 80, 7), (7, 60, 5), (7, 40, 3)])
async def test_each_slot_that_fits_has_a_key_and_takes_a_click(engine, wanted, width, count):
    engine.configure(slots=wanted)
    async with (app := message_app(engine)).run_test(size=(width, 24)) as pilot:
        app.paste("good ")
        await pilot.pause()
        words, line = slots(app), rows(app)[1]
        assert len(words) == count and all(words)
        for place, word in enumerate(words, 1):
            app.press(f"f{place}")
            assert app.box.text.removeprefix("good").strip() == word
            await pilot.press("backspace")
        await pilot.click(app.bar, (len(line) - 2, 1))
        await pilot.pause()
        assert app.box.text.removeprefix("good").strip() == words[-1]
        await pilot.press("backspace", f"f{count + 1}")
        assert app.box.text == "good "


@given(st.integers(40, 130), st.sampled_from([3, 5, 7]), st.lists(st.text("ab日", min_size=1, max_size=25), max_size=7))
@settings(max_examples=15)
def test_the_bar_fills_its_width_whatever_its_words(engine, width, count, words):
    async def check():
        async with (app := message_app(engine)).run_test(size=(width, 10)):
            app.bar.show(tuple(words), min(count, width // 11), is_armed=True)
            assert list(map(cell_len, rows(app))) == [width] * 3

    asyncio.run(check())


async def test_long_words_borrow_room_on_a_narrow_bar(engine):
    async with (app := message_app(engine)).run_test(size=(40, 10)):
        app.bar.show(("internationalisation", "in", "into"), is_armed=True)
        assert slots(app) == ["in", "internationalisation", "into"]


async def test_where_tab_indents_the_left_slot_is_f1s(engine):
    async with (app := message_app(engine)).run_test() as pilot:
        await pilot.press(*"see you ")
        assert "Tab" in rows(app)[2].split()
        await pilot.press("ctrl+j")
        assert "Tab" not in rows(app)[2].split() and "F1" in rows(app)[2]
        await pilot.press("tab")
        assert app.box.text == "see you \n\t"


@pytest.mark.parametrize(("key", "taken"), [("right", None), ("ctrl+right", "message")])
async def test_right_takes_the_dimmed_text_and_ctrl_right_a_word(engine, key, taken):
    async with (app := message_app(engine)).run_test() as pilot:
        app.paste("thanks for the ")
        await pilot.pause()
        ghost = app.box.ghost
        assert f"thanks for the {ghost}" in app.box.render_line(0).text
        await pilot.press(key)
        assert app.box.text == f"thanks for the {taken or ghost}"


async def test_dimmed_text_that_does_not_fit_runs_on_below(engine, monkeypatch):
    monkeypatch.setattr(Bar, "ghost", ghost := " looking forward to hearing from you before the end of the week")
    async with (app := message_app(engine)).run_test(size=(40, 24)) as pilot:
        app.paste("I am")
        await pilot.pause()
        await pilot.pause()
        assert (
            " ".join(app.box.render_line(y).text for y in range(app.box.size.height)).split() == f"I am{ghost}".split()
        )
