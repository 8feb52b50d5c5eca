"""Nothing that a key does waits for a lock, or counts the whole profile again."""

import json
import sqlite3
import time
from contextlib import closing, contextmanager

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from swiftish.archives.message import Message
from swiftish.engine import Engine
from swiftish.ngram.vocabulary import Vocabulary
from swiftish.personal import inbox, model, phrases
from swiftish.personal.snapshot import Snapshot
from swiftish.personal.tally import Tally


@contextmanager
def locked(home):
    with closing(sqlite3.connect(home / "profile.sqlite", isolation_level=None)) as db:
        db.execute("BEGIN EXCLUSIVE")
        yield


def stored(swiftish):
    return [json.loads(line)["text"] for line in swiftish("export").stdout.splitlines()[1:]]


def test_a_message_sent_while_the_store_is_locked_is_safe_and_learned_once(home, swiftish, on_disk):
    with Engine(home) as engine:
        engine.learn("first")
        engine.forget("Zorblat")
        with locked(home):
            engine.send("ask Quillamby or Zorblat", Tally(keys=7), ["quillamby", "zorblat"])
            assert "Quillamby" in engine.suggest("ask Quil")
            assert b"quillamby" in on_disk()
            assert b"zorblat" not in on_disk()
            engine.close()
    with Engine(home, private=True) as engine:
        assert engine.predictor.personal.recent_messages == ["first", "ask Quillamby or \ufffc"]
    assert stored(swiftish) == ["first", "ask Quillamby or \ufffc"]
    assert swiftish("words", "quil").stdout == swiftish("words", "--refused").stdout.title() == "Quillamby\t1\n"
    assert not inbox.waiting(home)


def test_a_running_program_delivers_it_once_the_lock_is_gone(engine, home, eventually):
    engine.learn("first")
    with locked(home):
        engine.learn("second")
        engine.learn("third")
    eventually(lambda: not inbox.waiting(home))
    engine.learn("fourth")
    assert engine.predictor.personal.recent_messages == ["first", "second", "third", "fourth"]


def test_a_crash_between_storing_and_deleting_stores_nothing_twice(home, swiftish):
    inbox.put(home, inbox.Batch.of(["hello"], Tally(keys=3), []))
    (file,) = inbox.waiting(home)
    content = file.read_bytes()
    assert stored(swiftish) == ["hello"]
    file.write_bytes(content)
    with Engine(home) as engine:
        assert engine.predictor.personal.recent_messages == ["hello"]
    assert stored(swiftish) == ["hello"]
    assert [day.keys for day in engine.profile.days().values()] == [3]


@pytest.mark.parametrize("arguments", [["Quillamby"], ["--all", "--yes"], ["--source", "keyboard"]])
def test_forgetting_reaches_the_inbox_and_the_refusals(home, swiftish, on_disk, arguments):
    inbox.put(home, inbox.Batch.of(["ask Quillamby"], Tally(), ["quillamby"]))
    assert swiftish("forget", *arguments).returncode == 0
    assert b"quillamby" not in on_disk()


def test_a_ban_holds_at_once_while_the_erasing_waits(imported, home, filler, on_disk):
    imported("/notes", "ask Quillamby", "ask Quillamby", *filler, "ask Vanterpool", "ask Quillamby")
    with Engine(home) as engine:
        with locked(home):
            erasing = engine.forget_soon("Quillamby")
            assert "Quillamby" not in engine.suggest("ask Quil")
            engine.learn("Quillamby again")
            assert not erasing.done()
        while not erasing.done():
            assert "Quillamby" not in engine.suggest("ask Quil")
            assert engine.predictor.personal.segments  # and never a stopgap
        assert erasing.result() == 3
        engine.refresh()
        assert engine.predictor.personal.lexicon.id("quillamby") is None
    assert b"quillamby" not in on_disk()


def test_a_little_more_text_leaves_the_counted_segments_alone(imported, home, filler, monkeypatch):
    imported("/notes", *filler)
    segments = set(home.glob("index-*-*"))
    monkeypatch.setattr(Snapshot, "count", None)
    imported("/old", Message("ask Zorblat", 1e9), Message("ask Zorblat", 1e9 + 1))
    imported("/copy", Message("ask Zorblat", 1e9))
    assert set(home.glob("index-*-*")) == segments
    with Engine(home) as engine:
        engine.learn(*["ask Quillamby about the boat, the bridge and every other little thing there is"] * 1500)
    with Engine(home) as engine:
        user = engine.predictor.personal
        assert [user.uses(user.lexicon.id(name)) for name in ("zorblat", "quillamby")] == [2, 1500]


def test_an_index_ages_without_being_counted_again(imported, home, filler, monkeypatch):
    def weights():
        with Engine(home) as engine:
            user = engine.predictor.personal
            return np.array([user.weights.sum(), user.segments[0].followers([user.lexicon.id("boat")]).weights.sum()])

    imported("/notes", *filler)
    fresh, year = weights(), time.gmtime().tm_year
    monkeypatch.setattr(Snapshot, "count", None)
    monkeypatch.setattr(phrases, "this_year", lambda: year + 2)
    np.testing.assert_allclose(weights(), fresh * phrases.YEARLY_FADING**2, rtol=1e-4)


WORDS = ["ant", "bee", "cow"]


@given(st.lists(st.lists(st.lists(st.sampled_from(WORDS), min_size=1).map(" ".join), min_size=1), min_size=1))
def test_counts_are_the_same_however_the_text_is_cut_into_segments(monkeypatch, batches):
    def counts(user):
        found = {}
        for history in [[user.lexicon.id(one), user.lexicon.id(two)] for one in WORDS for two in WORDS]:
            places = phrases.places_after(history[-1], user.newest.ids)
            for order, (ids, weights, _) in enumerate(
                phrases.counts_by_order(history, user.segments, user.newest, places)
            ):
                found[*history, order] = np.bincount(ids.astype(int), weights, len(user.lexicon)).round(2).tolist()
        return found, user.used.tolist(), user.votes.tolist()

    monkeypatch.setattr(model, "FULL_REPEATS", 1000)
    monkeypatch.setattr(model, "NEWEST", 10**6)
    at_once, in_parts = (model.UserModel(Vocabulary.of(WORDS)) for _ in range(2))
    at_once.learn([text for batch in batches for text in batch])
    monkeypatch.setattr(model, "NEWEST", 3)
    for batch in batches:
        in_parts.learn(batch)
    assert counts(in_parts) == counts(at_once)
    in_parts.merge()
    assert counts(in_parts) == counts(at_once)
