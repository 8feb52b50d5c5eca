"""An index that was begun during an import is the one that the store alone gives."""

import numpy as np
import pytest

from swiftish.archives.message import Message
from swiftish.errors import SwiftishError
from swiftish.personal import forgetting, head_start, importing
from swiftish.personal.importing import Importer
from swiftish.personal.index import Index
from swiftish.personal.profile import Profile
from swiftish.personal.snapshot import Snapshot
from swiftish.personal.store import read_revision


@pytest.fixture
def profile(home, monkeypatch):
    monkeypatch.setattr(head_start, "_MUCH", 1000)
    monkeypatch.setattr(importing, "_BATCH", 2000)
    with Profile(home) as profile:
        yield profile


def saved(profile):
    with profile.store.reading() as db:
        return Index(profile.home, profile.base()).load(read_revision(db))


@pytest.mark.parametrize("step", [1, -1])
def test_it_counts_the_same_in_order_of_time(profile, filler, step):
    messages = [Message(f"{text}.\n\nThe End", 1e9 + step * 1e4 * n) for n, text in enumerate(filler)]
    importer = Importer(profile.store, profile.base)
    importer.add("/earlier", [Message("sent long before", 1), *messages[:10]])
    importer.add("/large", messages, is_last=True)
    profile.save(["and one more"])
    profile.reindex(importer.counting)
    assert importer.counting
    early, whole = saved(profile), Snapshot.count(profile.store, profile.base())
    assert (early.last, early.model.capital_lead) == (whole.last, whole.model.capital_lead)
    assert early.model.recent_messages == whole.model.recent_messages
    for part in "ids", "styles", "weights":
        found, expected = (
            np.concatenate([getattr(model.segments[0].stream, part)[:-1], getattr(model.newest, part)])
            for model in (early.model, whole.model)
        )
        np.testing.assert_array_equal(found, expected)


@pytest.mark.parametrize("when", ["before", "meanwhile", "after"])
def test_a_forgotten_word_does_not_reach_the_index(profile, filler, on_disk, when):
    def reach(point):
        if point == when:
            forgetting.forget(profile.store, "ottersong")

    def messages():
        yield from map(Message, ["an ottersong", *filler])
        reach("meanwhile")

    reach("before")
    importer = Importer(profile.store, profile.base)
    importer.add("/large", messages(), is_last=True)
    reach("after")
    profile.reindex(importer.counting)
    assert saved(profile).model.segments
    assert b"ottersong" not in on_disk()


def test_an_interrupted_write_leaves_nothing_to_index(profile, filler, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(importing, "_insert", interrupt)
    importer = Importer(profile.store, profile.base)
    with pytest.raises(KeyboardInterrupt):
        importer.add("/large", map(Message, filler), is_last=True)
    assert (importer.counting, profile.texts()) == (None, [])


def test_messages_are_stored_without_a_base_model(profile, filler):
    def missing():
        raise SwiftishError("no such model")

    importer = Importer(profile.store, missing)
    assert importer.add("/large", map(Message, filler), is_last=True).messages == len(profile.texts()) > 0
    assert importer.counting is None
