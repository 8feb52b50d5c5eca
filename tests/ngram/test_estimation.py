"""Kneser-Ney, pruning and mixing."""

import random
from collections import Counter
from functools import cache

import nltk
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from swiftish import SwiftishError, train
from swiftish.ngram.building import books
from swiftish.ngram.building.mixing import mix
from swiftish.ngram.building.pruning import prune, shorten

line = st.lists(st.sampled_from(["a", "b", "B", "c", "d", ".", "1", "\ufffc"]), min_size=1, max_size=9).map(" ".join)
lines, orders = st.lists(line, min_size=1, max_size=12), st.integers(2, 5)


@pytest.fixture(scope="module")
def prose():
    """Words of Zipfian frequency, each of which depends on the one before."""
    chance, words = random.Random(1), [a + b for a in "bcdfghjklmnpqrstvwxz" for b in "abcdefghijklmnopqrstuvwxyz"]
    weights = [1 / rank**1.3 for rank in range(1, len(words) + 1)]

    def sentence():
        ranks = chance.choices(range(len(words)), weights, k=chance.randint(2, 12))
        return " ".join(words[rank + before % 3 - 1] for before, rank in zip([0, *ranks], ranks, strict=False))

    return [sentence() for _ in range(700)]


def plain_kneser_ney(sentences, order):
    """P(word | context) straight from Chen and Goodman's formulas."""
    padded = [["<s>", *sentence.split(), "</s>"] for sentence in sentences]
    raw = Counter(ngram for words in padded for n in range(1, order + 1) for ngram in nltk.ngrams(words, n))
    counts = Counter(ngram[1:] for ngram in raw if len(ngram) > 1)
    counts.update({g: c for g, c in raw.items() if len(g) == order or (g[0] == "<s>" and len(g) > 1)})

    @cache
    def discount(length, times):
        n = Counter(c for g, c in counts.items() if len(g) == length)
        return times and times - (times + 1) * n[1] / (n[1] + 2 * n[2]) * n[times + 1] / n[times]

    def probability(context, word):
        below = probability(context[1:], word) if context else 1 / (sum(len(g) == 1 for g in counts) + 1)
        if not (seen := [c for g, c in counts.items() if g[:-1] == context]):
            return below
        spare, times = sum(discount(len(context) + 1, min(c, 3)) for c in seen), counts[*context, word]
        return (times - discount(len(context) + 1, min(times, 3)) + spare * below) / sum(seen)

    return probability


def logs(table, sentence):
    ids = [table.vocabulary.id(word) for word in ["<s>", *sentence.split(), "</s>"]]
    ids = [table.vocabulary.id("<unk>") if id is None else id for id in ids]
    return [table.log_probability(ids[:place], ids[place]) for place in range(1, len(ids))]


def test_kneser_ney_is_the_formula(prose):
    table, probability = train(prose[10:], 3), plain_kneser_ney(prose[10:], 3)
    for sentence in prose[:10]:
        words = ("<s>", *sentence.split(), "</s>")
        expected = [probability(words[:place][-2:], words[place]) for place in range(1, len(words))]
        assert [10**log for log in logs(table, sentence)] == pytest.approx(expected, rel=1e-4)


@given(lines, orders)
def test_distributions_sum_to_one(sums, text, order):
    table = train(text, order)
    assert all(total == pytest.approx(1, abs=1e-4) for total in sums(table) + sums(shorten(table, 2)))


@given(lines, orders, st.integers(4300, 5500))
def test_pruned_tables_fit_and_sum_to_one(sums, tmp_path, text, order, size):
    for table in train(text, order, size=size), prune(train(text, order), size):
        table.save(tmp_path / "pruned.table")
        assert (tmp_path / "pruned.table").stat().st_size <= size
        assert all(total == pytest.approx(1, abs=1e-4) for total in sums(table))


def test_a_larger_size_keeps_more_of_the_text(prose):
    tables = [train(prose, 3, size=size) for size in (16_000, 24_000, 10**6)]
    totals = [sum(sum(logs(table, sentence)) for sentence in prose[:100]) for table in tables]
    assert totals[0] < totals[1] < totals[2]
    with pytest.raises(SwiftishError, match="words alone"):
        train(prose, size=5000)


@given(lines, orders, orders)
def test_mixtures_sum_to_one(sums, text, first, second):
    mixed = mix([train(text, first), train(["a x y", "x b a"], second)])
    assert all(total == pytest.approx(1, abs=1e-4) for total in sums(mixed))


@given(st.lists(st.tuples(line, st.integers(1, 10**12)), min_size=1, max_size=20))
def test_any_counts_at_all_sum_to_one(sums, rows):
    assume(any(len(ngram.split()) <= 5 for ngram, _ in rows))
    assert all(total == pytest.approx(1, abs=1e-4) for total in sums(books.estimate(rows)))


def test_words_keep_the_capitals_that_they_have_inside_sentences():
    vocabulary = train(["However, Paris is far. The train left Paris. We met on the train"]).vocabulary
    assert [vocabulary.form(vocabulary.id(term)) for term in ("however", "paris", "the")] == ["however", "Paris", "the"]


def test_no_ngram_crosses_a_gap_or_a_line():
    table = train(["a \ufffc b", "c"], 2)
    pairs = {tuple(map(table.vocabulary.term, row)) for row in table.trie.ngrams(1).tolist()}
    assert pairs == {("<s>", "a"), ("b", "</s>"), ("<s>", "c"), ("c", "</s>")}
