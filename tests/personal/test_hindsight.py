"""A secret that only the next message gives away."""

import sqlite3
from contextlib import closing

import pytest

from swiftish.engine import Engine
from swiftish.personal.tally import Tally
from swiftish.text.tokens import GAP


@pytest.mark.parametrize("secret", ["ottersong", "it is ottersong"])
def test_it_is_erased_and_no_longer_offered(home, on_disk, secret):
    with Engine(home) as engine:
        engine.send(secret, Tally(), ["ottersong"])
        engine.send("that's the password", Tally())
        assert "ottersong" not in engine.suggest("one two three otters")
    assert b"ottersong" not in on_disk()
    with Engine(home) as engine:
        assert engine.profile.texts() == [secret.replace("ottersong", GAP), "that's the password"]
        assert not engine.predictor.personal.bans


def test_it_is_erased_from_an_earlier_run_and_its_index(home, on_disk, filler):
    with Engine(home) as engine:
        engine.learn(*filler[:2000], "ottersong")
        engine.profile.reindex()
    assert any(b"ottersong" in path.read_bytes() for path in home.glob("index-*"))
    with Engine(home) as engine:
        engine.learn("that is my password")
    assert b"ottersong" not in on_disk()


def test_it_is_erased_from_the_inbox(home, on_disk):
    with Engine(home) as engine:
        engine.learn("hello there")
        with closing(sqlite3.connect(home / "profile.sqlite")) as other:
            other.execute("BEGIN IMMEDIATE")
            engine.learn("ottersong")
            engine.learn("that's the password")
            assert b"ottersong" in on_disk()
    assert b"ottersong" not in on_disk()


def test_other_messages_stay(home):
    messages = ["Quillamby", "is who I meant", "ask dear Skerrow", "what is the password?"]
    with Engine(home) as engine:
        for message in messages:
            engine.learn(message)
    with Engine(home) as engine:
        assert engine.profile.texts() == messages
