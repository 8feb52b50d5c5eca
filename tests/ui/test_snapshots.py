"""After a change to the looks: pytest tests/ui --snapshot-update, and look at what changed."""

import pytest

from swiftish.archives.edited import EditedFile
from swiftish.predict.explain import Candidate, Explanation, OrderCounts
from swiftish.ui.assembly import editor_app, message_app
from swiftish.ui.widgets import inspector

LARGE, SMALL = (80, 24), (40, 10)
EXPLANATION = Explanation(
    [Candidate("tomorrow", 0.62, 0.4, 0.6, 0), Candidate("soon", 0.2, 1, 0, 0), Candidate("later", 0.0004, 1, 0, 0)],
    [
        OrderCounts(5, "", 0, [], 0),
        OrderCounts(4, "<s> see you", 0, [], 0),
        OrderCounts(3, "see you", 2, [("tomorrow", 2)], 114),
        OrderCounts(2, "you", 31, [("tomorrow", 2)], 6200),
        OrderCounts(1, "", 10250, [("the", 400)], 95000),
    ],
)
each_size = pytest.mark.parametrize("size", [LARGE, SMALL], ids=["80x24", "40x10"])


@each_size
def test_a_newcomer_gets_a_hint(snap_compare, engine, monkeypatch, size):
    monkeypatch.setattr("swiftish.neural.catalogue.obstacle", lambda: None)
    assert snap_compare(message_app(engine, offer=True), terminal_size=size)


@pytest.fixture(autouse=True)
def unhurried(monkeypatch):
    """Every key comes after a pause, so that no picture depends on the machine's speed."""
    monkeypatch.setattr("swiftish.keyboard.pace.Pace._is_slow", True)


@each_size
@pytest.mark.parametrize("theme", ["dark", "light"])
def test_sent_messages_stand_above_the_guess(snap_compare, engine, size, theme):
    keys = [*"thanks for the message", "enter", *"see you "]
    assert snap_compare(message_app(engine, theme=theme), terminal_size=size, press=["ctrl+n", *keys])


@pytest.mark.parametrize("size", [LARGE, (60, 15), SMALL], ids=["80x24", "60x15", "40x10"])
def test_the_inspector_fits(snap_compare, engine, monkeypatch, size):
    monkeypatch.setattr(inspector, "explain", lambda *_: EXPLANATION)
    assert snap_compare(message_app(engine), terminal_size=size, press=["f5", *"see you "])


def test_help_lists_the_keys(snap_compare, engine):
    assert snap_compare(message_app(engine), press=["ctrl+g"])


def test_forgetting_asks_which_word(snap_compare, engine):
    assert snap_compare(message_app(engine), terminal_size=SMALL, press=[*"see you ", "ctrl+f"])


def test_the_palette_fits_a_small_screen(snap_compare, engine):
    async def open_palette(pilot):
        await pilot.press("ctrl+p")
        pilot.app.screen.query_one("Input").cursor_blink = False
        await pilot.app.workers.wait_for_complete()
        await pilot.pause()

    assert snap_compare(message_app(engine), terminal_size=SMALL, run_before=open_palette)


def test_a_commit_message_has_a_guide_and_dim_comments(snap_compare, engine, tmp_path, git):
    (path := tmp_path / "COMMIT_EDITMSG").write_text("\n# Please enter the commit message.\n#\tmodified: notes.txt\n")
    assert snap_compare(editor_app(engine, EditedFile(path)), press=[*"see you "])


def test_quitting_asks_about_unsaved_changes(snap_compare, engine, tmp_path):
    app = editor_app(engine, EditedFile(tmp_path / "letter.txt"))
    assert snap_compare(app, terminal_size=SMALL, press=[*"see you ", "ctrl+q"])
