"""Phrases, emoji, shortcuts and more slots."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from swiftish.keyboard.keyboard import Field
from swiftish.suggest.recall import Recall

HABIT = "kindly water the ferns, then lock the gate"


def test_an_often_sent_message_is_dimmed_to_its_end(engine, typed):
    engine.learn(HABIT, HABIT, "kindly water the cat")
    assert typed("kindly wa").bar.ghost == HABIT.removeprefix("kindly wa")
    assert typed("Bye. kindly water ").bar.ghost == HABIT.removeprefix("kindly water ")
    assert typed("kindly wa<right>").draft.text == HABIT
    assert typed("kindly wa<right>now").draft.text == typed("kindly wa<right> now").draft.text == f"{HABIT} now"
    assert typed("kindly wa<right>,now").draft.text == f"{HABIT}, now"
    assert typed("kindly wa<right>s ").draft.text == f"{HABIT}s "
    assert typed("kindly wa<right>⌫").draft.text == "kindly wa"
    assert typed("kindly wa<ctrl+right><ctrl+right>").draft.text == "kindly water the"
    assert typed("kindly wa ").draft.text == "kindly water "


def test_a_phrase_taken_word_by_word_stays_as_it_was_shown(engine, typed):
    engine.learn(HABIT, HABIT)
    two_words = "kindly wa<ctrl+right><ctrl+right>"
    assert typed(two_words).bar.ghost == HABIT.removeprefix("kindly water the")
    assert typed(two_words + "<ctrl+right>" * 5).draft.text == HABIT
    assert typed(two_words + "cat").draft.text == "kindly water the cat"
    assert typed(two_words + "⌫⌫").draft.text == "kindly wa"
    assert typed("kindly wa<right>(now)").draft.text == f"{HABIT} (now)"


@pytest.mark.parametrize("keys", ["Kindly wa", '- "kindly wa', HABIT[:-3]])
def test_a_message_is_recalled_whatever_opens_it_and_to_its_last_word(engine, typed, keys):
    engine.learn(HABIT, HABIT)
    assert typed(f"{keys}<right>").draft.text.endswith(HABIT[1:])


def test_a_word_of_a_phrase_is_taken_with_its_vowel_signs(engine, typed):
    engine.learn(*["मैं किताब पढ़ता हूँ"] * 2)
    assert typed("मैं कि<ctrl+right>").draft.text == "मैं किताब"


def test_right_takes_a_sure_word_where_space_only_corrects(engine, typed):
    engine.configure(space="correct")
    assert typed("until tomor<right>").draft.text == "until tomorrow"


def test_a_phrase_of_the_language_runs_on_and_a_doubtful_one_does_not(typed):
    assert typed("I am looking forw").bar.ghost.startswith("ard to")
    assert " " not in typed("we saw the ").bar.ghost
    assert typed("ha ha ").bar.ghost.count("ha") <= 2


def test_a_phrase_shows_in_flow_though_space_stays_plain(engine):
    engine.learn(HABIT, HABIT, "the kind words")
    keyboard = engine.keyboard()
    for number, key in enumerate("kindly"):
        keyboard.press(key, number / 10)
    assert (keyboard.bar.space, keyboard.bar.ghost) == (None, HABIT.removeprefix("kindly"))


def test_a_forgotten_word_ends_a_phrase(engine, typed):
    engine.learn(HABIT, HABIT)
    engine.forget("ferns")
    assert "ferns" not in typed("kindly wa").bar.ghost


def test_right_only_moves_inside_a_line(engine, typed):
    engine.learn(HABIT, HABIT)
    keyboard = typed("<left><left><right>", text="kindly water")
    assert (keyboard.draft.text, keyboard.draft.cursor) == ("kindly water", 11)


def test_moving_past_the_end_of_a_line_adds_nothing(engine, typed):
    engine.learn(HABIT, HABIT)
    assert typed("<home><left><right>", text="kindly water \nnext").draft.text == "kindly water \nnext"
    assert typed("<home><left>the<right>", text="kindly water \nnext").draft.text == f"{HABIT}\nnext"


def test_mashing_shows_where_it_is_going(typed):
    keyboard = typed(" ")
    sentence = keyboard.draft.text + keyboard.bar.ghost
    assert sentence.endswith((".", "?", "!"))
    assert typed(" " * 30).draft.text.startswith(sentence)


@given(st.lists(st.text("ab .", max_size=8)), st.text("ab ", max_size=3))
def test_whatever_is_recalled_was_sent_twice(messages, start):
    if rest := Recall(messages).rest(start):
        assert sum(message.startswith(start + rest) for message in messages) >= 2


@pytest.mark.parametrize("emoji", ["😂", "❤️", ":)"])
def test_an_emoji_is_offered_by_habit(engine, typed, emoji):
    assert emoji not in typed("that goat again ").bar.labels
    engine.learn(*[f"that goat again {emoji}"] * 3)
    assert emoji in typed("that goat again ").bar.labels


def test_an_emoji_is_offered_by_name_and_never_made_of_a_word(typed):
    assert typed("yum :pizz<f2>").draft.text == typed("yum :pizza: ").draft.text == "yum 🍕 "
    assert typed("yum :pizz pizza :param ").draft.text == "yum :pizz pizza :param "
    assert typed("for everyth<f2>:pizz<f3>").draft.text == "for everything 🍕 "


def test_a_shortcut_is_offered_from_its_first_letters_and_an_address_gets_no_capital(engine, typed):
    engine.configure(shortcuts={"mymail": "jo@example.org"}, auto_capitals=True)
    assert typed("Mym<f3>").draft.text == typed("Mymail ").draft.text == "jo@example.org "


@pytest.mark.parametrize("slots", [3, 5, 7])
@pytest.mark.parametrize("keys", ["", "we ", "we wo"])
def test_each_slot_has_one_key(engine, typed, slots, keys):
    engine.configure(slots=slots)
    labels = typed(keys).bar.labels
    assert len(set(labels)) == slots
    assert typed(f"{keys}<f{slots}>").draft.text.rstrip().endswith(labels[-1])


def test_a_narrow_field_has_fewer_slots(engine):
    engine.configure(slots=7)
    assert len(engine.keyboard(Field(room=4)).bar.labels) == 4


def test_the_screen_s_words_are_offered_and_left_alone_but_never_learned(engine, typed):
    keyboard = engine.keyboard(Field(surroundings="<jo> Quillamby broke the wrold"))
    assert "Quillamby" in typed("ask Quil", keyboard=keyboard).bar.labels
    typed("⌫⌫⌫⌫the wrold ⏎", keyboard=keyboard)
    assert "Quillamby" not in engine.suggest("ask Quil")
    assert engine.predictor.personal.recent_messages == ["ask the wrold"]
