import pytest

from swiftish.personal.tally import Tally


@pytest.mark.parametrize(
    ("keys", "expected"),
    [
        ("thanks for everyth ", "thanks for everything "),
        ("thanks for everyth<f2>!", "thanks for everything!"),
        ("thanks for everyth :)", "thanks for everything :)"),
        ("thanks for everyth ./run", "thanks for everything ./run"),
        ("thanks for everyth ../src :'(", "thanks for everything ../src :'("),
        ("thanks for everyth :'(", "thanks for everything :'("),
        ('("thanks for everyth ").', '("thanks for everything").'),
        ('thanks for everyth "as ever"', 'thanks for everything "as ever"'),
        ("for—everyth ", "for—everything "),
        ("a word<left><left><left><left>freindly ", "a friendly word"),
        ("see (i) and ask Kat or Dani ", "see (i) and ask Kat or Dani "),
        ("thanks for everyth<right>", "thanks for everything"),
        ("thanks for everyth ⌫", "thanks for everyth"),
        ("thanks for everyth ⌫ ", "thanks for everyth "),
        ("thanks for everyth ⌫, ", "thanks for everyth, "),
        ("thanks for everyt ⌫h ", "thanks for everything "),
        ("thanks for everyth<escape> ", "thanks for everyth "),
        ("thanks for everyth<ctrl+space>", "thanks for everyth "),
        ("ONE MORE QUESTI ", "ONE MORE QUESTION "),
        ('he said "absolutel ', 'he said "absolutely '),
        ("a 👨‍👩‍👧⌫e\u0301⌫", "a "),
        ("one<ctrl+j>two<home>2<end>!", "one\n2two!"),
    ],
)
def test_keys(typed, keys, expected):
    assert typed(keys).draft.text == expected


@pytest.mark.parametrize(
    "text",
    [
        "open ~/everyth and -everyth or my_everyth with @everyth #everyth ",
        "and 'tis so, 'neath it ",
        "try `cat everyth now` ",
        "```\neveryth  else\n``` ",
        "list:\n  - one\n    everyth  else ",
        'Done.  Next!  "Really?"  Yes ',
    ],
)
def test_space_is_plain_in_code_in_indents_and_after_sentences(typed, text):
    assert typed(text.replace("\n", "<ctrl+j>")).draft.text == text


def test_an_old_word_is_left_alone_but_can_be_picked_over(typed):
    assert typed(" ", text="thanks for everyth").draft.text == "thanks for everyth "
    assert typed("<left>" * 6 + "<f2>", text="thanks for everyth here").draft.text == "thanks for everything here"


def test_the_side_slots(typed):
    _, left, right = typed("we wor").bar.labels
    assert typed("we wor<tab>").draft.text == typed("we wor<f1>").draft.text == f"we {left} "
    assert typed("we wor<shift+tab>").draft.text == typed("we wor<f3>").draft.text == f"we {right} "


def test_a_pick_after_punctuation_stands_apart(typed):
    word = typed("well,").bar.labels[1]
    assert typed("well,<tab>").draft.text == f"well, {word} "


def test_undo_takes_an_insertion_back(typed):
    keyboard = typed("thanks for everyth ")
    keyboard.follow("thanks for everyth", 18)
    assert typed(" ", keyboard=keyboard).draft.text == "thanks for everyth "


def test_a_word_defended_twice_is_left_alone(typed):
    assert typed("for everyth ⌫ and everyth ⌫ and everyth ").draft.text == "for everyth and everyth and everyth "


@pytest.mark.parametrize(
    ("second_space", "letter", "is_stray"), [(0.05, 0.2, True), (0.6, 0.7, False), (0.05, 2, False)]
)
def test_a_stray_second_space_leaves_no_word(typed, second_space, letter, is_stray):
    keyboard = typed("see you tomor")
    for key, time in (" ", 0), (" ", second_space), ("x", letter):
        keyboard.press(key, 100 + time)
    assert (keyboard.draft.text == "see you tomorrow x") == is_stray


def test_multi_line_mode(engine, typed):
    keyboard = engine.keyboard()
    keyboard.configure(multiline=True)
    assert typed("one⏎two", keyboard=keyboard).draft.text == "one\ntwo"
    assert typed("<ctrl+s>", keyboard=keyboard).draft.text == ""
    engine.refresh()
    assert engine.predictor.personal.recent_messages == ["one\ntwo"]


@pytest.mark.parametrize(
    ("setting", "keys", "expected"),
    [
        ({"space": "complete"}, " for everyth  x", " for everything  x"),
        ({"space": "plain"}, "for everyth  x", "for everyth  x"),
        ({"backspace_reverts": False}, "for everyth ⌫", "for everything"),
        ({"auto_capitals": True}, "yes. so it is ", "Yes. So it is "),
        ({"shortcuts": {"omw": "on my way"}}, "Omw, omw omw ⌫ ", "On my way, on my way omw "),
    ],
)
def test_settings(engine, typed, setting, keys, expected):
    engine.configure(**setting)
    assert typed(keys).draft.text == expected


def test_a_tremor_is_ignored(engine):
    engine.configure(ignore_repeats_ms=80)
    keyboard = engine.keyboard()
    for key, time in ("t", 1), ("t", 1.05), ("o", 1.06), ("o", 1.2):
        keyboard.press(key, time)
    assert keyboard.draft.text == "too"


def test_the_tally_counts_keys_and_hits(engine, typed):
    engine.learn(*["quince jelly"] * 4)
    keyboard = engine.keyboard()
    for key in "quince ":
        assert keyboard.bar.labels
        keyboard.press(key)
    typed(" ⏎", keyboard=keyboard)
    assert engine.tally == Tally(keys=9, characters=14, words=2, first=2, top3=2)
    assert list(engine.profile.days().values()) == [engine.tally]
