from itertools import pairwise

from hypothesis import given
from hypothesis import strategies as st

from swiftish.neural.prompt import AFTER_A_CUT, CAPACITY, OPENING, SCREEN, TRANSCRIPT, Transcript, Window, preamble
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
    assert Transcript().preamble(["Lunch?"], screen) == f"{OPENING}Lunch?\n<ada> hi\n"


def scrolled(n, heading=""):
    return "\n".join([heading, *HISTORY[n : n + 20]])


def test_a_screen_that_scrolls_is_mostly_only_added_to_though_its_clock_ticks_and_messages_are_sent():
    transcript = Transcript()
    read = [transcript.preamble(["Lunch?"] * n, scrolled(n, f"[12:{n:02}]")) for n in range(200)]
    assert sum(not after.startswith(before) for before, after in pairwise(read)) <= 5
    for n, text in enumerate(read):
        assert text.endswith(f"{scrolled(n)}\n")
        assert len(text.removeprefix(OPENING).replace("Lunch?\n", "")) <= TRANSCRIPT


def test_another_screen_is_read_alone_though_it_ends_alike():
    transcript, footer = Transcript(), "\nEnter sends\nEscape quits"
    transcript.preamble([], scrolled(0) + footer)
    assert transcript.preamble(["Hi"], scrolled(50) + footer) == Transcript().preamble(["Hi"], scrolled(50) + footer)
    assert transcript.preamble(["Hi"], "") == f"{OPENING}Hi\n"


def test_a_message_that_the_screen_does_not_show_is_read():
    transcript = Transcript()
    transcript.preamble([], scrolled(0))
    assert "Lunch?" in transcript.preamble(["Lunch?"], scrolled(0))


@given(st.text(st.characters()), st.sampled_from([1, 3000]))
def test_any_screen_is_cut_to_size_and_keeps_its_end(text, times):
    read = Transcript().preamble([], f"{text * times} end")
    assert len(read) <= len(OPENING) + SCREEN
    assert read.endswith("end\n")


def test_curly_apostrophes_are_read_as_straight_ones(tokenizer):
    assert tokenizer.encode("I don’t") == tokenizer.encode("I don't")


def test_token_ids_have_room_for_a_large_vocabulary(tokenizer, monkeypatch):
    monkeypatch.setattr(tokenizer, "encode", lambda text: [9, 70_000, 128_000, 9])
    assert [column.tolist() for column in tokenizer.openings(["word"])] == [[70_000], [128_000]]
