from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from swiftish import Engine
from swiftish.personal import following, forgetting, profile
from swiftish.personal.bans import Ban, Bans
from swiftish.personal.drafts import Drafts, Kept
from swiftish.text.tokens import GAP
from swiftish.ui.parts.recall import Recall, Sent


def test_a_forgotten_word_leaves_every_file_and_a_running_app(engine, imported, swiftish, on_disk):
    messages = [f"ask Quillamby {'about it ' * n}or QUILLAMBY's dog" for n in range(300)]
    imported("/Chat with Quillamby.txt", *messages)
    assert "Quillamby" in engine.suggest("ask Quil")

    assert "300 messages" in swiftish("forget", "quillamby").stdout
    assert b"quillamby" not in on_disk()
    assert "Quillamby" not in engine.suggest("ask Quil")

    imported("/again", *messages, "more of Quillamby")
    engine.learn("Quillamby once more")
    engine.close()
    assert b"quillamby" not in on_disk()
    assert "Quillamby" not in engine.suggest("Quillamby and Quil")


def test_a_ban_holds_for_ordinary_english_until_it_is_lifted(engine, swiftish):
    swiftish("forget", "cup of coffee")
    assert "coffee" not in engine.suggest("a cup of ")
    assert "coffee" in engine.suggest("some more coff")
    swiftish("forget", "--lift", "Cup of Coffee")
    assert "coffee" in engine.suggest("a cup of ")
    assert "has not been forgotten" in swiftish("forget", "--lift", "tea").stderr


def test_forgetting_a_source_keeps_what_another_shares(imported, swiftish, on_disk):
    imported("/mail/one", "shared marmalade", "only quince")
    imported("/notes", "shared marmalade")
    assert swiftish("words", "--sources").stdout == "/mail/one\t2\n/notes\t1\n"
    assert swiftish("forget", "--source", "/mail").returncode == 0
    assert swiftish("words").stdout == "marmalade\t1\nshared\t1\n"
    assert b"quince" not in on_disk()
    assert swiftish("forget", "--source", "/mail").returncode == 1


def test_forgetting_reaches_a_draft_that_was_left_behind(home, swiftish, on_disk):
    left = Drafts(home)
    left.keep(Kept("ask Quillamby for quince", bytes(24)))
    left.close()
    swiftish("forget", "Quillamby")
    assert f"ask {GAP * 9} for quince".encode() in on_disk()
    swiftish("forget", "--all", "--yes")
    assert b"quince" not in on_disk()


def test_forgetting_everything_asks_first(imported, swiftish, on_disk):
    imported("/notes", "quince jelly and quince jam")
    assert swiftish("forget", "--all").returncode == 1
    assert swiftish("words", "QUIN").stdout == "quince\t2\n"
    assert swiftish("forget", "--all", stdin="y\n").returncode == 0
    assert b"quince" not in on_disk()


@pytest.mark.parametrize("how", ["source", "all", "lifted"])
def test_erasing_reaches_an_app_that_nobody_builds_an_index_for(engine, imported, home, monkeypatch, eventually, how):
    monkeypatch.setattr(following, "QUICK", 500)
    monkeypatch.setattr(following, "SETTLING", 0.05)
    imported("/old", "ask Zorblat", "ask Zorblat", *(f"filler {'word ' * n}" for n in range(30)))
    imported("/new", "ask Quillamby", "ask Quillamby")
    eventually(lambda: "Quillamby" in engine.suggest("ask Quil"))
    with profile.Profile(home) as other:
        if how == "source":
            forgetting.forget_source(other.store, "/new")
        elif how == "all":
            forgetting.forget_all(other.store)
        else:
            forgetting.forget(other.store, "Quillamby")
            forgetting.lift(other.store, "Quillamby")
        assert "Quillamby" not in engine.suggest("ask Quil")
        engine.learn("ask Vanterpool", "ask Vanterpool")
        assert "Vanterpool" in engine.suggest("ask Vant")
    eventually(lambda: ("Zorblat" in engine.suggest("ask Zorb")) == (how != "all"))


def test_a_ban_reaches_past_apostrophes_but_spares_contractions(engine):
    def censored(phrase, text):
        return Bans([Ban.of(phrase)]).censor(text).replace(GAP, "_")

    assert censored("zorblat", "Zorblat'd, Zorblat’ll or d'Zorblat's") == "_, _ or _"
    assert censored("anne roe", "d'Anne Roe'll go, Anne'll stay") == "_ go, Anne'll stay"
    for word in "don", "s", "t", "ll", "I":
        assert censored(word, "don't, I'll take Sam's") == "don't, I'll take Sam's"
    engine.forget("would")
    assert "would've" not in engine.suggest("I would'v")


def test_an_export_brings_its_bans_even_with_since(imported, swiftish, home, on_disk, tmp_path):
    swiftish("forget", "Quillamby")
    swiftish("export", tmp_path / "all.jsonl")
    swiftish("forget", "--lift", "Quillamby")
    imported("/notes", "ask Quillamby")
    (home / "index-of-another-model").write_text("quillamby")
    assert swiftish("learn", tmp_path / "all.jsonl", "--since", "2024").returncode == 0
    assert b"quillamby" not in on_disk()
    assert "is an export" in swiftish("forget", "--source", tmp_path / "all.jsonl").stderr


def test_forgetting_what_was_piped_in(swiftish, on_disk):
    swiftish("learn", "-", stdin="quince jelly")
    assert swiftish("forget", "--source", "-").returncode == 0
    assert b"quince" not in on_disk()


def test_a_running_app_neither_keeps_nor_recalls_a_forgotten_word(engine, home, on_disk):
    text, drafts = "ask Quillamby now", Drafts(home)
    engine.forget("Quillamby")
    drafts.keep(Kept(text, bytes(len(text))))
    drafts.close()
    assert f"ask {GAP * 9} now".encode() in on_disk()
    recall = Recall([Sent(text, bytes(len(text)))], [text], engine.predictor.personal.bans)
    assert recall.step(back=True) == Sent("ask … now", bytes(9))


WORDS = st.lists(st.sampled_from(["ant", "bee", "cow"]), min_size=1, max_size=9)


@given(WORDS, st.lists(WORDS.map(lambda words: " ".join(words[:3])), max_size=3))
def test_censoring_removes_each_phrase_and_only_those(words, phrases):
    text = " ".join(words)
    censored = Bans(map(Ban.of, phrases)).censor(text)
    assert not any(phrase in censored for phrase in phrases)
    assert (censored == text) == (not any(phrase in text for phrase in phrases))
    assert all(piece.strip() in text for piece in censored.split(GAP))


@pytest.mark.parametrize("following", ["the app", "an import"])
def test_the_next_program_that_may_write_finishes_a_killed_forget(home, imported, filler, on_disk, following):
    imported("/notes", *filler, "ask Quillamby")
    left = Drafts(home)
    left.keep(Kept("ask Quillamby for quince", bytes(24)))
    left.close()
    with pytest.MonkeyPatch.context() as patch, profile.Profile(home) as killed:
        patch.setattr(forgetting, "sweep", lambda *_: None)
        forgetting.forget(killed.store, "Quillamby")
    Engine(home, private=True).close()
    assert all(
        b"quillamby" in b"".join(map(Path.read_bytes, home.glob(kind))).lower() for kind in ("index-*", "*/*.draft")
    )

    if following == "the app":
        Engine(home).close()
    else:
        imported("/more", "nothing else")
    assert b"quillamby" not in on_disk()
    assert not list(home.glob("unswept-*"))


def test_many_texts_are_censored_as_each_one_is():
    bans = Bans([Ban.of("otter"), Ban.of("red boat")])
    texts = ["an Otter's\xa0den", "", "a red, red boat", "a boat", "nothing\nhere", "(otter)"] * 400
    assert bans.censor_all(texts) == list(map(bans.censor, texts)) != texts
