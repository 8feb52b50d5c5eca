from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from swiftish.demo import personas
from swiftish.demo.retelling import retell, walk
from swiftish.ngram.textbook.corpus import Corpus

TYPICAL = {
    "film": "I love you but the director's cut is better.",
    "gran": "Don't worry dear, but Gerald has eaten the envelope.",
    "manager": "Let's schedule a meeting to discuss why nothing gets done.",
}


@pytest.mark.parametrize("persona", TYPICAL)
def test_a_persona_has_hundreds_of_different_messages_labelled_as_fiction(persona):
    assert len(set(personas.messages(persona))) >= 250
    assert "Fiction, written for Swiftish by a language model" in (personas.FOLDER / f"{persona}.txt").read_text(
        "utf-8"
    )


@pytest.mark.parametrize("persona", TYPICAL)
def test_the_typical_sentence_is_one_that_the_persona_never_wrote(demo_engine, persona):
    assert next(demo_engine.typical()) == TYPICAL[persona]
    assert TYPICAL[persona] not in " ".join(personas.messages(persona))


@pytest.mark.parametrize(
    ("persona", "start"),
    [
        ("film", "The Empire Strikes Back "),
        ("gran", "Your grandfather "),
        ("manager", "Let's schedule a meeting "),
        ("alice", "Alice was beginning to "),
    ],
)
def test_the_opening_and_three_spaces(demo_engine, persona, start):
    keyboard = demo_engine.keyboard()
    for key in personas.opening(persona) + "   ":
        keyboard.press(key)
    assert keyboard.draft.text.startswith(start)


@given(st.lists(st.sampled_from(["a", "b", "c", ","]), min_size=4), st.integers(2, 4))
def test_a_walk_has_the_counts_that_it_was_made_from(tokens, order):
    def ngrams(text):
        return Counter(zip(*(text[start:] for start in range(order)), strict=False))

    assert ngrams(walk(Corpus.of(" ".join(tokens), order))) == ngrams(tokens)


def test_a_retelling_reads_like_messages():
    corpus = Corpus.of("“I'm late!” said the Rabbit. She didn't care--not at all.")
    assert retell(corpus) == ["I'm late, said the Rabbit.", "She didn't care not at all."]
