import shutil

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from swiftish.ngram.building.smoothing import kneser_ney
from swiftish.ngram.catalogue import ENGLISH
from swiftish.ngram.counting import count
from swiftish.ngram.packing import PackingError
from swiftish.ngram.vocabulary import Vocabulary
from swiftish.predict.base.model import Base
from swiftish.predict.base.student import SUFFIX
from swiftish.text.tokens import END, START, STOPS, UNKNOWN


def best(base, p, limit=3):
    return [base.table.vocabulary.form(id) for id in np.argsort(-p)[:limit]]


@given(st.data())
def test_any_history_gives_a_distribution(base, data):
    size = len(base.table.vocabulary)
    common = st.sampled_from(np.argsort(-base.table.unigrams)[:50].tolist())
    p = np.full(size, np.nan, np.float32)
    base.distribution(data.draw(st.lists(common | st.integers(-2, 2 * size), max_size=40)), p)
    assert p.min() > 0
    assert p.sum() == pytest.approx(1, abs=0.02)


@pytest.mark.parametrize(
    ("text", "word"),
    [
        ("a cup of", "tea"),
        ("Let me know if you have any", "questions"),
        ("I'll be there in 15", "minutes"),
        ("However", ","),
        ("one two three", "four"),
        ("If you need anything, just let", "me"),
    ],
)
def test_everyday_phrases(base, after, text, word):
    assert word in best(base, after(text), 5)


def test_how_a_sentence_opened_decides_its_mark(base, after):
    stop, question = map(base.table.vocabulary.id, ".?")
    asked, told = after("Are you going to the party with them"), after("We are going to the party with them")
    assert asked[question] > asked[stop]
    assert told[stop] > told[question]


def test_the_likeliest_words_make_a_sentence(base, after):
    words = []
    while len(words) < 15 and not set(words) & set(STOPS):
        words += best(base, after(" ".join(words)), 1)
    assert len(words) > 2
    assert words[-1] in STOPS


def test_a_table_without_a_student_is_used_as_it_is(base, after, tmp_path):
    plain = Base(shutil.copy(ENGLISH, tmp_path / "copy.table"))
    start, thank, you, comma = map(base.table.vocabulary.id, [START, "thank", "you", ","])
    p = np.empty(len(base.table.vocabulary), np.float32)
    plain.distribution([start, thank, you, comma], p)
    assert np.array_equal(p, base.table.distribution([thank, you]))  # it knows nothing that follows a comma
    assert not np.allclose(p, after("thank you,"))


def built(path, order):
    vocabulary = Vocabulary.of([START, END, UNKNOWN, ",", ".", "a", "b"])
    stream = [vocabulary.id(term) for term in f"{START} a , b a b , a a b . {END}".split()]
    kneser_ney(vocabulary, count(np.array(stream), len(vocabulary), order)).save(path)
    return Base(path)


@pytest.mark.parametrize("order", [1, 2, 3, 5])
def test_built_tables_see_commas_and_start_afresh_after_a_stop(tmp_path, order):
    base = built(tmp_path / "own.table", order)
    find, p = base.table.vocabulary.id, np.empty(7, np.float32)
    for history, context in [("<s> a , b a b ,", "b a b ,"), ("<s> b a . a", "<s> a")]:
        base.distribution([find(term) for term in history.split()], p)
        assert np.array_equal(p, base.table.distribution([find(term) for term in context.split()]))


def test_another_tables_student_is_refused(tmp_path):
    shutil.copy(ENGLISH.with_suffix(SUFFIX), tmp_path / f"own{SUFFIX}")
    with pytest.raises(PackingError, match="another table"):
        built(tmp_path / "own.table", 2)
