import pytest
from hypothesis import given
from hypothesis import strategies as st

from swiftish.text.display import printable
from swiftish.text.tokens import fold, is_word, spans, terms, tokenize


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Dr. Who, etc. Done.", ["dr.", "who", ",", "etc.", "done", "."]),
        ("It’s well-known...", ["it's", "well", "-", "known", "…"]),
        ("£4.50 on the 3rd?!", ["£", "<num>", "on", "the", "<num>", "?", "!"]),
        ("cafe\u0301 नमस्ते שָׁלוֹם 👍🏽", ["café", "नमस्ते", "שָׁלוֹם", "👍🏽"]),
    ],
)
def test_terms(text, expected):
    assert terms(text) == expected


@given(st.text(st.characters(categories=["L", "N", "P", "Zs"], max_codepoint=0x5FF)))
def test_tokens_hold_every_character_but_the_spaces(text):
    assert "".join(tokenize(text)) == "".join(text.split())
    assert [text[start:stop] for start, stop in spans(text)] == tokenize(text)


@given(st.text(st.characters(categories=["Ll", "Lu"], max_codepoint=0x17F), min_size=1), st.integers(1, 5))
def test_the_start_of_a_word_folds_to_the_start_of_its_key(word, length):
    assert is_word(word)
    assert fold(word).startswith(fold(word[:length]))


@given(st.text())
def test_printable_text_has_the_same_length_and_no_control_code(text):
    shown = printable(text)
    assert len(shown) == len(text)
    assert not [c for c in shown if (c < " " and c not in "\t\n") or "\x7f" <= c <= "\x9f"]
