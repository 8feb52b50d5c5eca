"""Counting, the trie, the vocabulary and the packed file."""

from collections import Counter
from unittest.mock import patch

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra import numpy as npst

from swiftish import Table, train
from swiftish.ngram import counting
from swiftish.ngram.counting import BREAK, count
from swiftish.ngram.listing import ABSENT, arrange, followers_of_each, locate, rows_at, suffixes
from swiftish.ngram.packing import PackingError, pack, unpack
from swiftish.ngram.vocabulary import Vocabulary
from swiftish.text.tokens import fold, lower

SIZE = 4
streams = st.lists(st.integers(BREAK, SIZE - 1), max_size=60)
ngrams = st.lists(st.integers(0, SIZE - 1), min_size=1, max_size=4)


def occurrences(stream, n):
    windows = [(place, tuple(stream[place : place + n])) for place in range(len(stream) - n + 1)]
    return [(place, ngram) for place, ngram in windows if BREAK not in ngram]


def listed(trie, level, values):
    return dict(zip(map(tuple, trie.ngrams(level).tolist()), values.tolist(), strict=True))


@given(streams, st.integers(1, 5))
def test_counts_and_first_places_are_those_of_a_plain_scan(stream, order):
    counts = count(np.array(stream, np.int32), SIZE, order)
    for level in range(order):
        found = occurrences(stream, level + 1)
        assert +Counter(listed(counts.trie, level, counts.counts[level])) == Counter(ngram for _, ngram in found)
        firsts = {ngram: place for place, ngram in reversed(found)}
        assert firsts.items() <= listed(counts.trie, level, counts.firsts[level]).items()


@given(streams, st.sampled_from([4, 63]))
def test_counting_in_many_blocks_and_with_wide_keys_gives_the_same(stream, key_bits):
    stream, labels = np.array(stream, np.int32), np.arange(len(stream) + 3) * 3
    whole = count(stream, SIZE, 3)
    with patch.multiple(counting, _BLOCK=2, _PIECE=7, _SAMPLED=1, _KEY_BITS=key_bits):
        parts = count(stream, SIZE, 3, labels=labels)
    for level in range(3):
        assert listed(parts.trie, level, parts.counts[level]) == listed(whole.trie, level, whole.counts[level])
        assert parts.firsts[level].tolist() == labels[whole.firsts[level] + level].tolist()


@given(streams)
def test_an_occurrence_weighs_what_its_first_word_does(stream):
    counts = count(np.array(stream, np.int32), SIZE, 2, np.arange(len(stream)) + 0.5)
    expected = Counter()
    for place, ngram in occurrences(stream, 2):
        expected[ngram] += place + 0.5
    assert listed(counts.trie, 1, counts.counts[1]) == expected


@given(streams, ngrams)
def test_the_trie_finds_exactly_what_it_lists(stream, ngram):
    trie, level = count(np.array(stream, np.int32), SIZE, 4).trie, len(ngram) - 1
    rows = trie.ngrams(level).tolist()
    assert rows == sorted(rows) == rows_at(trie, level, np.arange(len(rows))).tolist()
    assert trie.find(ngram) == (rows.index(ngram) if ngram in rows else None)
    assert locate(trie, np.array([ngram])).tolist() == [rows.index(ngram) if ngram in rows else ABSENT]
    assert rows[trie.followers(ngram[:-1])] == [row for row in rows if row[:-1] == ngram[:-1]]


@given(streams, npst.arrays(int, st.tuples(st.integers(0, 9), st.integers(1, 3)), elements=st.integers(BREAK, SIZE)))
def test_followers_are_the_same_one_context_at_a_time_or_all_at_once(stream, contexts):
    trie = count(np.array(stream, np.int32), SIZE, 4).trie
    spans = [trie.followers(context) for context in contexts.tolist()]
    expected = [(row, place) for row, span in enumerate(spans) for place in range(span.start, span.stop)]
    assert list(zip(*followers_of_each(trie, contexts), strict=True)) == expected


@given(st.lists(ngrams, max_size=30))
def test_arranged_rows_keep_their_places_and_gain_their_contexts(given_rows):
    rows = [np.array([row for row in given_rows if len(row) == n], np.int32).reshape(-1, n) for n in range(1, 5)]
    trie, places = arrange(rows, SIZE)
    for level in range(1, 4):
        arranged, below = trie.ngrams(level).tolist(), trie.ngrams(level - 1).tolist()
        assert [arranged[place] for place in places[level]] == rows[level].tolist()
        assert set(map(tuple, arranged)) == {tuple(row[: level + 1]) for row in given_rows if len(row) > level}
        for row, tail in zip(arranged, suffixes(trie)[level], strict=True):
            assert below[tail] == row[1:] if tail != ABSENT else row[1:] not in below


@given(st.lists(st.text("aAáÁbßש'", min_size=1, max_size=4), unique_by=lower), st.text("abß", max_size=2))
def test_a_prefix_is_a_range_of_ids(forms, prefix):
    vocabulary = Vocabulary.from_arrays(Vocabulary.of(forms).arrays())
    assert [vocabulary.form(vocabulary.id(lower(form))) for form in forms] == forms
    found = set(map(vocabulary.form, vocabulary.starting_with(prefix)))
    assert found == {form for form in forms if fold(form).startswith(prefix)}


@given(st.lists(npst.arrays(st.sampled_from([np.uint8, np.int64, np.float16]), st.integers(0, 70)), max_size=4))
def test_arrays_and_metadata_survive_packing(tmp_path, arrays):
    pack(tmp_path / "file", "kind 1", {str(place): array for place, array in enumerate(arrays)}, {"é": ["\n"]})
    unpacked, metadata = unpack(tmp_path / "file", "kind 1")
    assert [(each.dtype, each.tobytes()) for each in unpacked.values()] == [(a.dtype, a.tobytes()) for a in arrays]
    assert metadata == {"é": ["\n"]}


@given(st.floats(0, 1, exclude_max=True))
def test_a_file_cut_short_anywhere_is_refused(tmp_path, share):
    train(["one two three"]).save(path := tmp_path / "cut.table")
    path.write_bytes(path.read_bytes()[: int(path.stat().st_size * share)])
    with pytest.raises(PackingError, match="build it again"):
        Table.load(path)


@given(st.lists(st.integers(0, 6), max_size=5))
def test_a_saved_table_gives_the_same_answer_either_way(tmp_path, context):
    table = train(["a b c a b d", "b c d a", "c c a b"], 4)
    table.save(tmp_path / "saved.table")
    expected = [10 ** table.log_probability(context, word) for word in range(len(table.vocabulary))]
    assert Table.load(tmp_path / "saved.table").distribution(context) == pytest.approx(expected, rel=1e-4)
