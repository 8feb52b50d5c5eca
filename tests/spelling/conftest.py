from collections import namedtuple

import pytest

from swiftish.engine import Engine

Chosen = namedtuple("Chosen", "words replace")


@pytest.fixture
def engine():
    with Engine(saves=False) as engine:
        yield engine


@pytest.fixture
def choose(engine):
    """The choices for the last word of a text."""

    def choose(text, **options):
        before, space, typed = text.rpartition(" ")
        candidates, replace = engine.speller.choose(typed, engine.predictor.predict(before + space), **options)
        return Chosen([candidate.word for candidate in candidates], replace)

    return choose


@pytest.fixture
def space(choose):
    """What the last word of a text becomes."""

    def space(text, **options):
        words, replace = choose(text, **options)
        return words[0] if replace else text.rpartition(" ")[2]

    return space
