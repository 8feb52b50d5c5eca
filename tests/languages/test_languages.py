import sys
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from swiftish import SwiftishError, Table
from swiftish.ngram import catalogue
from swiftish.ngram.building.pruning import shorten
from swiftish.ngram.building.training import train
from swiftish.ngram.languages.phrases import with_phrases
from swiftish.suggest.continuations import continuations


def completed(engine, text):
    return [text.split()[-1] + rest for rest, _ in continuations(engine.speller, text, 3)]


@pytest.mark.parametrize(
    ("language", "text", "word"),
    [
        ("de", "das ist natü", "natürlich"),
        ("de", "in der Stra", "Straße"),
        ("fr", "je pense que c'", "c'est"),
        ("fr", "voici l'hom", "l'homme"),
        ("he", "אני גר ביש", "בישראל"),
        ("el", "είναι ένας άνθρωπ", "άνθρωπος"),
        ("hi", "यह नह", "नहीं"),
    ],
)
def test_completion_from_the_first_key(speak, language, text, word):
    assert word in completed(speak(language), text)


def test_german_is_written_as_germans_write_it(speak):
    table = speak("de").predictor.base.table
    find = table.vocabulary.id
    for word in "Zeit", "Haus", "Kinder", "Fußball", "SPD", "gehen", "bitte", "außerdem", "aussehen", "Wasser":
        assert table.vocabulary.form(find(word.lower())) == word
    for usual, variant in ("groß", "gross"), ("weiß", "weiss"), ("dass", "daß"), ("muss", "muß"):
        assert table.unigrams[find(usual)] > 10 * table.unigrams[find(variant)]
    assert [find(word) for word in ("außehen", "vieleicht", "fur")] == [None] * 3
    assert [find(word) in table.withheld for word in ("arschloch", "fuck", "dick")] == [True, True, False]
    assert table.unigrams.sum() == pytest.approx(1, abs=1e-4)


@pytest.mark.parametrize(
    ("language", "text", "word"),
    [
        ("de", "und zwar so schnell wie ", "möglich"),
        ("fr", "nous sommes en train ", "de"),
        ("es", "pero sin ", "embargo"),
    ],
)
def test_some_languages_come_with_phrases(speak, language, text, word):
    engine = speak(language)
    assert engine.suggest(text)[0] == word
    assert engine.predictor.predict(text).has_phrases


words = st.sampled_from("abc")


@given(st.dictionaries(st.lists(words | st.just("unlisted"), min_size=2, max_size=3).map(tuple), st.floats(0.01, 1)))
def test_any_phrases_leave_distributions_that_sum_to_one(shares):
    table = with_phrases(shorten(train(["a b c a"]), 1), shares)
    for context in product(range(len(table.vocabulary)), repeat=2):
        assert table.distribution(list(context)).sum() == pytest.approx(1, abs=1e-4)


def test_phrases_come_from_the_user(speak):
    engine = speak("he")
    assert not engine.predictor.predict("בוקר טוב ").has_phrases
    engine.learn("בוקר טוב לכולם", "שוב בוקר טוב לכולם")
    assert engine.suggest("בוקר טוב ")[0] == "לכולם"
    assert engine.predictor.predict("בוקר טוב ").has_phrases


def test_a_table_is_built_once_and_again_if_damaged():
    path = catalogue.find(None, ["vi"])
    built = path.stat().st_mtime_ns
    assert catalogue.find(None, ["VI-vn"]).stat().st_mtime_ns == built
    path.write_bytes(path.read_bytes()[:500])
    assert Table.load(catalogue.find(None, ["vi"])).metadata["languages"] == ["vi"]


@pytest.mark.parametrize("languages", [[], ["en"], ["en-GB", "EN"]])
def test_english_is_built_in(languages):
    assert catalogue.find(None, languages) == catalogue.ENGLISH


@pytest.mark.parametrize(
    ("language", "cause"),
    [("ja", "spaces between words"), ("zh-Hans", "Chinese"), ("xx", "choose from ar, "), ("../de", "not a language")],
)
def test_what_is_not_supported_is_said_plainly(language, cause):
    with pytest.raises(SwiftishError, match=cause):
        catalogue.find(None, [language])


def test_without_the_extra_it_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "wordfreq", None)
    monkeypatch.delitem(sys.modules, "swiftish.ngram.languages.lexicon", raising=False)
    monkeypatch.delattr("swiftish.ngram.languages.lexicon", raising=False)
    with pytest.raises(SwiftishError, match=r"\.\[languages\]"):
        catalogue.find(None, ["de"])


def typed(engine, text):
    keyboard = engine.keyboard()
    for key in text:
        keyboard.press("space" if key == " " else key)
    return keyboard.draft.text


@pytest.mark.parametrize(
    ("language", "keys", "text"),
    [
        ("de", "das ist vieleicht nciht fur dich ", "das ist vielleicht nicht für dich "),
        ("de", "i bin im Haus ", "i bin im Haus "),  # English would make these I and I'm
        ("de", "viele gruesse fuer euch ", "viele Grüße für euch "),
        ("de", "die neue Steuer trifft die Masse ", "die neue Steuer trifft die Masse "),
        ("en,de", "that is no problem and i dont mind teh cat ", "that is no problem and I don't mind the cat "),
        ("en,de", "das war echt awesome what a day und so weiter ", "das war echt awesome what a day und so weiter "),
        ("fr", "jai tres envie d'etre ici ", "j'ai très envie d'être ici "),
        ("he", "אני גר בישרלא ", "אני גר בישראל "),
        ("hi", "मैं ठीक हूँ ", "मैं ठीक हूँ "),
    ],
)
def test_space_corrects_typos_and_nothing_else(speak, language, keys, text):
    assert typed(speak(language), keys) == text
