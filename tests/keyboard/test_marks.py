"""Marks beside a word that the keyboard put in or is about to fix, and endings after a pick."""

import pytest

from swiftish.personal.tally import Tally


@pytest.mark.parametrize(
    ("keys", "expected"),
    [
        ("for everyth<f2>'s sake", "for everything's sake"),
        ("for everyth<f2>'ll do", "for everything'll do"),
        ("for everyth<f2>'so it goes'", "for everything 'so it goes'"),
        ("'for everyth<f2>'and", "'for everything' and"),
        ("*for everyth<f2>*and", "*for everything* and"),
        ("__for everyth<f2>__ and", "__for everything__ and"),
        ("for everyth<f2>* 2", "for everything * 2"),
        ("for everyth<f2>,and", "for everything, and"),
        ("for everyth<f2>, and", "for everything, and"),
        ("for everyth<f2>:one", "for everything: one"),
        ("for everyth<f2>:D", "for everything :D"),
        ("for everyth<f2>?!(yes", "for everything?! (yes"),
        ("for everyth<f2>.5", "for everything .5"),
        ("for everyth<f2>.good ", "for everything. Good "),
        ("edit teh .bashrc", "edit the .bashrc"),
        ("a ~~wierd~~ one", "a ~~weird~~ one"),
        ("the _wierd_ one", "the _weird_ one"),
        ("the _wierd and wierd* and __wierd__ ", "the _wierd and wierd* and __wierd__ "),
        ("the stduents' work", "the students' work"),
        ("so wierd👍🏽 ", "so weird👍🏽 "),
        ("in utf8 or sha1 ", "in utf8 or sha1 "),
        ("one<ctrl+j><tab>two", "one\n\ttwo"),
        ("run `a<tab>b", "run `a\tb"),
    ],
)
def test_marks(typed, keys, expected):
    assert typed(keys).draft.text == expected


def test_a_picked_mark_gets_one_space_whether_or_not_it_is_typed(engine, typed):
    engine.learn(*["quince, of course"] * 5)
    slot = ["<f2>", "<f1>", "<f3>"][typed("quince ").bar.labels.index(",")]
    assert typed(f"quince {slot}x").draft.text == typed(f"quince {slot} x").draft.text == "quince, x"


def test_someone_who_picks_their_words_leaves_spaces_and_capitals_to_the_keyboard(engine, typed):
    keys = "so it is,and it was.we do "
    assert typed(keys).draft.text == keys
    engine.send("", Tally(keys=50, characters=100), ())
    assert typed(keys).draft.text == "So it is, and it was. We do "
    assert typed("see main.py or example.org ").draft.text == "See main.py or example.org "
    assert typed("see https://so.it ").draft.text == "See https://so.it "


@pytest.mark.parametrize(
    ("stem", "ending", "expected"),
    [
        ("commit", "ing", "committing"),
        ("visit", "ed", "visited"),
        ("stop", "ed", "stopped"),
        ("carry", "s", "carries"),
        ("watch", "s", "watches"),
        ("agree", "ing", "agreeing"),
        ("happy", "ly", "happily"),
        ("simple", "ly", "simply"),
        ("frobnicate", "ing", "frobnicating"),
        ("frobnicate", "ed,", "frobnicated,"),
        ("with", "ed", None),
        ("frobnicate", "less", None),
    ],
)
def test_an_ending_joins_a_picked_word_and_backspace_parts_them(engine, typed, stem, ending, expected):
    engine.learn(*[f"zebras {stem}"] * 4)
    keyboard = typed(f"zebras <f2>{ending}")
    assert keyboard.draft.text == f"zebras {stem} {ending}"
    if expected:
        assert typed(" ", keyboard=keyboard).draft.text == f"zebras {expected} "
        assert typed("⌫ ", keyboard=keyboard).draft.text == f"zebras {stem} {ending} "
    else:
        assert typed(" ", keyboard=keyboard).draft.text.startswith(f"zebras {stem} ")


def test_an_ending_does_not_join_a_word_that_was_typed_out(typed):
    assert typed("we visit s ").draft.text == "we visit s "
