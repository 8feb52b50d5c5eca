import pytest
from hypothesis import given
from hypothesis import strategies as st
from pyghostty import Terminal

from swiftish.errors import SwiftishError
from swiftish.wrap import bar
from swiftish.wrap.bindings import bind
from swiftish.wrap.messages import State

words = st.text("aw中😀\x1b[J\n\r", max_size=30)


def shown(columns, slots=3, **state):
    terminal = Terminal(columns, 2)
    terminal.feed(bar.suggestions(State(**state), bind({}, slots), columns))
    return terminal


@given(st.integers(2, 130), st.lists(words, max_size=7), words)
def test_it_keeps_to_one_row_whatever_it_holds(columns, labels, phrase):
    terminal = shown(columns, 7, labels=labels, phrase=phrase)
    assert terminal.cursor[1] == 0
    assert not terminal.get("cursor_pending_wrap", "bool")


def test_the_best_word_is_in_the_middle_and_is_highlighted_only_if_space_takes_it():
    for is_armed in False, True:
        terminal = shown(80, labels=["best", "second", "third"], is_armed=is_armed)
        assert " ".join(terminal.text().split()) == "F1 second F2 best F3 third F4 off"
        assert terminal.style(terminal.text().index("best"), 0)["inverse"] == is_armed


@pytest.mark.parametrize(("columns", "slots"), [(50, 3), (80, 5), (120, 7)])
def test_the_phrase_finds_room(columns, slots):
    text = shown(columns, slots, labels=["word"] * slots, phrase="word and more").text()
    assert text.count(" word ") >= slots
    assert "F9 word and" in text


def test_the_best_word_is_the_last_to_go():
    assert shown(24, labels=["internationally", "internal", "interns"]).text().split() == ["F2", "internationally"]


@pytest.mark.parametrize(
    "keys", [{"wrap_pick": "f6"}, {"wrap_toggle": "x"}, {"wrap_toggle": "f6", "wrap_phrase": "F6"}]
)
def test_keys_that_cannot_be_bound_are_named(keys):
    with pytest.raises(SwiftishError, match=next(iter(keys))):
        bind(keys, 3)
