import os

import pytest
from hypothesis import given
from hypothesis import strategies as st

from swiftish.archives.edited import LIMIT, EditedFile
from swiftish.errors import SwiftishError
from swiftish.ui.assembly import editor_app, message_app
from swiftish.ui.parts.editor import Editor


@pytest.fixture
def path(tmp_path):
    return tmp_path / "letter.txt"


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("ending", ["", "\n"])
@pytest.mark.parametrize(
    ("encoding", "mark"),
    [("utf-8", ""), ("utf-8", "\ufeff"), ("utf-16-be", "\ufeff"), ("utf-16-le", ""), ("cp1252", "")],
)
def test_saving_keeps_the_encoding_and_the_line_ends(path, encoding, mark, newline, ending):
    def as_saved(text):
        return (mark + text.replace("\n", newline)).encode(encoding)

    text = "Schöne Grüße aus München,\nbis später" + ending
    path.write_bytes(as_saved(text))
    file = EditedFile(path)
    assert file.text == text
    file.save("Café\n" + text.rstrip("\n"))
    assert path.read_bytes() == as_saved("Café\n" + text)


@given(st.binary(max_size=40) | st.text("aé\r\n\x0c\ufeff").map(str.encode))
def test_any_file_is_refused_or_saved_unchanged(path, data):
    path.write_bytes(data)
    try:
        file = EditedFile(path)
    except SwiftishError as error:
        assert "binary" in str(error) or "stray byte" in str(error)
    else:
        file.save(file.text)
    assert path.read_bytes() == data


def test_plain_ascii_is_utf_8(path):
    path.write_text("hello\n")
    EditedFile(path).save("héllo 🙂\n")
    assert path.read_bytes() == "héllo 🙂\n".encode()


def test_saving_keeps_the_mode_and_the_symlink(path, tmp_path):
    path.write_text("old\n")
    path.chmod(0o751)
    (link := tmp_path / "link").symlink_to(path)
    EditedFile(link).save("new\n")
    assert (link.is_symlink(), path.read_text(), path.stat().st_mode & 0o777) == (True, "new\n", 0o751)


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda path: path.write_bytes(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(256))), "binary"),
        (lambda path: path.write_bytes(b"a" * (LIMIT + 1)), "over the limit"),
        (lambda path: path.mkdir(), "not a regular file"),
        (os.mkfifo, "not a regular file"),
        (lambda path: path.symlink_to(path.parent / "no" / "such"), "no folder"),
    ],
)
def test_what_cannot_be_edited_is_refused(path, make, message):
    make(path)
    with pytest.raises(SwiftishError, match=message):
        EditedFile(path)


async def test_the_files_words_are_offered_but_only_saved_typing_is_learned(engine, path, learned):
    path.write_text("\nThe quokka met a quokka.\n")
    async with (app := editor_app(engine, EditedFile(path))).run_test() as pilot:
        await pilot.press(*"quok")
        assert "quokka" in app.bar.suggestions
        assert "quokka" not in engine.suggest("quok")
        await pilot.press("ctrl+w", *"see you", "enter", *"soon", "ctrl+s", *" later", "ctrl+q", "n")
    app.part(Editor).learn()
    assert path.read_text() == "see you\nsoon\nThe quokka met a quokka.\n"
    assert learned() == ["see you\nsoon\n\ufffc"]
    assert not list(engine.home.rglob("*.draft"))


async def test_quitting_asks_about_unsaved_changes(engine, path):
    async with (app := editor_app(engine, EditedFile(path))).run_test() as pilot:
        await pilot.press(*"see", "ctrl+q", "escape")
        assert (app.return_code, path.exists()) == (None, False)
        await pilot.press("ctrl+q", "y")
        assert (app.return_code, path.read_text()) == (0, "see\n")


@pytest.mark.parametrize(("answer", "text"), [("escape", "theirs\n"), ("o", "see\n"), ("l", "theirs\n")])
async def test_a_change_on_disk_is_not_overwritten_unasked(engine, path, answer, text):
    async with (app := editor_app(engine, EditedFile(path))).run_test() as pilot:
        path.write_text("theirs\n")
        await pilot.press(*"see", "ctrl+s", answer)
        assert path.read_text() == text
        assert app.box.text == ("theirs\n" if answer == "l" else "see")


async def test_a_character_that_the_encoding_lacks_is_never_dropped(engine, path):
    path.write_bytes(original := "Schöne Grüße\n".encode("cp1252"))
    async with (app := editor_app(engine, EditedFile(path))).run_test() as pilot:
        app.paste("🙂")
        await pilot.press("ctrl+s")
        assert path.read_bytes() == original
        await pilot.press("u")
        assert path.read_bytes() == "🙂Schöne Grüße\n".encode()


async def test_gits_comments_are_not_context(engine, tmp_path, git):
    git("config", "core.commentChar", ";")
    (path := tmp_path / ".git" / "COMMIT_EDITMSG").write_text("; the quokka met a quokka\n")
    async with (app := editor_app(engine, EditedFile(path))).run_test() as pilot:
        await pilot.press("down", *"quok")
        assert "quokka" not in app.bar.suggestions
        assert app.box.render_line(1).text[72] == "│"


async def test_a_git_messages_body_is_saved_wrapped_as_it_is_shown(engine, tmp_path, git):
    (path := tmp_path / "COMMIT_EDITMSG").write_text("\n# a comment\n")
    async with (app := editor_app(engine, EditedFile(path))).run_test(size=(120, 24)) as pilot:
        app.paste("Subject\n\n" + "see you tomorrow " * 8 + "then")
        await pilot.press("ctrl+s")
        rows = [app.box.render_line(y).text[:72].rstrip() for y in range(5)]
        await pilot.press("ctrl+q")
        assert (path.read_text().splitlines(), app.return_code) == (rows, 0)


@pytest.mark.parametrize(
    ("arguments", "saved"),
    [
        ("+2 f", "ab|Xcd|ef"),
        ("f +2:2", "ab|cXd|ef"),
        ("+0 f", "Xab|cd|ef"),
        ("+ f", "ab|cd|Xef"),
        ("+9,9 f", "ab|cd|efX"),
    ],
)
def test_it_opens_at_the_line_that_is_asked_for(on_terminal, tmp_path, arguments, saved):
    (tmp_path / "f").write_text("ab\ncd\nef")
    assert on_terminal(f"swiftish edit {arguments}").expect("Quit").type("X\x13\x11").wait() == 0
    assert (tmp_path / "f").read_text() == saved.replace("|", "\n")


@pytest.mark.parametrize("size", [(80, 24), (80, 18), (60, 15), (40, 10)])
async def test_a_long_text_and_the_inspector_never_push_the_bar_off_the_screen(engine, path, size):
    for app in editor_app(engine, EditedFile(path)), message_app(engine):
        async with app.run_test(size=size) as pilot:
            app.paste("see you\n" * 50)
            await pilot.press("f5", "ctrl+n")
            assert app.status.region.bottom == size[1]
