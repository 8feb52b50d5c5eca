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
        ('for everyth<f2>,"yes"', 'for everything, "yes"'),
        ("for everyth<f2>,*yes*", "for everything, *yes*"),
        ("for everyth<f2>,-1", "for everything, -1"),
        ("for everyth<f2>!= 1", "for everything != 1"),
        ("for everyth<f2>!:)", "for everything! :)"),
        ("for everyth<f2>:Paula", "for everything: Paula"),
        ("for everyth<f2>:pizza: ", "for everything 🍕 "),
        ("for everyth<f2>…and", "for everything… and"),
        ("for everyth<f2>'s,and", "for everything's, and"),
        ("`for everyth<f2>`and", "`for everything` and"),
        ("{for everyth<f2>}", "{for everything}"),
        ("press teh 'd' key", "press the 'd' key"),
        ("use teh :nth one", "use the :nth one"),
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
    assert typed("at 9,or not?no,ok ").draft.text == "At 9, or not? no, ok "
    assert typed("so f(a,b) is,n⌫⌫n").draft.text == "So f(a,b) is,n"
    assert typed("iphone ").draft.text == "iPhone "


def test_a_few_picks_show_as_much_in_a_first_message(typed):
    assert typed("everyth<f2>" * 5 + "is,and ").draft.text.endswith(" is, and ")


@pytest.mark.parametrize(
    ("stem", "ending", "expected"),
    [
        ("commit", "ing", "committing"),
        ("visit", "ed", "visited"),
        ("stop", "ed", "stopped"),
        ("carry", "s", "carries"),
        ("watch", "s", "watches"),
        ("shelf", "s", "shelves"),
        ("belief", "s", "beliefs"),
        ("agree", "ing", "agreeing"),
        ("happy", "ly", "happily"),
        ("simple", "ly", "simply"),
        ("frobnicate", "ing", "frobnicating"),
        ("frobnicate", "ed,", "frobnicated,"),
        ("teach", "ed", "taught"),
        ("child", "s", "children"),
        ("rewind", "ed", "rewound"),
        ("overlord", "ed", "overlorded"),
        ("snowfall", "ing", "snowfalling"),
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


@pytest.mark.parametrize(
    ("keys", "expected"),
    [
        ('"celebra<f2>ing ', '"celebrating '),
        ("we re-celebra<f2>ed ", "we re-celebrated "),
        ("we should buil<f2>ing s ", "we should buildings "),
        ("we should spen<f2>less ", "we should spend less "),
    ],
)
def test_endings_after_any_pick(engine, typed, keys, expected):
    engine.learn(*["celebrate"] * 9)
    assert typed(keys).draft.text == expected


def test_an_ending_that_is_a_word_joins_only_if_that_is_likelier(engine, typed):
    engine.learn(*["zebras care", "a care", "so careless", "zebras care less"] * 4)
    assert typed("zebras <f2>less ").draft.text == "zebras care less "
    engine.learn(*["so care"] * 5)
    assert typed("so <f2>less ").draft.text == "so careless "


def test_an_ending_does_not_join_a_word_that_was_typed_out(typed):
    assert typed("we visit s ").draft.text == "we visit s "
