import subprocess
import sys

import pytest
import regex
from hypothesis import given
from hypothesis import strategies as st

from swiftish.cli.correct import corrected_lines


@pytest.fixture
def correct(engine):
    return lambda text: "".join(corrected_lines(engine.speller, text.splitlines(keepends=True)))


def test_every_other_byte_stays():
    text = b"\xef\xbb\xbfTeh  caf\xe9 is\topen,\r\n\r\n(my freind) says \xff\rit is wierd."
    command = [sys.executable, "-c", "from swiftish.cli import main; main()", "correct"]
    output = subprocess.run(command, input=text, capture_output=True, check=True).stdout
    assert output == text.replace(b"Teh", b"The").replace(b"freind", b"friend").replace(b"wierd", b"weird")


def test_the_next_word_counts(correct):
    assert [correct("the frist time"), correct("the wime glass"), correct("the wime has come")] == [
        "the first time",
        "the wine glass",
        "the time has come",
    ]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("i know that i am late", "I know that I am late"),
        ("on the new laptop i saw it twice", "on the new laptop I saw it twice"),
        ("and then i = 0 or i += 2", None),
        ("loop over the array for i in range", None),
        ("run npm i first", None),
        ("questa sera sono arrivati i will", None),
    ],
)
def test_a_lone_i_is_told_by_both_sides(correct, text, expected):
    assert correct(text) == (expected or text)


def test_two_words_run_together_get_the_whole_context(correct):
    assert correct("she is liked by alot of people") == "she is liked by a lot of people"


def test_nothing_is_completed(correct):
    assert correct("see you tomorr or on wedn\n") == "see you tomorr or on wedn\n"


def test_code_and_addresses_stay(correct):
    text = (
        "```\nteh\n\nteh\n```\n    teh\nsee `a teh b` src/teh teh.py --teh @teh teh@example.org and {0} `teh` {0}\n{0}"
    )
    assert correct(text.format("wiht")) == text.format("with")


def test_only_letters_change(correct):
    @given(
        st.lists(st.sampled_from(["teh", "Freind", "dog", " ", "\t", "\n", "\r\n", "`", ",", "(", "7", "é", "\ufeff"]))
    )
    def check(pieces):
        text = "".join(pieces)
        assert regex.sub(r"[\p{L}' ]", "", correct(text)) == regex.sub(r"[\p{L}' ]", "", text)

    check()


def test_utf_16_stays_utf_16(swiftish):
    assert swiftish("correct", stdin="my freind\r\n".encode("utf-16")).stdout == "my friend\r\n".encode("utf-16")


def test_a_string_that_code_holds_is_meant(correct):
    assert correct("my freind\n```\nfreind()\n```\nmy freind") == "my friend\n```\nfreind()\n```\nmy freind"


def test_each_line_is_answered_before_the_next_comes():
    command = [sys.executable, "-m", "swiftish", "correct"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:
        print("my freind", file=process.stdin, flush=True)
        assert process.stdout.readline() == "my friend\n"
