from itertools import pairwise

from hypothesis import given
from hypothesis import strategies as st

from swiftish.neural.prompt import AFTER_A_CUT, OPENING, Prompt
from swiftish.neural.runner import CAPACITY
from swiftish.neural.tokenizer import BEGIN, NOTHING
from swiftish.predict.transformer.shares import BRANCHES

HISTORY = [f"This is message number {n}, about item {n * 37}." for n in range(600)]


def test_messages_come_a_line_each_before_the_text(tokenizer):
    tokens = Prompt(tokenizer).tokens(["Lunch?", "At one"], "See you ")
    assert tokens == [BEGIN, *tokenizer.encode(f"{OPENING}Lunch?\nAt one\nSee you")]


@given(st.lists(st.text(), max_size=3), st.text(st.characters()), st.sampled_from([1, 3000]))
def test_any_text_fits_and_keeps_its_end(tokenizer, messages, text, times):
    tokens = Prompt(tokenizer).tokens(messages, f"{text * times}\ud800<|endoftext|> end")
    assert len(tokens) + BRANCHES <= CAPACITY
    assert tokens[-1:] == tokenizer.encode(" end")
    assert BEGIN not in tokens[1:]


def test_a_long_conversation_seldom_moves_the_window(tokenizer):
    prompt = Prompt(tokenizer)
    windows = [prompt.tokens(HISTORY[:n], "") for n in range(300, 600)]
    moves = sum(after[: len(before)] != before for before, after in pairwise(windows))
    assert 1 <= moves <= 12
    assert min(map(len, windows)) >= AFTER_A_CUT


def test_going_back_in_a_long_file_keeps_the_window(tokenizer):
    prompt, text = Prompt(tokenizer), "\n".join(HISTORY)
    whole = prompt.tokens([], text)
    shorter = prompt.tokens([], text[: text.rindex(" about", 0, -500)])
    assert shorter == whole[: len(shorter)]


def test_openings_of_words(tokenizer):
    first, second = tokenizer.openings([" the", " don't"])
    assert first.tolist() == tokenizer.encode(" the don")
    assert second.tolist() == [NOTHING, *tokenizer.encode("'t")]
