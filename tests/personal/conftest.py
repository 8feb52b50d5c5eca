import time
from itertools import product

import pytest

from swiftish.archives.message import Message
from swiftish.personal.importing import Importer
from swiftish.personal.profile import Profile


@pytest.fixture
def imported(home):
    """Imports messages, or plain texts, as a source."""

    def learn(name, *messages):
        with Profile(home) as profile:
            learned = Importer(profile.store).add(name, [Message(m) if isinstance(m, str) else m for m in messages])
            profile.reindex()
        return learned

    return learn


@pytest.fixture
def on_disk(home):
    """Every byte of the profile, in lower case."""
    return lambda: b"".join(path.read_bytes() for path in home.rglob("*") if path.is_file()).lower()


@pytest.fixture(scope="session")
def filler():
    """Enough messages for an index with a segment, and for a store that is checked in a thread."""
    words = ["red", "boat", "runs", "under", "every", "little", "bridge", "today"]
    return [" ".join(choice * 3) for choice in product(words, repeat=4)] * 2


@pytest.fixture
def eventually():
    """Waits for what a thread is to bring about."""

    def wait(condition):
        deadline = time.monotonic() + 30
        while not condition():
            assert time.monotonic() < deadline
            time.sleep(0.02)

    return wait
