"""Space in flow and after a pause."""

import pytest

from swiftish.keyboard.pace import PAUSE


@pytest.fixture
def paced(engine):
    """A keyboard after these characters, so many seconds apart, with no pause at the end."""

    def press(keys, interval=0.1):
        keyboard = engine.keyboard()
        for number, key in enumerate(keys):
            if interval >= PAUSE:
                keyboard.pause()
            keyboard.press(key, number * interval)
        return keyboard

    return press


def test_a_doubtful_guess_is_armed_only_by_a_pause(paced):
    keyboard = paced("we should ")
    assert keyboard.in_flow
    assert keyboard.bar.space is None
    keyboard.pause()
    guess = keyboard.bar.space.label
    keyboard.press(" ", 5)
    assert keyboard.draft.text == f"we should {guess} "


def test_a_space_pressed_in_flow_is_plain_however_late_it_is_handled(paced):
    keyboard = paced("we should ")
    keyboard.pause()
    assert keyboard.bar.space
    keyboard.press(" ", 1.0)
    assert keyboard.draft.text == "we should  "


def test_a_slow_typist_never_waits_for_the_highlight(paced):
    keyboard = paced("we should ", interval=0.6)
    assert not keyboard.in_flow
    assert keyboard.bar.space


@pytest.mark.parametrize(("interval", "text"), [(0.1, "for everything: pizza: "), (1, "for everything 🍕 ")])
def test_an_emojis_name_after_a_pick_waits_for_a_pause_too(paced, interval, text):
    assert paced([*"for everyth", "f2", *":pizza: "], interval).draft.text == text


def test_typos_are_fixed_in_flow(paced):
    assert paced("my freind ").draft.text == "my friend "


@pytest.mark.parametrize(("keys", "words"), [("    ", 4), ("we should   ", 3), ("we should     ", 5)])
def test_mashing_works_at_any_speed(paced, keys, words):
    text = paced(keys, interval=0.01).draft.text
    assert len(text.split()) == words
    assert "  " not in text


def test_backspace_gives_both_spaces_back(paced):
    keyboard = paced("we should   ")
    keyboard.press("backspace", 2)
    assert keyboard.draft.text == "we should  "


def test_three_spaces_that_align_a_column_stay(paced):
    assert paced("| size   | name   12").draft.text == "| size   | name   12"


def test_a_sure_next_word_needs_no_pause(engine, paced):
    engine.learn(*["pass the quince jelly"] * 4)
    assert paced("the quince  ").draft.text == "the quince jelly "
