from hypothesis import given
from hypothesis import strategies as st

from swiftish.personal.bans import Ban, Bans
from swiftish.personal.drafts import Drafts, Kept
from swiftish.text.tokens import GAP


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


WORDS = st.lists(st.sampled_from(["ant", "bee", "cow"]), min_size=1, max_size=9)


@given(WORDS, st.lists(WORDS.map(lambda words: " ".join(words[:3])), max_size=3))
def test_censoring_removes_each_phrase_and_only_those(words, phrases):
    text = " ".join(words)
    censored = Bans(map(Ban.of, phrases)).censor(text)
    assert not any(phrase in censored for phrase in phrases)
    assert (censored == text) == (not any(phrase in text for phrase in phrases))
    assert all(piece.strip() in text for piece in censored.split(GAP))
