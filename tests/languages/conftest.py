import pytest

from swiftish import Engine


@pytest.fixture(scope="session")
def models(tmp_path_factory):
    return tmp_path_factory.mktemp("models")


@pytest.fixture
def speak(monkeypatch, models):
    """Opens an engine for some languages. Their tables are cut short, and built once for all the tests."""
    monkeypatch.setenv("SWIFTISH_MODELS", str(models))
    monkeypatch.setattr("swiftish.ngram.languages.lexicon._MOST_WORDS", 40_000)
    engines = []

    def speak(*languages):
        engines.append(Engine(languages=languages, saves=False))
        return engines[-1]

    yield speak
    for engine in engines:
        engine.close()
