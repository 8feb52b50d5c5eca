import json
import time

import numpy as np
import pytest

from swiftish.archives.message import Message
from swiftish.engine import Engine
from swiftish.personal import identities
from swiftish.personal.importing import Importer
from swiftish.personal.profile import Profile
from swiftish.personal.tally import Tally

YEAR = 365 * 86400


def test_a_newer_export_adds_only_what_is_new_and_a_real_repeat_counts_twice(imported):
    old = [Message("hello there", 10), Message("hello there", 10), Message("a mail", 20, "mail:1")]
    assert imported("/old", *old) == (3, 6, 0, 0)
    assert imported("/old", *old) == (0, 0, 3, 0)
    assert imported("/new", *old[:2], Message("a mail, rewrapped", 21, "mail:1"), Message("hello there", 30)) == (
        1,
        2,
        3,
        0,
    )


def test_a_source_that_fails_leaves_nothing(home, imported):
    def broken():
        yield Message("first half")
        raise KeyboardInterrupt

    with Profile(home) as profile, pytest.raises(KeyboardInterrupt):
        Importer(profile.store).add("/broken", broken())
    assert imported("/whole", "first half").messages == 1


def test_recent_messages_weigh_more(engine, imported):
    now = time.time()
    filler = [Message(f"filler {'word ' * 50} {n}", now - 1000 + n) for n in range(700)]
    recent = [Message(f"meet at the harbour {n}", now - 2000) for n in range(4)]
    old = [Message(f"meet at the station {n}", now - 9 * YEAR) for n in range(6)]
    imported("/chat", *recent, *old, *filler)
    assert engine.suggest("meet at the ")[:2] == ["harbour", "station"]


def test_secrets_never_reach_the_disk(engine, imported, on_disk):
    text = "password: ottersong, key ghp_a1B2c3D4e5F6g7H8, card 4111 1111 1111 1111, jo@mail.example at 9 Quince Road"
    engine.learn(text)
    imported("/WhatsApp Chat with +44 7700 900123.txt", text + " again")
    engine.close()
    assert b"password" in on_disk()
    for secret in b"ottersong", b"a1b2c3", b"4111 1111", b"mail.example", b"quince", b"900123":
        assert secret not in on_disk()


def test_files_are_private(engine, imported, home):
    imported("/chat", "hello")
    engine.configure(space="plain")
    assert {path.stat().st_mode & 0o077 for path in [home, *home.iterdir()]} == {0}


def test_an_export_restores_the_same_predictions(engine, imported, swiftish, home, tmp_path, monkeypatch):
    imported("/chat", *(Message(f"Ask McQuill about {'the tea ' * (n % 40)}{n}", n * 1e6) for n in range(1200)))
    engine.learn("ask Zoë about\nthe cake\u2028now", "ask Zorblax")
    engine.forget("Zorblax")
    engine.learn("ask Zoë about the tea")
    swiftish("export", tmp_path / "all.jsonl")
    assert json.loads((tmp_path / "all.jsonl").read_text().split("\n")[0])["messages"] == 1203

    monkeypatch.setenv("SWIFTISH_HOME", str(tmp_path / "other"))
    for _ in range(2):
        assert swiftish("learn", tmp_path / "all.jsonl").returncode == 0
    assert swiftish("export").stdout == (tmp_path / "all.jsonl").read_text()
    with Engine(home) as original, Engine() as restored:
        for text in "", "ask ", "Ask McQuill about the ":
            one, other = (each.predictor.predict(text).probabilities for each in (original, restored))
            np.testing.assert_allclose(one, other, rtol=1e-4)


def test_an_export_cut_short_is_refused_whole(engine, swiftish, tmp_path, monkeypatch):
    engine.learn("one", "two", "three")
    (tmp_path / "cut.jsonl").write_text("".join(swiftish("export").stdout.splitlines(keepends=True)[:-1]))
    monkeypatch.setenv("SWIFTISH_HOME", str(tmp_path / "other"))
    result = swiftish("learn", tmp_path / "cut.jsonl")
    assert result.returncode == 1
    assert "cut short" in result.stderr
    assert swiftish("words").stdout == ""


@pytest.mark.parametrize("saves", [True, False])
def test_a_cue_is_carried_to_the_next_message(home, on_disk, saves):
    with Engine(home, saves=saves) as engine:
        engine.learn("the password is")
        engine.learn("ottersong, as it always was")
        engine.learn("ask Quillamby")
        assert engine.predictor.personal.recent_messages[1:] == ["\ufffc, as it always was", "ask Quillamby"]
    assert b"ottersong" not in on_disk()


def test_a_cue_is_carried_to_the_next_run(swiftish, on_disk):
    for message in "here is the wifi password", "ottersong":
        swiftish("pipe", "--save", stdin=f"train\t{message}\n")
    assert b"password" in on_disk()
    assert b"ottersong" not in on_disk()


def test_an_archive_s_answers_are_masked_and_those_that_are_all_secret_are_counted(imported, on_disk):
    asked = Message("it is ottersong I think", answers="Wie ist das Passwort?")
    assert imported("/chat", asked, Message("Seed phrase"), Message("cargo"), Message("lava")).masked == 2
    assert not [secret for secret in (b"ottersong", b"cargo", b"lava") if secret in on_disk()]


def test_refusals_and_take_backs_outlive_a_restart_and_an_export(engine, swiftish, tmp_path, monkeypatch):
    engine.send("", Tally(), ["semver"])
    engine.send("use semver", Tally(keys=9, completions=3, taken_back=1), ["semver"])
    engine.send("", Tally(), ["musl"])
    engine.send("my password is ottersong", Tally(), ["ottersong"])
    assert engine.times_refused("semver") == 2
    assert "musl\t1" in swiftish("words").stdout
    swiftish("export", tmp_path / "all.jsonl")
    monkeypatch.setenv("SWIFTISH_HOME", str(tmp_path / "other"))
    for _ in range(2):
        swiftish("learn", tmp_path / "all.jsonl")
    with Engine() as restored:
        assert restored.predictor.personal.refusals == {"semver": 2, "musl": 1}
        assert restored.history == Tally(keys=9, completions=3, taken_back=1)
        swiftish("forget", "semver")
        restored.refresh()
        assert restored.times_refused("semver") == 0


def test_a_large_archive_is_masked_in_batches_as_a_small_one_is(monkeypatch):
    texts = ["what a long message " * 6, "the password is", "ottersong", "hello", "hello", "ring 555 0100"] * 5
    at_once = list(identities.identified(map(Message, texts)))
    monkeypatch.setattr(identities, "BATCH", 2)
    assert list(identities.identified(map(Message, texts))) == at_once
    assert [text for _, _, text in at_once[1:3]] == ["the password is", ""]


def test_a_cue_reaches_across_the_batches_of_a_large_archive(monkeypatch):
    asking = "and " * 30 + "the password is"
    messages = [Message(text) for name in "ABCDE" for text in ("ottersong", f"ask {name} about it now", asking)]
    whole = list(identities.identified(messages))
    monkeypatch.setattr(identities, "BATCH", 2)
    assert list(identities.identified(messages)) == whole
    assert [text for _, _, text in whole].count("ottersong") == 1
