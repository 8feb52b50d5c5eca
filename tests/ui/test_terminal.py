"""The real command, on a pseudo-terminal."""

import re
import resource
import signal
import subprocess
import sys
import termios

import pytest

from swiftish.cli import COMMANDS

READY, QUIT, SAVE = "Quit", "\x11", "\x13"


def pasted(text):
    return f"\x1b[200~{text}\x1b[201~"


def fill_the_disk():
    resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0))


def drafts(home):
    return [path.read_bytes() for path in home.glob("drafts/*.draft")]


def test_a_burst_stays_in_order_and_print_uses_the_whole_terminal(on_terminal, home):
    terminal = on_terminal("env COLUMNS=80 LINES=24 swiftish --print", size=(120, 40), capture=True).expect(READY)
    assert READY in terminal.screen.display[39]
    assert terminal.screen.display[37][118] == "╯"
    terminal.type("teh\x7f\x7fhe cat\x1b[D\x1b[D\x1b[3~u\x05 sat\x17ran\rmore\r")
    assert terminal.wait() == 0
    assert terminal.process.stdout.read() == b"the cut ran\n"
    assert not (home / "drafts").exists()


@pytest.mark.parametrize("key", [QUIT, "\x03"])
def test_cancelling_print_prints_nothing_and_fails(on_terminal, key):
    terminal = on_terminal("swiftish --print </dev/null", capture=True).expect(READY).type("hello" + key)
    assert (terminal.wait(), terminal.process.stdout.read()) == (1, b"")


def test_quitting_leaves_what_was_sent_with_nothing_in_it_obeyed(on_terminal):
    terminal = on_terminal("swiftish").expect(READY).type(pasted("[red]a\x1b]0;title\x07") + "\r")
    terminal.expect("[red]a␛]0;title␇").type(QUIT)
    assert terminal.wait() == 0
    assert "[red]a␛]0;title␇" in terminal.scrollback
    assert b"\x1b]0;" not in terminal.output


def test_private_mode_leaves_nothing(on_terminal, home):
    terminal = on_terminal("swiftish --private").expect("PRIVATE").type("hello\rthere").expect("there").type(QUIT)
    assert terminal.wait() == 0
    assert "hello" not in terminal.scrollback
    assert not list(home.rglob("*"))


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGHUP])
def test_a_signal_restores_the_terminal_and_keeps_the_draft(on_terminal, home, number):
    terminal = on_terminal("swiftish").expect(READY).type("hello there").expect("hello there")
    terminal.process.send_signal(number)
    assert terminal.wait() == 128 + number
    assert termios.tcgetattr(terminal.slave) == terminal.modes
    assert "\x1b[?25h" in terminal.scrollback
    assert drafts(home)[0].endswith(b"hello there")


def test_a_closed_terminal_ends_the_app_and_the_draft_comes_back(on_terminal):
    terminal = on_terminal("swiftish").expect(READY).type("hello there").expect("hello there")
    terminal.hang_up()
    terminal.wait()
    on_terminal("swiftish").expect("hello there")


def test_a_draft_survives_a_kill_and_goes_only_to_an_app_started_afterwards(on_terminal, home, learned):
    first = on_terminal("swiftish").expect(READY).type("hello " + pasted("quokka"))
    first.until(lambda: b"quokka" in b"".join(drafts(home)))
    assert {path.stat().st_mode & 0o077 for path in [home, *home.rglob("*")]} == {0}
    assert "hello" not in on_terminal("swiftish").expect(READY).text
    first.process.kill()
    first.wait()
    on_terminal("swiftish").expect("hello quokka").type("\r").until(lambda: not drafts(home))
    assert learned() == ["hello \ufffc"]


def test_a_full_disk_is_reported_and_the_message_stays(on_terminal, learned):
    terminal = on_terminal("swiftish", before=fill_the_disk).expect(READY).type("hello there\r")
    terminal.until(lambda: "still here" in " ".join(terminal.text.split()))
    assert "│ hello there" in terminal.text
    terminal.type("\x0e\r\x0e" + QUIT)
    assert (terminal.wait(), learned()) == (0, [])


@pytest.mark.parametrize(("answer", "is_left"), [("p", True), ("n", False), (signal.SIGTERM, True)])
def test_on_a_full_disk_unsent_text_is_not_dropped_unasked(on_terminal, answer, is_left):
    terminal = on_terminal("swiftish", before=fill_the_disk).expect(READY).type("hello there" + QUIT)
    terminal.expect("Quit without it")
    terminal.type(answer) if isinstance(answer, str) else terminal.process.send_signal(answer)
    terminal.wait()
    assert ("hello there" in terminal.scrollback) == is_left


def test_the_screens_words_are_offered_and_never_stored(on_terminal, tmp_path, learned):
    (tmp_path / "pane").write_bytes("<ada> ask \x1b[1mQuillamby\x1b[0m about Zürich\r\n".encode("utf-16"))
    terminal = on_terminal("swiftish --print --screen - <pane", capture=True).expect(READY)
    terminal.type("ask Quill").expect("Quillamby").type("\x17\r")
    assert (terminal.wait(), learned()) == (0, ["ask"])


def test_with_no_color_there_is_none_and_spaces_word_is_still_marked(on_terminal, monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    terminal = on_terminal("swiftish", size=(40, 10)).expect(READY)
    terminal.until(lambda: terminal.screen.buffer[7][20].reverse)
    cells = [cell for row in terminal.screen.buffer.values() for cell in row.values()]
    assert {colour for cell in cells for colour in (cell.fg, cell.bg)} == {"default"}
    assert [terminal.screen.buffer[7][x].reverse for x in (6, 20, 34)] == [False, True, False]


def test_bytes_that_are_not_utf_8_do_not_end_it(on_terminal):
    terminal = on_terminal("swiftish --print", capture=True).expect(READY).type(b"caf\xe9!\r")
    assert (terminal.wait(), terminal.process.stdout.read()) == (0, "caf\ufffd!\n".encode())


def test_esc_straight_before_space_keeps_the_word(on_terminal):
    terminal = on_terminal("swiftish --print", capture=True).expect(READY).type("see you tomorr\x1b \r")
    assert (terminal.wait(), terminal.process.stdout.read()) == (0, b"see you tomorr \n")


def test_under_the_kitty_protocol_keys_do_what_they_do_elsewhere(on_terminal):
    terminal = on_terminal("swiftish --print", capture=True).expect(READY)
    assert re.findall(rb"\x1b\[>(\d+)u", terminal.output) == [b"5"]
    terminal.type("qx\x1b[1094::119;5uqqz\x1b[127;2u\x1b[0;;" + ":".join(str(ord(c)) for c in "今天天气很好吗") + "u\r")
    assert (terminal.wait(), terminal.process.stdout.read().decode()) == (0, "qq今天天气很好吗\n")


def test_a_real_git_commit(on_terminal, git, learned):
    terminal = on_terminal("git -c core.editor='swiftish edit' commit --verbose").expect("Please enter")
    terminal.type("Add the notes\r\rThey were missing." + SAVE + QUIT)
    assert terminal.wait() == 0
    assert git("log", "--format=%B").strip() == "Add the notes\n\nThey were missing."
    assert re.findall(r"\w+", learned()[0]) == ["Add", "the", "notes", "They", "were", "missing"]


def test_the_first_frame_needs_no_model():
    code = "import sys, swiftish.ui.assembly, swiftish.ui.parts.editor; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def test_keys_typed_while_the_models_open_do_what_they_always_do(on_terminal):
    terminal = on_terminal("swiftish --print", capture=True)
    terminal.until(lambda: b"\x1b[>5u" in terminal.output).type("I saw teh cat\r")
    assert (terminal.wait(), terminal.process.stdout.read()) == (0, b"I saw the cat\n")


def test_a_damaged_profile_is_named_on_the_terminal(on_terminal, home):
    home.mkdir()
    (home / "profile.sqlite").write_text("not a database" * 100)
    terminal = on_terminal("swiftish")
    assert terminal.wait() == 1
    assert "is damaged" in terminal.scrollback and "Traceback" not in terminal.scrollback


@pytest.mark.parametrize("model", ["missing", "./junk.table"])
def test_a_bad_model_is_named_on_the_terminal(on_terminal, tmp_path, model):
    (tmp_path / "junk.table").write_text("not a table")
    terminal = on_terminal(f"swiftish --model {model}")
    assert terminal.wait() == 1
    assert model.lstrip("./") in terminal.scrollback and "Traceback" not in terminal.scrollback


def test_without_a_terminal_it_says_so(swiftish):
    result = swiftish(start_new_session=True)
    assert (result.returncode, result.stdout) == (1, "")
    assert "needs a terminal" in result.stderr


def test_help_lists_the_commands_and_imports_nothing_heavy():
    command = [sys.executable, "-X", "importtime", "-m", "swiftish", "--help"]
    result = subprocess.run(command, capture_output=True, text=True, check=True)
    assert all(re.search(rf"^ +{name} ", result.stdout, re.MULTILINE) for name in COMMANDS)
    assert not re.search(r"\| +(textual|numpy)$", result.stderr, re.MULTILINE)
