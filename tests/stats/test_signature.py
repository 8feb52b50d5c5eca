import pytest

from swiftish.demo import personas
from swiftish.personal import model
from swiftish.stats.signature import signature_phrases


def phrases(engine):
    return {
        phrase.text: phrase.uses for phrase in signature_phrases(engine.predictor.personal, engine.predictor.base.table)
    }


@pytest.mark.parametrize("newest", [model.NEWEST, 500], ids=["in order", "mostly counted"])
def test_a_title_is_found_whole_with_its_capitals_and_its_count(engine, monkeypatch, newest):
    monkeypatch.setattr(model, "NEWEST", newest)
    messages = personas.messages("film")
    engine.learn(*messages)
    found = phrases(engine)
    assert found["The Empire Strikes Back"] == sum("The Empire Strikes Back" in text for text in messages)
    assert sum("Strikes" in text for text in found) == 1


def test_what_everyone_says_is_no_signature(engine):
    engine.learn(*personas.messages("film"))
    assert " ".join(personas.messages("film")).count(" in the ") > 10
    assert "in the" not in phrases(engine)


def test_a_phrase_is_not_joined_across_messages_or_secrets(engine):
    engine.learn(*(f"{n} purple bob@example.com walrus" for n in range(20)))
    assert not phrases(engine)


def test_a_forgotten_phrase_is_gone(engine):
    engine.learn(*personas.messages("gran"))
    assert any("Gerald" in text for text in phrases(engine))
    engine.forget("Gerald")
    assert not any("Gerald" in text for text in phrases(engine))
