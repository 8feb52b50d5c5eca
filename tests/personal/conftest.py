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
