import asyncio
import re
import sqlite3
from contextlib import closing

import pytest
from textual.command import CommandPalette

from swiftish import settings
from swiftish.errors import SwiftishError
from swiftish.predict.explain import explain
from swiftish.ui.actions import Stroke
from swiftish.ui.assembly import message_app
from swiftish.ui.parts.composer import Composer
from swiftish.ui.parts.inspection import Inspection


def type_in(app, *parts):
    """A tuple holds names of keys; a string is typed."""
    for part in parts:
        for key in part:
            app.press(key)


async def test_space_puts_in_what_the_bar_shows_and_enter_learns_it(engine, learned):
    async with (app := message_app(engine)).run_test() as pilot:
        await pilot.press(*"see you ")
        assert (app.bar.suggestions, app.bar.is_armed) == (("tomorrow", "soon", "later"), True)
        assert app.box.ghost == "tomorrow"
        await pilot.press("space", "enter")
        assert (app.box.text, app.part(Composer).transcript(), learned()) == (
            "",
            ["see you tomorrow "],
            ["see you tomorrow"],
        )


async def test_in_multi_line_mode_enter_starts_a_line(engine):
    async with (app := message_app(engine)).run_test():
        type_in(app, ("ctrl+l",), "see", ("enter",), "you", ("ctrl+s",))
        assert app.part(Composer).transcript() == ["see\nyou"]


async def test_up_and_down_walk_through_earlier_messages(engine):
    engine.learn("from yesterday")
    async with (app := message_app(engine)).run_test():
        type_in(app, "see", ("enter",), "you", ("enter",))
        seen = []
        for key in "up", "up", "up", "up", "down", "down", "down":
            app.press(key)
            seen.append(app.box.text)
        assert seen == ["you", "see", "from yesterday", "from yesterday", "see", "you", ""]
        type_in(app, ("up",), "!", ("up",))
        assert app.box.text == "you!"


async def test_a_recalled_paste_is_still_not_learned(engine, learned):
    async with (app := message_app(engine)).run_test():
        app.paste("quokka")
        type_in(app, ("enter", "up", "enter"))
        assert (app.part(Composer).transcript(), learned()) == (["quokka"] * 2, [])


async def test_copying(engine, copied):
    async with (app := message_app(engine)).run_test():
        type_in(app, ("ctrl+o",), "see", ("ctrl+o", "enter"), "you", ("enter", "ctrl+o", "f8"))
        engine.configure(copy_on_send=True)
        type_in(app, "soon", ("enter",))
        assert copied == ["see", "you", "see\nyou", "soon"]
        assert app.clipboard == "soon"


async def test_nothing_written_in_private_mode_is_kept_even_after_leaving_it(engine, learned, home):
    async with (app := message_app(engine, drafts=True)).run_test() as pilot:
        type_in(app, ("ctrl+n",), "quokka", ("enter",), "wombat")
        await pilot.pause()
        assert (app.status.status.badge, app.part(Composer).transcript()) == ("PRIVATE", [])
        type_in(app, ("ctrl+n", "enter"), "see", ("enter", "up", "up", "up", "enter", "up"))
        assert (app.box.text, app.part(Composer).transcript()) == ("quokka", ["see"])
    assert learned() == ["see"]
    assert not any(b"quokka" in file.read_bytes() for file in home.rglob("*") if file.is_file())


async def test_undo_does_not_bring_back_what_was_deleted_in_private_mode(engine):
    async with (app := message_app(engine)).run_test():
        type_in(app, ("ctrl+n",), "quokka", ("ctrl+u", "ctrl+n", "ctrl+z"))
        assert app.box.text == ""


async def test_forgetting_a_suggestion_asks_which(engine, learned):
    engine.learn("see you tomorrow")
    async with (app := message_app(engine)).run_test() as pilot:
        await pilot.press(*"see you ", "ctrl+f", "enter")
        assert "tomorrow" in app.bar.suggestions
        await pilot.press("ctrl+f", "1")
        await pilot.pause()
        assert "tomorrow" not in [*app.bar.suggestions, *learned()[0].split()]


async def test_keys_go_on_while_another_program_holds_the_profile(engine, home, learned):
    engine.learn("see you tomorrow")
    async with (app := message_app(engine, drafts=True)).run_test() as pilot:
        with closing(sqlite3.connect(home / "profile.sqlite")) as importer:
            importer.execute("BEGIN EXCLUSIVE")
            await pilot.press(*"see you ", "ctrl+f", "1")
            assert "tomorrow" not in app.bar.suggestions
            await pilot.press(*"soon", "enter", *"thanks")
            assert (app.part(Composer).transcript(), app.box.text) == (["see you soon"], "thanks")
    engine.close()
    assert learned() == ["see you \ufffc", "see you soon"]


async def test_a_key_gives_another_typical_sentence_which_is_not_learned(engine, learned):
    async with (app := message_app(engine)).run_test():
        sentences = engine.typical()
        for _ in range(2):
            app.press("ctrl+t")
            assert app.box.text == next(sentences)
        type_in(app, ("enter",), "see you ", ("ctrl+t",))
        assert (app.box.text, learned()) == ("see you tomorrow.", [])


async def test_the_inspector_shows_the_probabilities_in_use(engine):
    async with (app := message_app(engine)).run_test() as pilot:
        await pilot.press("f5", *"see you ")
        best = explain(engine.predictor, app.keyboard.bar.prediction, ["tomorrow"]).candidates[0].probability
        header, first, *_ = app.part(Inspection).inspector.render().plain.splitlines()
        assert "Eng" in header
        assert first.startswith("tomorrow")
        assert f"{best:.1%}" in first


async def test_the_inspector_lists_by_the_figure_that_it_shows(engine):
    async with (app := message_app(engine)).run_test() as pilot:
        await pilot.press("f5")
        for text in "see you ", "see you lat", "see you toon", "":
            app.box.load(text)
            app.redraw()
            rows = app.part(Inspection).inspector.render().plain.splitlines()[1:]
            figures = [float(found[1]) for row in rows if (found := re.search(r"([\d.]+)%", row))]
            assert figures and figures == sorted(figures, reverse=True)


async def test_in_a_popup_esc_closes_but_never_costs_text_at_once(engine):
    async with (app := message_app(engine, once=True)).run_test():
        type_in(app, "tomorr", ("escape",), " x", ("escape",))
        assert (app.box.text, app.return_code) == ("tomorr x", None)
        app.press("escape")
        assert (app.return_value, app.return_code) == (None, 0)


async def test_an_action_can_have_a_single_key(engine):
    engine.configure(keys={"private": "F12", "pick_right": "§", "undo": "insert"})
    async with (app := message_app(engine)).run_test():
        type_in(app, "see you §", ("ctrl+n", "ctrl+z"))
        assert (app.box.text, engine.private) == ("see you later ", False)
        type_in(app, ("insert", "f12"))
        assert (app.box.text, engine.private) == ("see you ", True)


@pytest.mark.parametrize(
    ("setting", "message"),
    [
        ({"keys": {"hlep": "f4"}}, r"keys.hlep is not an action \(did you mean help"),
        ({"keys": {"help": "banana"}}, "keys.help = 'banana' is not a key"),
        ({"keys": {"help": "e"}}, "is not a key that can be bound"),
        ({"keys": {"help": "f4", "quit": "f4"}}, "keys.help and keys.quit are both"),
        ({"theme": "pink"}, "theme = 'pink' is not allowed; use .*light"),
    ],
)
def test_a_wrong_key_or_theme_is_named_with_its_file(engine, setting, message):
    engine.configure(**setting)
    with pytest.raises(SwiftishError, match=f"settings.toml: .*{message}"):
        message_app(engine)


async def test_the_palette_runs_a_command_by_name(engine, home):
    async with (app := message_app(engine)).run_test() as pilot:
        await pilot.press("ctrl+p", *"automatic cap")
        assert isinstance(app.screen, CommandPalette)
        await app.workers.wait_for_complete()
        await pilot.pause()
        await pilot.press("enter")
        await pilot.pause()
        assert settings.load(home).auto_capitals


async def test_settings_from_the_palette_work_at_once_and_last(engine, home, run_command):
    async with (app := message_app(engine)).run_test() as pilot:
        for title, answer in ("Shortcuts", "cu = see you"), ("Keys", "help = f4"), ("Ignore", "5"):
            await run_command(pilot, f"Setting: {title}")
            await pilot.press(*answer, "enter")
        await run_command(pilot, "Setting: Space is 'correct'")
        await run_command(pilot, "Setting: 5 slots")
        app.theme = "light"
        type_in(app, "cu  ")
        await pilot.pause()
        assert (app.box.text, app.keymap.label("help")) == ("see you  ", "F4")
    assert settings.load(home) == settings.Settings(
        space="correct", slots=5, ignore_repeats_ms=5, theme="light", shortcuts={"cu": "see you"}, keys={"help": "f4"}
    )


async def test_a_wrong_answer_in_the_palette_changes_nothing(engine, home, run_command):
    async with (app := message_app(engine)).run_test() as pilot:
        for title in "Shortcuts", "Keys", "Ignore", "Base model":
            await run_command(pilot, f"Setting: {title}")
            await pilot.press("x", "enter")
            assert len(app.screen_stack) == 2
            await pilot.press("escape")
    assert settings.load(home) == settings.Settings()


async def test_every_action_runs(engine):
    async with (app := message_app(engine)).run_test() as pilot:
        for name in app.keymap.actions:
            if name not in ("quit", "copy_selection"):
                app.perform(Stroke(name))
                await pilot.pause()
                await pilot.press("escape")
                assert len(app.screen_stack) == 1


async def test_a_fault_in_the_app_still_keeps_the_draft(engine, home, monkeypatch):
    with pytest.raises(ZeroDivisionError):
        async with (app := message_app(engine, drafts=True)).run_test():
            type_in(app, "see you")
            monkeypatch.setattr(app.bar, "show", lambda *_, **__: 1 / 0)
            app.call_later(app.redraw)
            await asyncio.sleep(0.1)
    assert [path.read_bytes()[-7:] for path in home.rglob("*.draft")] == [b"see you"]
