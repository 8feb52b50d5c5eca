from collections import Counter

import nltk
import pytest
from hypothesis import given
from hypothesis import strategies as st

from swiftish import Corpus, alice, textbook_tokens
from swiftish.ngram.textbook import tallies

SAM = "I am Sam. Sam I am. I do not like green eggs and ham."
texts = st.lists(st.sampled_from(["a", "A", "b", "c", ",", "it's", "7", "É", "\n"]), min_size=6, max_size=50)


@pytest.fixture
def sam(tmp_path):
    (tmp_path / "sam.txt").write_text(SAM)
    return ["--corpus", "sam.txt"]


@pytest.mark.parametrize(
    ("text", "tokens"),
    [
        ('"I\'m late!", he said.', '" I \'m late ! " , he said .'),
        ("They DON’T know Jo's o'clock", "They DO N’T know Jo 's o'clock"),
        ("'so' said", "' so ' said"),
    ],
)
def test_tokenize(run, text, tokens):
    assert run("ngram", "tokenize", text).out == run("ngram", "tokenize", stdin=text).out == tokens + "\n"
    assert textbook_tokens(tokens) == tokens.split()


@given(texts, st.integers(1, 7))
def test_counts_and_their_order_equal_nltks(words, n):
    text = " ".join(words)
    expected = nltk.FreqDist(nltk.ngrams(textbook_tokens(text.lower()), n)).most_common()
    assert [(tuple(map(str.lower, ngram)), times) for ngram, times in Corpus.of(text, n).ngrams(n)] == expected


@given(texts, st.lists(st.sampled_from(["a", "b", "c", "z"]), max_size=5), st.integers(1, 6))
def test_a_step_is_the_argmax_after_the_longest_context_seen(words, start, n):
    tokens = textbook_tokens(" ".join(words).lower())
    for length in reversed(range(min(n - 1, len(start)) + 1)):
        context = tuple(start[len(start) - length :])
        if counts := Counter(ngram[-1] for ngram in nltk.ngrams(tokens, length + 1) if ngram[:-1] == context):
            break
    assert Corpus.of(" ".join(tokens), n).step(start, n).word == max(counts, key=counts.get, default=None)


def test_count(run, sam):
    assert run("ngram", "count", *sam, "-n", 1, "--top", 5).out == "I\t3\n.\t3\nam\t2\nSam\t2\ndo\t1\n"
    assert run("ngram", "count", *sam, "-n", 3, "--after", "i").out == "I am Sam\t1\nI am .\t1\nI do not\t1\n"
    assert run("ngram", "count", *sam, "-n", 2, "--after", "spam") == ("", "", "")
    assert "choose n = 3" in run("ngram", "count", *sam, "-n", 2, "--after", "I am").failure


def test_predict_backs_off_or_says_that_it_cannot(run, sam):
    assert run("ngram", "predict", *sam, "-n", 9, "--length", 5, "green").out == "green eggs and ham .\n"
    assert run("ngram", "predict", *sam, "-n", 3, "--explain", "ham i").out.splitlines() == [
        "3-gram  [ham i _]  unseen, so back off",
        "2-gram  [i _]  am 2  do 1  ->  am",
        "ham i am",
    ]
    result = run("ngram", "predict", *sam, "-n", 3, "--backoff-to", 3, "ham i")
    assert result.out == "ham i\n"
    assert "nothing found after 'ham i' at order 3" in result.failure


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_saved_table_stands_in_for_its_text(run, sam, tmp_path, encoding):
    table = run("ngram", "count", *sam, "-n", 3, "--all").out
    (tmp_path / "sam.tsv").write_text(f"n-gram\tcount\n\n{table}", encoding, newline="\r\n")
    assert run("ngram", "count", "--corpus", "sam.tsv", "-n", 3, "--all").out == table
    assert "up to 3-grams only" in run("ngram", "predict", "--corpus", "sam.tsv", "-n", 4, "I do not").err


def test_a_table_of_one_order_gives_the_lower_ones():
    assert tallies.read("a b\t1\nc d\t2\na e\t1\n", "table").ngrams(1) == [(("a",), 2), (("c",), 2)]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("a\t1\nb\t2\nc\tmany\n", "line 3"),
        ("a\tNaN\nb\t2\n", "line 1"),
        ("a;1\nb;2\n", "a tab"),
        ("", "holds no text"),
        (None, "No such file"),
    ],
)
def test_a_bad_corpus_is_explained(run, tmp_path, content, cause):
    if content is not None:
        (tmp_path / "bad").write_text(content)
    assert cause in run("ngram", "count", "--corpus", "bad").failure


def test_alice():
    book = alice()
    assert (book.step([], 1).word, book.step(["i"], 2).word) == (",", "'m")
    assert (("I", "wish", "I", "could"), 2) in book.ngrams(4, ["I", "wish", "I"])
    assert book.step(["whenever", "I", "wish", "I"], 5, backoff_to=5).word is None
