import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from swiftish import SwiftishError, read_arpa, train, write_arpa
from swiftish.ngram.building.exporting import with_ends


def read(text):
    return read_arpa(text.encode(errors="surrogateescape").splitlines(keepends=True), "x.arpa")


def log(table, words):
    *context, word = map(table.vocabulary.id, words.split())
    return table.log_probability(context, word)


def test_backing_off(arpa):
    table = read(arpa)
    assert log(table, "<s> hot tea") == pytest.approx(-0.1)
    assert log(table, "<s> hot café") == pytest.approx(-0.2 - 1)
    assert log(table, "hot tea hot") == pytest.approx(-0.1 - 0.25 - 0.7)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("\n", "\r\n"),
        ("\t", "  "),
        ("\n\n", "\n"),
        ("=", " =   "),
        ("\\data", "\ufeff\\data"),
        ("\\data", "Made by some toolkit.\n\n\\data"),
        ("-99", "-inf"),
        ("-99", "0"),
        ("<unk>", "<UNK>"),
        ("</s>\n", "</s>\t0\n"),
    ],
)
def test_the_ways_that_toolkits_write_it(arpa, old, new):
    assert list(write_arpa(read(arpa.replace(old, new)))) == list(write_arpa(read(arpa)))


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("ngram 2=4", "ngram two=4", "line 3: expected 'ngram 2=COUNT'"),
        ("ngram 2=4", "ngram 2=5", "line 20: the header promises 5 2-grams, not 4"),
        ("ngram 2=4", "ngram 2=3", "line 18: the header promises only 3"),
        ("-0.6\t", "-0,6\t", "line 10: expected numbers"),
        ("-0.6\t", "0.6\t", "line 10: 0.6 is out of range"),
        ("-0.6\t", "nan\t", "line 10: nan is out of range"),
        ("é\n\n\\2", "\udce9\n\n\\2", "line 12: the word is not in UTF-8"),
        ("hot café", "hot milk", "line 18: 'milk' is not among the 1-grams"),
        ("hot café", "hot", "line 18: expected a log probability, a 2-gram"),
        ("hot café", "hot tea", "line 18: this n-gram is listed twice"),
        ("\\3-grams", "\\4-grams", "line 20: expected \\3-grams:"),
        ("\\end\\\n", "", "line 23: the file ends before"),
    ],
)
def test_a_malformed_file_gets_its_line_and_cause(arpa, old, new, message):
    with pytest.raises(SwiftishError) as error:
        read(arpa.replace(old, new))
    assert str(error.value).startswith(f"x.arpa, {message}")


@given(st.data())
def test_damage_never_raises_anything_else(arpa, data):
    start = data.draw(st.integers(0, len(arpa)))
    damaged = arpa[:start] + data.draw(st.text("01-e\\ \n", max_size=3)) + arpa[start + data.draw(st.integers(0, 9)) :]
    try:
        assert np.isfinite(read(damaged).distribution([])).all()
    except SwiftishError as error:
        assert str(error).startswith("x.arpa, line ")


def test_what_a_file_leaves_out_is_filled_in(arpa):
    table = read(
        arpa.replace("-0.3\t<s> hot\t-0.2\n", "").replace("-1.5\t<unk>\n", "").replace("=4", "=3").replace("=6", "=5")
    )
    assert [log(table, words) for words in ("<s> hot", "<s> hot tea", "<unk>")] == pytest.approx([-1.2, -0.1, -0.9])


def test_words_that_differ_in_case_add_up(sums):
    cased = "".join(write_arpa(train(["big cat", "huge cat", "huge dog", "cat huge"]))).replace("big", "Huge")
    plain, table = read(cased.replace("Huge", "big")), read(cased)
    assert 10 ** log(table, "<s> huge") == pytest.approx(10 ** log(plain, "<s> huge") + 10 ** log(plain, "<s> big"))
    assert all(total == pytest.approx(1, abs=1e-4) for total in sums(table))


def test_a_model_in_capitals_does_not_shout(arpa):
    vocabulary = read(arpa.upper()).vocabulary
    assert vocabulary.form(vocabulary.id("tea")) == "tea"


@given(st.lists(st.text("abÉ.! ", min_size=1).filter(str.strip), min_size=1, max_size=8), st.integers(2, 5))
def test_writing_and_reading_change_nothing(lines, order):
    table = train(lines, order)
    again = read("".join(write_arpa(table, capitals=True)))
    assert again.vocabulary.keys == table.vocabulary.keys
    for context in table.trie.ngrams(order - 2).tolist():
        assert again.distribution(context) == pytest.approx(table.distribution(context), rel=1e-4)


def test_stops_add_up_to_the_end_of_a_sentence(sums):
    table = train(["we go .", "we go !", "do we go ?", "we go on"])
    table.metadata.clear()  # as in the built-in tables
    ended = with_ends(table)
    for context in "we go", "go on", "do":
        expected = sum(10 ** log(table, f"{context} {stop}") for stop in (".", "!", "?", "</s>"))
        assert 10 ** log(ended, f"{context} </s>") == pytest.approx(expected, rel=1e-5)
    assert all(total == pytest.approx(1, abs=1e-4) for total in sums(ended))
