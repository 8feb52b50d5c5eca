"""The bar and its keys, over a program that just reads lines."""

import os
import re
import signal
import sqlite3
import subprocess
from contextlib import closing

import pytest

from swiftish.engine import Engine

F1, F2, F4, F9 = "\x1bOP", "\x1bOQ", "\x1bOS", "\x1b[20~"
CHAT = "import sys; print(sys.argv[1]); print(input('> '), file=open('out', 'w'))"


@pytest.fixture
def tee(window, home):
    def open_tee(*options, settings="", **size):
        home.mkdir(exist_ok=True)
        (home / "settings.toml").write_text(settings)
        opened = window("wrap", *options, "--", "tee", "out", **size)
        opened.until(lambda: "Swiftish" in opened.bar and not re.search("is loading|on: the profile is lo", opened.bar))
        return opened

    return open_tee


def finished(window):
    window.press("\r")
    window.type_unseen("\x04")
    return window.ends()


def test_a_pick_and_a_mark_that_closes_up(tee):
    window = tee()
    window.type("a cup of cof")
    window.until(lambda: "F2 coffee" in window.bar)
    window.press(F2)
    window.until(lambda: window.terminal.cursor[0] == len("a cup of coffee "))
    window.press(",")
    window.sees("coffee,")
    assert finished(window) == "a cup of coffee,"


def test_backspace_takes_a_correction_back(tee):
    window = tee()
    window.type("my freind")
    window.until(lambda: "F2 friend" in window.bar)
    window.press(" ")
    window.until(lambda: window.terminal.cursor[0] == len("my friend ") and "friend" in window.text)
    window.press("\x7f")
    window.sees("my freind")
    assert finished(window) == "my freind"


def test_keys_that_come_during_a_correction_keep_their_place(window):
    window = window("wrap", "--", "lagging.py", "tee", "out")
    window.is_ready()
    window.type("my freind")
    window.until(lambda: "F2 friend" in window.bar)
    window.type(" ")  # until the first Backspace shows
    window.type_unseen("is in\r\x04")
    assert window.ends() == "my friend is in"


def test_space_adds_no_word_and_f1_is_the_programs_while_nothing_is_offered(tee):
    window = tee()
    window.type([F1])
    window.type(" thank you   so")
    assert finished(window) == F1 + " thank you   so"


def test_the_phrase_is_shown_and_f9_takes_it(tee, home):
    with Engine(home) as engine:
        engine.learn(*["running late, start without me"] * 8)
    window = tee(columns=100)
    window.type("running la")
    window.until(lambda: "F9 late, start without me" in window.bar)
    window.press(F9)
    assert finished(window) == "running late, start without me"


def test_f9_does_nothing_while_the_row_has_words_and_no_phrase(tee):
    window = tee()
    window.type("a blue hou")
    window.until(lambda: "house" in window.bar and "F9" not in window.bar)
    window.press(F9)
    assert finished(window) == "a blue hou"


def test_slots_and_keys_come_from_the_settings(tee):
    window = tee(settings='slots = 5\n[keys]\nwrap_pick_middle = "tab"\nwrap_toggle = "alt+s"', columns=100)
    window.type("a cup of co")
    window.until(lambda: "Tab coffee" in window.bar and "F6" in window.bar and "Alt+S off" in window.bar)
    window.press("\t")
    assert finished(window) == "a cup of coffee"


def test_a_shortcut_never_presses_enter(tee):
    window = tee(settings='[shortcuts]\nsig = "Yours,\\nAda"')
    window.type("sig")
    window.until(lambda: "Ada" in window.bar)
    window.press(" ")
    assert finished(window) == "Yours, Ada"


def test_words_on_the_screen_are_offered_and_not_stored(window, stored):
    window = window(
        "wrap",
        "--",
        "python",
        "-c",
        CHAT,
        "the password is Zanzibar77x\n"
        + "that is fine by me and all of us\n" * 4
        + "ask Quillfeather about Thistlewick",
    )
    window.is_ready(">")
    window.type("tell Quil")
    window.until(lambda: "Quillfeather" in window.bar)
    window.type("l or Zanz")
    window.until(lambda: "F2" in window.bar and "Quillfeather" not in window.bar)
    window.press("\r")
    window.ends()
    assert window.output.count(b"Zanzibar77x") == 1
    assert b"Thistlewick" not in stored()


def test_the_answer_to_a_question_for_a_password_is_not_stored(window, stored):
    window = window("wrap", "--", "python", "-c", CHAT, "<mira> what is the wifi password?")
    window.is_ready(">")
    window.type("marmalade7")
    window.press("\r")
    assert window.ends() == "marmalade7"
    assert b"marmalade" not in stored()


def test_only_what_was_typed_and_kept_is_learned(tee, stored):
    window = tee()
    window.type("a walrus is here")
    window.type("\x15")  # the line is erased
    window.type("we like the plan ")
    window.press("\x1b[200~marmalade\x1b[201~")
    window.sees("marmalade")
    window.type(" very much")
    finished(window)
    assert b"we like the plan" in stored()
    assert b"very much" in stored()
    assert b"walrus" not in stored()
    assert b"marmalade" not in stored()


def test_private_learns_nothing(tee, stored):
    window = tee("--private")
    assert "not learning" in window.bar
    window.type("a walrus is here")
    assert finished(window) == "a walrus is here"
    assert b"walrus" not in stored()


def test_off_changes_shows_and_keeps_nothing(tee, stored):
    window = tee()
    window.press(F4)
    window.until(lambda: "F4 on" in window.bar)
    window.type("my freind walrus ")
    assert "F2" not in window.bar
    assert finished(window) == "my freind walrus"
    assert b"walrus" not in stored()


@pytest.mark.parametrize(
    ("settings", "cause"), [("slots = 4", "slots = 4"), ('[keys]\nwrap_toggle = "q"', "keys.wrap_toggle")]
)
def test_with_bad_settings_it_says_so_and_passes_keys_on(tee, settings, cause):
    window = tee(settings=settings, columns=240)
    assert cause in window.bar
    window.type("my freind ")
    assert finished(window) == "my freind"


def test_with_a_damaged_profile_it_says_so_and_passes_keys_on(tee, home):
    with Engine(home) as engine:
        engine.learn("hello there")
    for path in home.glob("*.*"):
        path.write_bytes(b"not a database" * 100)
    window = tee()
    window.until(lambda: "only passing keys on" in window.bar)
    window.type("my freind ")
    assert finished(window) == "my freind"


def test_a_locked_profile_holds_no_key_and_loses_no_line(tee, home, stored):
    with Engine(home) as engine:
        engine.learn("hello there")
        path = engine.profile.store.path
    window = tee()
    with closing(sqlite3.connect(path, isolation_level=None)) as other:
        other.execute("begin immediate")
        window.type("the first line\r")
        assert finished(window) == "the first line"
    window.until(lambda: b"the first line" in stored())  # the keyboard's process finishes alone


def keyboards_pid(window):
    return int(subprocess.check_output(["pgrep", "-P", str(window.child.pid), "-f", "wrap.service"]))


def test_while_the_keyboard_hangs_it_says_so_and_passes_keys_on(tee, stored):
    window = tee()
    os.kill(keyboards_pid(window), signal.SIGSTOP)
    try:
        window.type("my freind ")
        window.until(lambda: "only passing keys on" in window.bar)
    finally:
        os.kill(keyboards_pid(window), signal.SIGCONT)
    window.until(lambda: "F2" in window.bar)
    assert finished(window) == "my freind"
    assert b"my freind" in stored()


def test_if_the_keyboard_dies_it_says_so_and_passes_keys_on(tee):
    window = tee()
    os.kill(keyboards_pid(window), signal.SIGKILL)
    window.until(lambda: "has stopped" in window.bar)
    window.type("my freind ")
    assert finished(window) == "my freind"
