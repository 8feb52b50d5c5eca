"""What counts as evidence that a key was typed as prose."""

import pytest

from swiftish.wrap.keys import Key
from swiftish.wrap.line import EXPIRY, Line
from swiftish.wrap.screen import Screen


def played(first, *turns, seconds=0.1):
    """The line after each key and its output, and what the keyboard was told."""
    screen = Screen(20, 4)
    screen.feed(first.encode())
    line, told = Line(screen), ""
    for turn, (key, output) in enumerate(turns, 1):
        line.expect(Key(key, b"", 0), turn * seconds)
        screen.feed(output.encode())
        if sighting := line.look(turn * seconds):
            told += "".join(key.name for key in sighting.keys)
    return line, told


def echoed(text):
    return [(key, key) for key in text]


def test_keys_before_the_first_shown_one_were_commands():
    assert played("", ("i", ""), *echoed("teh"))[1] == "teh"


def test_a_command_that_is_shown_for_a_moment_is_no_part_of_the_word():
    line, _ = played("", ("i", "\x1b[4;9Hi"), ("t", "\b \x1b[Ht"), *echoed("he"))
    assert line.text == "the"


def test_a_late_echo_is_waited_for():
    line, told = played("> ", ("h", ""), ("i", ""), (" ", "h"), ("x", "i "))
    assert (told, line.unseen, line.is_caught_up) == ("hi ", "x", False)


def test_keys_that_never_show_end_the_stretch():
    line, told = played("", *echoed("hi"), ("x", ""), ("y", ""), ("z", ""), seconds=EXPIRY)
    assert (told, line.text) == ("hi", "")


def test_the_sentence_so_far_is_taken_from_the_screen():
    line, told = played("[ada] I sa", *echoed("w it"))
    assert (told, line.text) == ("w it", "I saw it")


def test_a_row_that_scrolls_sideways_is_followed():
    assert played("", *echoed("a long wor"), ("d", "\r\x1b[K<ord"), *echoed("s"))[1] == "a long words"


def test_a_command_stays_one_on_its_second_row():
    line, _ = played("", *echoed(":s/a long pattern/and more"))
    line.interrupt("right")
    line.expect(Key("x", b"", 0), 9)
    line._screen.feed(b"x")
    assert not line.look(9)
    assert line.text.endswith("morex")


@pytest.mark.parametrize("cursor", ["\x1b[7m \x1b[m", "█"])
def test_a_drawn_cursor_is_followed_while_the_terminals_rests_below(cursor):
    text = "hi all"
    turns = [(key, f"\x1b[H> {text[:end]}{cursor}\r\n") for end, key in enumerate(text, 1)]
    assert played("> \r\n", *turns)[1] == text


@pytest.mark.parametrize(
    ("key", "output", "is_prose"),
    [
        pytest.param("ctrl+e", "\x1b[4H> ", False, id="a command box"),
        pytest.param("alt+f", "\x1b[4HSuchen: alt", False, id="a question in another language"),
        pytest.param("ctrl+n", "\r\x1b[K#jam> ", True, id="another channel"),
        pytest.param("ctrl+p", "\x1b[1;8H", True, id="a move to a line that was there"),
        pytest.param("alt+enter", "\r\n...> ", True, id="a second line"),
    ],
)
def test_a_prompt_that_a_chord_opens_takes_commands(key, output, is_prose):
    screen = Screen(20, 4)
    screen.feed(b"\x1b[?1049hTopic: \r\n#tea> ")
    line = Line(screen)
    line.interrupt(key)
    screen.feed(output.encode())
    for letter in "ab":
        line.expect(Key(letter, b"", 0), 0)
        screen.feed(letter.encode())
        line.look(0)
        assert line.is_prose == is_prose
        line.interrupt("tab")


@pytest.mark.parametrize(
    ("first", "turns"),
    [
        pytest.param("", [(key, "*") for key in "abc"], id="stars"),
        pytest.param("\x1b[8m", echoed("abc"), id="concealed"),
        pytest.param("Password: ", echoed("abc"), id="a password in plain sight"),
        pytest.param("Your passphrase:\r\n> ", echoed("abc"), id="a password below its question"),
        pytest.param("(reverse-i-search)`", echoed("abc"), id="a search of the history"),
        pytest.param("> ", [("!", "\rshell> "), *echoed("abc")], id="a mark that changes the prompt"),
        pytest.param("Search: ", echoed("abc"), id="a search"),
        pytest.param("all\r\x1b[C", [("l", "l"), ("l", "l")], id="the cursor moves over the same letters"),
        pytest.param("exx\b", [("x", "\x1b[K")], id="x deletes after an x"),
        pytest.param("", [("d", "\x1b7\x1b[4;9Hd\x1b8")], id="shown away from the cursor"),
        pytest.param("\x1b[?25lab\r\ncd", [("j", "\x1b[Hjam\r\nraj\r\n")], id="a list scrolls"),
        *(pytest.param("me> ", echoed(f"{mark}ab c"), id=mark) for mark in ":/!"),
        pytest.param(":e notes", echoed(" ab"), id="a command carried on"),
    ],
)
def test_what_is_not_prose(first, turns):
    line, told = played(first, *turns)
    assert (told, line.is_prose) == ("", False)
