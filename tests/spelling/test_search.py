import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from rapidfuzz.distance import OSA

from swiftish.ngram.vocabulary import Vocabulary
from swiftish.personal.lexicon import Lexicon
from swiftish.spelling.error_model import ErrorModel
from swiftish.spelling.search import Search

words = st.text("abcdя", min_size=2, max_size=6)


@given(st.sets(words, min_size=1, max_size=40), words)
def test_every_word_one_slip_away_is_found(known, typed):
    lexicon = Lexicon(Vocabulary.of(known))
    near = Search(lexicon.base).near(typed, lexicon, np.ones(len(lexicon), np.float32), 0, finished=True)
    assert {one.key for one in near} >= {word for word in known if OSA.distance(word, typed) == 1}


@given(words, words)
def test_one_slip_explains_what_is_one_edit_away(word, typed):
    chance = ErrorModel(["ru"]).chance(word, typed, 1)
    assert (chance == 1) == (word == typed)
    assert 0 < chance <= 1 if OSA.distance(word, typed) <= 1 else chance < 1e-3


def test_the_keyboard_and_the_sounds_are_the_languages():
    english, german = ErrorModel(["en"]).chance, ErrorModel(["de"]).chance
    assert german("zeit", "teit", 1) > english("zeit", "teit", 1)
    assert english("phone", "fone", 1) > german("phone", "fone", 1) == 0
