import random
from itertools import islice

import pytest

from swiftish.text.tokens import terms


@pytest.mark.parametrize(
    ("messages", "keys", "expected"),
    [
        (["We saw The Empire Strikes Back twice."], "The Empi   ", "The Empire Strikes Back "),
        (["I lent him The Hitchhiker's Guide"], "The Hitchh  ", "The Hitchhiker's Guide "),
        (["Have you read Brave New World yet?"], "I like Brave   ", "I like Brave New World "),
        (["Come back soon", "go back home", "She sang Back In Black to us"], "play Back In  ", "play Back In Black "),
    ],
)
def test_spaces_finish_a_phrase_with_its_capitals(engine, typed, messages, keys, expected):
    engine.learn(*messages * 2)
    assert typed(keys).draft.text == expected


def test_the_typical_sentence_is_the_first_that_mashing_gives(engine, typed):
    engine.learn(*["Well, the kettle has gone again!", "Well, the kettle is on.", "Well, the kettle has gone."] * 2)
    typical = next(engine.typical())
    assert typical.startswith("Well, the kettle has gone")
    assert typed(" " * 20).draft.text.startswith(typical + " ")


@pytest.mark.parametrize("start", ["at 5", "Thank", "Oh my", "I think", "Good"])
def test_so_it_is_after_a_start(engine, typed, start):
    assert typed(start + "<ctrl+space>" + " " * 30).draft.text.startswith(next(engine.typical(start)) + " ")


def test_so_it_is_where_it_comes_near_a_secret(engine, typed):
    engine.learn(*["my pin is 4821 so do not tell", "my password is on the fridge door"] * 3)
    assert typed(" " * 30).draft.text.startswith(next(engine.typical()) + " ")


def test_mashing_ends_its_sentences_and_never_goes_in_circles(engine, typed):
    engine.learn(*["round and round and round and round we go"] * 5)
    mashed = terms(typed(" " * 400).draft.text)
    phrases = list(zip(mashed, mashed[1:], mashed[2:], mashed[3:], strict=False))
    assert len(mashed) == 400
    assert len(set(phrases)) == len(phrases)
    assert sum(map(mashed.count, ".?!")) >= 15


def test_the_typical_sentence_is_neither_ok_nor_boilerplate(engine):
    things = ["the bus", "my keys", "the post", "a call", "the rain", "her reply", "the plumber", "a table"]
    own = [f"still waiting for {thing} {when}" for thing in things for when in ["today", "again", "now", "here"]]
    engine.learn(*["Ok"] * 300, *["Sent automatically by my calendar"] * 1000, *own)
    typical = next(engine.typical())
    assert typical.lower().startswith("still waiting for ")
    assert typical.endswith(".")


def test_further_sentences_differ_and_a_seed_repeats_them(engine):
    assert len(set(islice(engine.typical("We"), 5))) == 5
    one, other = (list(islice(engine.typical(chance=random.Random(4)), 3)) for _ in range(2))
    assert one == other
