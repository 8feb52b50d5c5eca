"""An edit that was cut off. An app that ends without being asked to quit leaves what a kill would."""

import pytest

from swiftish.archives.edited import EditedFile
from swiftish.personal.drafts import Drafts, Kept
from swiftish.ui.assembly import editor_app

LETTER = "Dear Quillamby,\nQUILLAMBY's dog and d'Quillamby met Ann Other. \ufffc\n"


@pytest.fixture
def path(tmp_path):
    (path := tmp_path / "letter.txt").write_text(LETTER)
    return path


@pytest.fixture
def edit(engine, path):
    """Opens the file, presses keys, and is cut off. Gives the text in the box."""

    async def run(*keys):
        async with (app := editor_app(engine, EditedFile(path))).run_test() as pilot:
            await pilot.press(*keys)
            return app.box.text

    return run


def in_drafts(home):
    return b"".join(file.read_bytes() for file in home.glob("drafts/*.draft")).lower()


@pytest.mark.parametrize("phrase", ["quillamby", "ann other"])
@pytest.mark.parametrize("is_forgotten_first", [True, False])
async def test_forgetting_changes_no_document_yet_leaves_no_copy(engine, edit, path, home, phrase, is_forgotten_first):
    if is_forgotten_first:
        engine.forget(phrase)
    await edit(*"Hi!", "enter")
    engine.forget(phrase)
    engine.forget("dog")
    assert b"hi!" in in_drafts(home) and phrase.encode() not in in_drafts(home)
    await edit("1", "ctrl+s")
    assert (path.read_text(), in_drafts(home)) == ("Hi!\n" + LETTER, b"")


async def test_a_forgotten_word_that_only_the_edit_has_comes_back_too(engine, edit):
    engine.forget("Zorblax")
    await edit(*"Zorblax", "enter")
    engine.forget("Zorblax")
    assert await edit("1") == "Zorblax\n" + LETTER


async def test_a_forgotten_word_is_found_in_a_file_that_has_changed(engine, edit, path):
    engine.forget("Quillamby")
    await edit("!")
    path.write_text("A new first line\n" + LETTER.replace("QUILLAMBY", "Bo"))
    assert await edit("1") == "!" + LETTER.replace("QUILLAMBY's", "…")


@pytest.mark.parametrize("theirs", [LETTER + "newer work\n", "newer work", ""])
@pytest.mark.parametrize("crashes", [1, 2])
async def test_restoring_never_overwrites_newer_work_unasked(edit, path, theirs, crashes):
    await edit("!")
    path.write_text(theirs)
    for _ in range(crashes):
        text = await edit("1", "?", "ctrl+s", "escape", "ctrl+q", "y", "escape")
        assert path.read_text() == theirs
    await edit("1", "ctrl+s", "o")
    assert path.read_text().rstrip() == text.rstrip()


async def test_an_edit_kept_by_version_0_1_opens_whole_and_asks_before_saving(engine, edit, path, home):
    drafts = Drafts(home, str(path.resolve()))
    drafts.keep(Kept("x", b"\1"))
    drafts.path.write_bytes(bytes(12) + b"\nHi Quillamby")
    drafts.close()
    engine.forget("Quillamby")
    assert await edit("1", "ctrl+s") == "Hi Quillamby"
    assert path.read_text() == LETTER


async def test_discarding_leaves_nothing_and_cancelling_keeps_it_for_later(edit, home):
    await edit("!")
    assert await edit("escape") == LETTER
    assert b"!dear" in in_drafts(home)
    assert await edit("2") == LETTER
    assert not list(home.glob("drafts/*"))


def test_opening_a_file_removes_what_a_kill_during_its_save_left(path):
    (partial := path.with_name(f".{path.name}.0123abcd.partial")).write_text("Dear")
    EditedFile(path)
    assert not partial.exists()


def test_after_a_real_kill_nothing_is_changed_or_overwritten(on_terminal, swiftish, path, home):
    swiftish("forget", "Quillamby")
    first = on_terminal("swiftish edit letter.txt").expect("Dear").type("Hi!\r")
    first.until(lambda: b"hi!\n" in in_drafts(home)).process.kill()
    first.wait()
    path.write_text(LETTER + "newer work\n")
    second = on_terminal("swiftish edit letter.txt").expect("The file has changed").type("1\x13").expect("Overwrite")
    assert path.read_text() == LETTER + "newer work\n"
    assert (second.type("o\x11").wait(), path.read_text()) == (0, "Hi!\n" + LETTER)
