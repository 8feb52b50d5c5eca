"""What holds for any keys at all."""

from hypothesis import given
from hypothesis import strategies as st

from swiftish.keyboard.draft import Draft

PIECES = ["teh", "wor", "The", "freind", "i", "dont", "é", "7", *"   ,.!'\"(-`@:*)D", "👍🏽"]
NAMED = ["backspace", "tab", "shift+tab", "f2", "left", "right", "home", "end", "escape", "ctrl+space", "ctrl+j"]
NAMED += ["ctrl+right"]
KEYS = st.lists(st.sampled_from([*map(list, PIECES), *([key] for key in NAMED)]), max_size=14).map(
    lambda pieces: [key for piece in pieces for key in piece]
)
OLD = st.sampled_from(["", "I saw teh", "Hello there. ", "one\n  two "])


def after(engine, old, keys):
    keyboard = engine.keyboard()
    keyboard.load(old)
    for key in keys:
        keyboard.press(key)
    return keyboard


@given(OLD, KEYS)
def test_space_does_what_the_bar_showed(engine, old, keys):
    keyboard = after(engine, old, keys)
    bar, text, cursor = keyboard.bar, keyboard.draft.text, keyboard.draft.cursor
    keyboard.press(" ")
    if bar.space is None:
        assert keyboard.draft.text == f"{text[:cursor]} {text[cursor:]}"
    else:
        assert bar.space == bar.suggestions[0]
        assert keyboard.draft.text[: keyboard.draft.cursor].endswith(bar.space.label + " ")


@given(OLD, KEYS, st.sampled_from([" ", "tab", "shift+tab", "f2"]))
def test_backspace_after_an_insertion_restores_the_text(engine, old, keys, key):
    keyboard = after(engine, old, keys)
    before = keyboard.draft.text, keyboard.draft.cursor
    if keyboard.press(key):
        keyboard.press("backspace")
    assert (keyboard.draft.text, keyboard.draft.cursor) == before


@given(OLD, KEYS, st.sampled_from([" ", "tab", "f2"]))
def test_text_outside_the_current_word_never_changes(engine, old, keys, key):
    keyboard = after(engine, old, keys)
    text, cursor = keyboard.draft.text, keyboard.draft.cursor
    start = max(text.rfind(" ", 0, cursor), text.rfind("\n", 0, cursor)) + 1
    stop = cursor + len(text[cursor:].replace("\n", " ").partition(" ")[0])
    keyboard.press(key)
    assert keyboard.draft.text.startswith(text[:start].rstrip(" "))
    assert keyboard.draft.text.endswith(text[stop:])


@given(OLD, KEYS, st.text(",.!?:;'\"*()Dsx5", max_size=5))
def test_typing_moves_nothing_but_spaces(engine, old, keys, marks):
    keyboard = after(engine, old, [*keys, "f2"])
    text, cursor = keyboard.draft.text, keyboard.draft.cursor
    for key in marks:
        keyboard.press(key)
    assert keyboard.draft.text.replace(" ", "") == (text[:cursor] + marks + text[cursor:]).replace(" ", "")


@given(OLD, KEYS)
def test_a_text_box_that_makes_the_edits_holds_the_draft(engine, text, keys):
    keyboard = after(engine, text, [])
    for key in keys:
        if edit := keyboard.press(key):
            text = text[: edit.start] + edit.text + text[edit.stop :]
        assert text == keyboard.draft.text
        assert len(keyboard.draft.origins) == len(text) >= keyboard.draft.cursor


@given(st.text("ab "), st.text("ab "))
def test_a_draft_follows_any_change(before, text):
    draft = Draft(before)
    draft.become(text)
    assert (draft.text, len(draft.origins)) == (text, len(text))


@given(OLD, KEYS)
def test_looking_at_the_bar_changes_nothing(engine, old, keys):
    watched, words = after(engine, old, []), len(engine.predictor.personal.lexicon)
    for key in keys:
        assert isinstance(watched.bar.ghost, str)
        watched.press(key)
    unwatched = after(engine, old, keys)
    assert (watched.draft.text, watched.bar.labels) == (unwatched.draft.text, unwatched.bar.labels)
    assert len(engine.predictor.personal.lexicon) == words


@given(OLD, KEYS)
def test_right_takes_what_was_dimmed(engine, old, keys):
    keyboard = after(engine, old, keys)
    ghost, cursor = keyboard.bar.ghost, keyboard.draft.cursor
    expected = keyboard.draft.text[:cursor] + ghost + keyboard.draft.text[cursor:]
    keyboard.press("right")
    assert keyboard.draft.text.lower() == expected.lower()
