import asyncio

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from rich.cells import cell_len
from textual.events import Paste
from textual.geometry import Offset

from swiftish.ui.assembly import message_app
from swiftish.ui.document import Lines, Rows, locate, shown
from swiftish.ui.widgets.box import FIXED_KEYS

TEXT = st.text("ab  \n\t\r\x0c日é\u0301\u2028", max_size=60)
KEYS = [
    *"se yot .,日",
    *("backspace", "delete", "left", "right", "up", "down", "home", "end", "tab", "shift+tab", "escape", "ctrl+j"),
    *("ctrl+z", "ctrl+y", "ctrl+w", "ctrl+k", "ctrl+u", "ctrl+x", "ctrl+v", "ctrl+t", "ctrl+space", "ctrl+l"),
    *("shift+left", "shift+up", "ctrl+left", "f7", "enter", "ctrl+home", "ctrl+end", "pageup"),
]


@given(TEXT, st.integers(4, 12), st.integers(0, 60), st.integers(0, 60), TEXT)
@settings(max_examples=400)
def test_rows_after_an_edit_are_those_of_a_fresh_wrap(text, width, start, stop, new):
    lines = Lines(text)
    rows = Rows(lines, width)
    start, stop = sorted(min(offset, len(text)) for offset in (start, stop))
    ends = locate(text, start), locate(text, stop)
    rows.wrap_range(*ends, lines.replace_range(*ends, new).end_location)
    assert lines.text == text[:start] + new + text[stop:]
    fresh = Rows(lines, width)
    assert list(map(rows.row, range(rows.height))) == list(map(fresh.row, range(fresh.height)))
    for index, left, right in map(rows.row, range(rows.height)):
        assert cell_len(shown(lines[index][left:right].removesuffix(" "))) <= width


@given(st.text("ab 日\n", max_size=60), st.integers(4, 12))
def test_a_click_on_a_character_finds_it(text, width):
    rows = Rows(Lines(text), width)
    for offset in range(len(text) + 1):
        assert rows.offset_to_location(rows.location_to_offset(locate(text, offset))) == locate(text, offset)
    assert rows.offset_to_location(Offset(99, 99)) == locate(text, len(text))


@given(st.lists(st.sampled_from(KEYS) | st.tuples(TEXT), min_size=30, max_size=80))
@settings(max_examples=20)
def test_the_box_always_holds_the_keyboards_draft(engine, keys):
    async def check():
        app = message_app(engine)
        async with app.run_test(size=(40, 10)) as pilot:
            for key in keys:
                app.paste(*key) if isinstance(key, tuple) else app.press(key)
                draft = app.keyboard.draft
                assert (app.box.text, app.box.cursor_offset) == (draft.text, draft.cursor)
                assert len(draft.origins) == len(draft.text)
                app.box.render_lines(app.box.size.region)
            await pilot.pause()

    asyncio.run(check())


async def test_a_paste_is_verbatim_one_undo_step_and_never_learned(engine, learned):
    pasted = "teh\tfreind \x0c\x1b[31m[b]x\u2028y\nsecond line"
    async with (app := message_app(engine)).run_test() as pilot:
        await pilot.press(*"see ")
        app.post_message(Paste(pasted.replace("\n", "\r")))
        await pilot.pause()
        assert app.box.text == "see " + pasted
        assert "\x1b" not in app.box.render_line(0).text
        await pilot.press("ctrl+z")
        assert app.box.text == "see "
        await pilot.press("ctrl+y", "enter")
    assert learned() == ["see \ufffc"]


async def test_undo_takes_a_completion_back_and_space_then_keeps_the_word(engine, unhurried):
    async with (app := message_app(engine)).run_test() as pilot:
        await pilot.press(*"see you tomorr ")
        assert app.box.text == "see you tomorrow "
        await pilot.press("ctrl+z", "space")
        assert app.box.text == "see you tomorr "


async def test_a_bare_shift_does_not_stop_backspace_from_taking_back(engine, unhurried):
    async with (app := message_app(engine)).run_test() as pilot:
        await pilot.press(*"see you tomorr ", "left_shift", "backspace")
        assert app.box.text == "see you tomorr"


async def test_typing_replaces_a_selection_and_space_there_is_plain(engine):
    async with (app := message_app(engine)).run_test() as pilot:
        await pilot.press(*"see you", "shift+left", "shift+left", "shift+left")
        assert app.bar.suggestions == ()
        await pilot.press("space")
        assert app.box.text == "see  "


async def test_delete_removes_a_whole_character_as_seen(engine):
    async with (app := message_app(engine)).run_test() as pilot:
        app.paste("👩‍👩‍👧x")
        await pilot.press("home", "delete")
        assert app.box.text == "x"


async def test_the_bar_follows_a_click_in_the_text_and_a_click_on_the_bar_picks(engine):
    async with (app := message_app(engine)).run_test() as pilot:
        await pilot.press(*"see you ")
        await pilot.click(app.bar, (3, 1))
        assert app.box.text == "see you soon "
        await pilot.click(app.box, (2, 1))
        await pilot.pause()
        assert app.keyboard.draft.cursor == 0
        assert not app.bar.is_armed


@pytest.mark.parametrize(
    ("keys", "left"),
    [
        ("ctrl+k", "ab c\nef"),
        ("ctrl+k ctrl+k", "ab cef"),
        ("ctrl+u", "d\nef"),
        ("ctrl+d", "ab c\nef"),
        ("ctrl+w", "ab d\nef"),
        ("home delete end backspace", "b c\nef"),
    ],
)
async def test_keys_that_edit_as_in_a_shell(engine, keys, left):
    async with (app := message_app(engine)).run_test():
        app.paste("ab cd\nef")
        app.box.go_to(1, 5)
        for key in keys.split():
            app.press(key)
        assert app.box.text == app.keyboard.draft.text == left


@pytest.mark.filterwarnings("error")
async def test_every_fixed_key_is_finished_when_its_press_returns(engine):
    async with (app := message_app(engine)).run_test():
        for key in FIXED_KEYS.keys() - {"super+c", "ctrl+c"}:
            app.box.load("ab cd\nef")
            app.press(key)
            assert app.box.text == app.keyboard.draft.text


async def test_keys_carry_their_time(engine):
    engine.configure(ignore_repeats_ms=100)
    async with (app := message_app(engine)).run_test():
        for second in 1.0, 1.05, 2.0:
            app.press("z", second)
        assert app.box.text == "zz"
