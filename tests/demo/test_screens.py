"""On a tiny table and an empty profile, so that tuning the real models changes no picture."""

import pytest

from swiftish.engine import Engine
from swiftish.ngram.building.training import train
from swiftish.ngram.textbook.corpus import Corpus
from swiftish.ui.demo.persona import persona_app
from swiftish.ui.demo.textbook import textbook_app
from swiftish.ui.demo.tour import tour_app

SAM = "I am Sam. Sam I am. I do not like green eggs and ham."
sizes = pytest.mark.parametrize(
    ("size", "theme"), [((80, 24), "dark"), ((60, 15), "high-contrast"), ((40, 10), "light")], ids=["80", "60", "40"]
)


@pytest.fixture
def engine(home, tmp_path):
    train([SAM], order=2).save(path := tmp_path / "sam.table")
    with Engine(home, model=str(path), saves=False) as engine:
        yield engine


@sizes
def test_the_tour_opens(snap_compare, engine, size, theme):
    assert snap_compare(tour_app(engine, "film", has_clock=False, theme=theme), terminal_size=size)


def test_the_last_key_is_on_show(snap_compare, engine):
    assert snap_compare(persona_app(engine, "film", theme="dark"), press=["left", "left"], terminal_size=(40, 10))


@sizes
def test_the_textbook_backs_off(snap_compare, engine, size, theme):
    app = textbook_app(engine, Corpus.of(SAM), "sam.txt", theme=theme)
    assert snap_compare(app, press=["f4", "f4", "f6", *"green I "], terminal_size=size)
