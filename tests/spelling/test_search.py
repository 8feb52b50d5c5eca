import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from rapidfuzz.distance import OSA

from swiftish.ngram.vocabulary import Vocabulary
from swiftish.personal.lexicon import Lexicon, Overlay
from swiftish.spelling import search
from swiftish.spelling.error_model import ErrorModel, chance

words = st.text("abcdя", min_size=2, max_size=6)
ENGLISH, GERMAN = ErrorModel(["en"]), ErrorModel(["de"])


@given(st.lists(words, min_size=1, max_size=40, unique=True), words)
def test_every_word_one_slip_away_is_found(known, typed):
    lexicon = Overlay(Lexicon(Vocabulary.of(known[::3]), known[1::3]), known[2::3])
    near = search.Search(lexicon.base).near(typed, lexicon, np.ones(len(lexicon), np.float32), 0)
    assert {one.key for one in near} >= {word for word in known if OSA.distance(word, typed) == 1}
    assert all(lexicon.term(one.id) == one.key for one in near)


@given(st.lists(words, min_size=1, max_size=40, unique=True), words, st.sampled_from([1e-3, 1e-5, 1e-8]))
def test_a_floor_drops_only_the_words_under_it(known, typed, floor):
    index, chances = search.Index(known), np.linspace(0.001, 0.2, len(known), dtype=np.float32)
    above = {one for one in index.near(typed, chances, 0) if one.promise > floor}
    one_slip = {one for one in above if OSA.distance(one.key, typed) == 1}
    assert one_slip <= set(index.near(typed, chances, floor)) <= above


def test_own_words_are_found_before_and_after_they_are_indexed(monkeypatch):
    monkeypatch.setattr(search, "UNINDEXED", 2)
    lexicon = Lexicon(Vocabulary.of(["zoo"]))
    finder = search.Search(lexicon.base)
    for word in ["quill", "marrow", "tundra", "velvet", "ginger"]:
        id = lexicon.add(word)
        assert [one.id for one in finder.near(word[:-1], lexicon, np.ones(len(lexicon), np.float32), 0)] == [id]


@given(words, words)
def test_the_slips_make_the_word_into_what_was_typed(word, typed):
    slips = ENGLISH.slips(word, typed)
    assert len(slips) <= OSA.distance(word, typed) and (chance(slips) == 1) == (word == typed)
    for slip in reversed(slips):
        assert word.startswith(slip.meant, slip.at)
        word = word[: slip.at] + slip.hit + word[slip.at + len(slip.meant) :]
    assert word == typed


def test_the_keyboard_and_the_sounds_are_the_languages():
    assert chance(GERMAN.slips("zeit", "teit")) > 3 * chance(ENGLISH.slips("zeit", "teit"))
    assert chance(ENGLISH.slips("graph", "graf")) > 10 * chance(GERMAN.slips("graph", "graf"))
