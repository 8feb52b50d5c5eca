"""From the terminal's bytes to Textual's events."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from textual import events

from swiftish.ui.internals import Decoder
from swiftish.ui.reader import Reader

FAMILY = "👨‍👩‍👧‍👦"


def decoded(*chunks):
    reader, decoder = Reader(), Decoder()
    tokens = [token for chunk in chunks for token in reader.feed(chunk)]
    tokens += reader.flush() if reader.is_waiting else []
    return [event for token in tokens for event in decoder.events(token)]


def keys(sent):
    return [event.character if event.is_printable else event.key for event in decoded(sent.encode())]


def as_kitty_text(text):
    return f"\x1b[0;;{':'.join(str(ord(character)) for character in text)}u"


@pytest.mark.parametrize(
    ("sent", "as_an_older_terminal_sends_it"),
    [
        ("\x1b[127;2u", "\x7f"),  # Shift+Backspace
        ("\x1b[127;65u", "\x7f"),  # with Caps Lock
        ("\x1b[32;2u", " "),
        ("\x1b[32;2;32u", " "),
        ("\x1b[50;5u", "\x1b[32;5u"),  # Ctrl+2 is Ctrl+Space
        ("\x1b[27;129u", "\x1b"),  # with Num Lock
        ("\x1b[13;5u", "\r"),
        ("\x1b[57414u", "\r"),  # the keypad's
        ("\x1b[57409;129u", "."),
        ("\x1b[57417u", "\x1b[D"),
        ("\x1b[1;133:1C", "\x1b[1;5C"),
        ("\x1b[9;2u", "\x1b[Z"),
        ("\x1b[13~", "\x1bOR"),
        ("\x1b[104;5u", "\b"),
        ("\x1b[91;5u", "\x1b"),
        ("\x1b[98;3u", "\x1bb"),
        ("\x1b[1094::119;5u", "\x17"),  # Ctrl+W on a Russian layout
        ("\x1b[1094;5u", "\x17"),  # from a terminal that does not name the US key
        ("\x1b[1588::97;5u", "\x01"),  # Arabic
        ("\x1b[119::44;5u", "\x17"),  # Dvorak
        ("\x1b[119:87;6u", "\x17"),
        ("\x1b[97;2u", "A"),
        ("\x1b[49:33;2u", "!"),
        ("\x1b[97;1:2;97u", "a"),  # held down
        ("\x1b[113;7;64u", "@"),  # AltGr
        ("\x1b[97;1:3u", ""),  # let go
        ("\x1b[57441;2u", ""),  # Shift alone
    ],
)
def test_a_key_is_the_same_under_the_kitty_protocol(sent, as_an_older_terminal_sends_it):
    assert keys(sent) == keys(as_an_older_terminal_sends_it)


@given(st.text(st.characters(exclude_categories=["Cc", "Cs"]), min_size=1) | st.just(FAMILY * 40), st.integers(0, 99))
def test_an_input_methods_text_is_typed_whole_however_it_is_cut_up(text, cut):
    data = as_kitty_text(text).encode()
    assert "".join(event.character for event in decoded(data[:cut], data[cut:])) == text


@given(st.from_regex(r"\x1b\[[?>]?[0-9:;]{0,50}[nqyz]", fullmatch=True))
def test_a_sequence_that_is_no_key_types_nothing(sequence):
    assert keys(f"a{sequence}b") == ["a", "b"]


@given(st.from_regex(r"\x1b\[[0-9:;]{0,40}[u~AH]", fullmatch=True))
def test_no_sequence_of_a_keys_form_types_a_control_code(sequence):
    assert not any("\x1b" in (getattr(event, "character", "") or "") for event in decoded(sequence.encode()))


@given(st.text("a\x1b[0M\r日", max_size=20), st.integers(0, 60))
def test_a_paste_arrives_whole_however_it_is_cut_up(text, cut):
    data = f"\x1b[200~{text}\x1b[201~x".encode()
    paste, key = decoded(data[:cut], data[cut:])
    assert (paste.text, key.key) == (text, "x")


def test_esc_before_another_key_is_not_lost_or_typed():
    assert keys("\x1b \x1b\r\x1b\x1b[D\x1b") == ["escape", " ", "escape", "enter", "escape", "left", "escape"]


def test_the_mouse_and_the_focus_still_arrive():
    assert list(map(type, decoded(b"\x1b[<0;3;4M\x1b[I"))) == [events.MouseDown, events.AppFocus]
