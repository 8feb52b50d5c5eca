import pytest

from swiftish.demo import personas
from swiftish.demo.throwaway import throwaway_home
from swiftish.engine import Engine


@pytest.fixture
def persona():
    return personas.DEFAULT


@pytest.fixture
def demo_engine(persona):
    with throwaway_home(personas.messages(persona)) as home, Engine(home, saves=False) as engine:
        yield engine


@pytest.fixture
def scratch(tmp_path, monkeypatch):
    """Where the commands that a test starts put their temporary files."""
    folder = tmp_path / "scratch"
    folder.mkdir()
    monkeypatch.setenv("TMPDIR", str(folder))
    return folder
