"""The program's rows are as they would be on a terminal of that height, with no Swiftish."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pyghostty import Terminal

from swiftish.wrap.reserved_row import ReservedRow
from swiftish.wrap.terminal import Size

COLUMNS, ROWS = 8, 6
number = st.sampled_from(["", "0", "1", "2", "3", "4", "5", "6", "7", "999"])
TEXTS = ["a", "word ", "a line that wraps", "é", "中文", "😀", "\r", "\n", "\r\n", "\b", "\t", "\v"]
ESCAPES = ["7", "8", "D", "E", "M", "c", "#8", "(0lqk\x1b(B", ")0\x0elqk\x0f", "[s", "[u"]
SETTINGS = ["[31m", "[1;44m", "[m", "[>4;2m", "[>1u", "[?u", "[4h", "[4l", "]0;a [r title\x07", "P+q\x1b\\"]
piece = st.one_of(
    st.sampled_from(TEXTS),
    st.sampled_from(ESCAPES).map("\x1b{}".format),
    st.sampled_from(SETTINGS).map("\x1b{}".format),
    st.builds("\x1b[{}{}".format, number, st.sampled_from("ABCDEFGJKLMPSTXde@")),
    st.builds("\x1b[{};{}{}".format, number, number, st.sampled_from("Hfrr")),
    st.builds("\x1b[?{}{}".format, st.sampled_from([6, 7, 25, 47, 1047, 1048, 1049, 2026]), st.sampled_from("hl")),
)
outputs = st.lists(piece, min_size=5, max_size=40).map(lambda pieces: "".join(pieces).encode())


def looks(terminal, rows):
    lines = [*terminal.text().split("\n"), *[""] * rows][:rows]
    styles = [[terminal.style(x, y) for x in range(min(COLUMNS, len(line) + 1))] for y, line in enumerate(lines)]
    return lines, terminal.cursor, styles


def check(output, cuts):
    alone, shared = Terminal(COLUMNS, ROWS - 1), Terminal(COLUMNS, ROWS)
    row = ReservedRow(Size(ROWS, COLUMNS))
    shared.feed(row.claim())
    places = sorted({cut % (len(output) + 1) for cut in cuts} | {len(output)})
    for turn, (start, stop) in enumerate(zip([0, *places], places, strict=False)):
        shared.feed(row.relay(output[start:stop]))
        shared.feed(row.draw(b"\x1b[7mbar %d" % turn))
    alone.feed(output)
    assert looks(shared, ROWS - 1) == looks(alone, ROWS - 1)
    assert shared.text().split("\n")[ROWS - 1] == f"bar {turn}"
    return alone, shared


@settings(max_examples=250)
@given(outputs, st.lists(st.integers(0, 300), max_size=30))
def test_any_output_split_at_any_bytes_leaves_the_programs_rows_alone(output, cuts):
    check(output, cuts)


@pytest.mark.parametrize(
    "output",
    [
        "\x1b[31mab\x1b7\x1b[m\r\nlater\x1b8c",  # a saved cursor
        "\x1b[?6h\x1b7\x1b[2;4r\x1b8x",  # and one that is above the region
        "12345678x",  # about to wrap
        "\x1b[1;3r\x1b[5Ha\nb\x1b[9Bc and it wraps 中文中文中",  # below a smaller region
        "\x1b[999;999Hx\x1b[r\x1b[5H\n\ny",
        "ab\x1b[?1049h\x1b[2Jcd\x1b[?1049lef",
        "\x1b(0lqk\x1b[2;4r\x1b[?6h\x1b[9Hx",
    ],
)
def test_drawing_after_every_byte(output):
    check(output.encode(), range(200))


def test_lines_scroll_into_the_history_and_the_bar_does_not():
    alone, shared = check(b"".join(b"%d\r\n" % line for line in range(30)), range(0, 100, 7))
    assert shared.contents().split()[:-2] == alone.contents().split()


@given(outputs, st.lists(st.sampled_from([*TEXTS, "\r\n", "\x1b[m", "\x1b[44m", "\x1b[1m", "\x1b[K"]), min_size=1))
def test_skipping_through_bulk_output_leaves_the_same_screen(first, pieces):
    row, alone = ReservedRow(Size(ROWS, COLUMNS)), Terminal(COLUMNS, ROWS - 1)
    for output in first, "".join(pieces).encode() * 1500 + b"\r\nend" * 12:
        row.relay(output)
        alone.feed(output)
    assert looks(row.screen._emulator, ROWS - 1) == looks(alone, ROWS - 1)


def test_the_row_is_drawn_again_only_if_it_was_erased():
    row = ReservedRow(Size(ROWS, COLUMNS))
    assert row.draw(b"bar")
    row.relay(b"text\r\n\x1b[K")
    assert not row.draw(b"bar")
    row.relay(b"\x1b[J")
    assert row.draw(b"bar")


def test_a_killed_programs_modes_are_undone():
    terminal, row = Terminal(COLUMNS, ROWS), ReservedRow(Size(ROWS, COLUMNS))
    terminal.feed(row.claim() + row.relay(b"$ \x1b[>1u\x1b[?1049h\x1b[>5u\x1b[?1000;2004h\x1b[?25l") + row.draw(b"bar"))
    terminal.feed(row.tidy() + row.release())
    assert (terminal.text().strip(), terminal.cursor) == ("$", (2, 0))
    assert [terminal.mode(mode) for mode in (1049, 1000, 2004, 25)] == [False, False, False, True]
    assert terminal.get("kitty_keyboard_flags", "uint8_t") == 0
    terminal.feed("\n" * 9)
    assert terminal.cursor[1] == ROWS - 1
