from itertools import pairwise

from hypothesis import given
from hypothesis import strategies as st

from swiftish.neural.prompt import AFTER_A_CUT, CAPACITY, OPENING, SCREEN_LEAST, SCREEN_MOST, Window, preamble
from swiftish.neural.request import BEGIN, NOTHING, Request
from swiftish.predict.transformer.token_to_word import BRANCHES

HISTORY = [f"This is message number {n}, about item {n * 37}." for n in range(600)]


def ask(messages, text):
    return Request(preamble(messages), text)


def test_messages_come_a_line_each_before_the_text(tokenizer):
    tokens = Window(tokenizer.encode).tokens(ask(["Lunch?", "At one"], "See you "))
    assert tokens == [BEGIN, *tokenizer.encode(f"{OPENING}Lunch?\nAt one\nSee you")]


@given(st.lists(st.text(), max_size=3), st.text(st.characters()), st.sampled_from([1, 3000]))
def test_any_text_fits_and_keeps_its_end(tokenizer, messages, text, times):
    tokens = Window(tokenizer.encode).tokens(ask(messages, f"{text * times}\ud800<|endoftext|> end"))
    assert len(tokens) + BRANCHES <= CAPACITY
    assert tokens[-1:] == tokenizer.encode(" end")
    assert BEGIN not in tokens[1:]


def test_a_long_conversation_seldom_moves_the_window(tokenizer):
    window = Window(tokenizer.encode)
    windows = [window.tokens(ask(HISTORY[:n], "")) for n in range(300, 600)]
    moves = sum(after[: len(before)] != before for before, after in pairwise(windows))
    assert 1 <= moves <= 12
    assert min(map(len, windows)) >= AFTER_A_CUT


def test_going_back_in_a_long_file_keeps_the_window(tokenizer):
    window, text = Window(tokenizer.encode), "\n".join(HISTORY)
    whole = window.tokens(ask([], text))
    shorter = window.tokens(ask([], text[: text.rindex(" about", 0, -500)]))
    assert shorter == whole[: len(shorter)]


def test_openings_of_words(tokenizer):
    first, second = tokenizer.openings([" the", " don't"])
    assert first.tolist() == tokenizer.encode(" the don")
    assert second.tolist() == [NOTHING, *tokenizer.encode("'t")]


def test_the_screen_comes_last_without_its_frames():
    screen = "╭──────────╮\n│ <ada>  hi │\n\n╰──────────╯"
    assert preamble(["Lunch?"], screen) == f"{OPENING}Lunch?\n<ada> hi\n"


def test_a_screen_that_scrolls_is_mostly_only_added_to():
    screens = [preamble([], "\n".join(HISTORY[n : n + 50])).removeprefix(OPENING) for n in range(200)]
    assert sum(after.startswith(before) for before, after in pairwise(screens)) > 160
    assert all(SCREEN_LEAST <= len(screen) <= SCREEN_MOST for screen in screens)


@given(st.text(st.characters()), st.sampled_from([1, 3000]))
def test_any_screen_is_cut_to_size_and_keeps_its_end(text, times):
    read = preamble([], f"{text * times} end")
    assert len(read) <= len(OPENING) + SCREEN_MOST
    assert read.endswith("end\n")


def test_curly_apostrophes_are_read_as_straight_ones(tokenizer):
    assert tokenizer.encode("I don’t") == tokenizer.encode("I don't")


def test_token_ids_have_room_for_a_large_vocabulary(tokenizer, monkeypatch):
    monkeypatch.setattr(tokenizer, "encode", lambda text: [9, 70_000, 128_000, 9])
    assert [column.tolist() for column in tokenizer.openings(["word"])] == [[70_000], [128_000]]
