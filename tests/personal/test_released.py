"""What version 0.1.0 wrote. It imported `released/archives`, was sent two messages, and forgot "Zorblat"."""

import json
import resource
import shutil
import signal
from pathlib import Path

import pytest

from swiftish.archives.message import Message
from swiftish.engine import Engine
from swiftish.ngram.table import Table
from swiftish.personal.tally import Tally

RELEASED = Path(__file__).with_name("released")
SECRETS = ["persimmon", "gooseberry", "klaproos", "damsonberry"]  # that its rules let through


@pytest.fixture
def old(home):
    shutil.copytree(RELEASED / "profile", home)
    return home / "profile.sqlite"


def parsed(export):
    header, *rows = map(json.loads, export.splitlines())
    kept = {key: header[key] for key in ("version", "messages", "sources", "bans", "days")}
    return kept, [{key: row[key] for key in ("text", "time", "source", "id")} for row in rows]


def whole():
    return parsed((RELEASED / "export.jsonl").read_text("utf-8"))


def test_its_profile_opens_whole_and_reading_changes_nothing(old, home, swiftish):
    before = {path: path.read_bytes() for path in home.iterdir()}
    assert parsed(swiftish("export").stdout) == whole()
    with Engine(home, private=True) as engine:
        assert "Quillamby" in engine.suggest("Ask Quil")
        assert (engine.settings.space, engine.history.keys) == ("plain", 62)
        assert engine.predictor.personal.bans.censor("Zorblat") != "Zorblat"
        engine.send("hello", Tally(keys=5), ["hello"])
    assert {path: path.read_bytes() for path in home.iterdir()} == before


def test_the_first_write_upgrades_it_and_loses_nothing(old, home, swiftish):
    with Engine(home) as engine:
        engine.send("so it is", Tally(completions=2), ["so"])
    header, rows = parsed(swiftish("export").stdout)
    assert rows[:-1] == whole()[1]
    assert header["days"].items() >= whole()[0]["days"].items()
    assert swiftish("words", "--refused").stdout == "so\t1\n"


def test_an_upgrade_that_finds_no_room_leaves_the_file_as_it_was(old, swiftish):
    def fill_disk():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (len(before),) * 2)

    before = old.read_bytes()
    assert "disk is full" in swiftish("pipe", "--save", stdin="train\thello\n", preexec_fn=fill_disk).stderr
    assert parsed(swiftish("export").stdout) == whole()
    assert old.read_bytes() == before


@pytest.mark.parametrize("is_upgraded", [False, True])
def test_the_secrets_that_it_stored_are_neither_offered_nor_recalled(old, home, swiftish, is_upgraded):
    with Engine(home) as engine:
        if is_upgraded:
            engine.learn("hello")
        user = engine.predictor.personal
        known = " ".join([*user.recent_messages, *map(user.form, user.used.tolist()), *engine.profile.texts()])
    assert "Skerrow" in known
    assert not [secret for secret in [*SECRETS, "950"] if secret in known]


def test_its_export_restores_every_message_but_no_secret(swiftish, on_disk):
    assert swiftish("learn", RELEASED / "export.jsonl").returncode == 0
    (header, rows), (old_header, old_rows) = parsed(swiftish("export").stdout), whole()
    assert header == old_header
    assert [row["id"] for row in rows] == [row["id"] for row in old_rows]
    assert not [secret for secret in SECRETS if secret.encode() in on_disk()]


@pytest.mark.parametrize("start", ["profile", "export"])
def test_importing_the_same_archives_again_adds_nothing(home, swiftish, start):
    if start == "profile":
        shutil.copytree(RELEASED / "profile", home)
    else:
        swiftish("learn", RELEASED / "export.jsonl")
    words = swiftish("words").stdout
    for _ in range(2):
        assert "Learned 0 messages" in swiftish("learn", *(RELEASED / "archives").iterdir(), "--me", "Ida").stdout
    assert swiftish("words").stdout == words


def test_a_message_from_which_readers_now_cut_more_is_known_by_its_time(old, imported):
    assert imported("/texts", Message("The kiln is", 1679389200), Message("The kiln is", 1679389201))[:3] == (1, 3, 1)


def test_its_table_opens_whole():
    table = Table.load(RELEASED / "notes.table")
    assert [len(words) for words in table.trie.words] == [40, 55, 50]
    ask, name, about = map(table.vocabulary.id, ["ask", "quillamby", "about"])
    assert table.vocabulary.form(name) == "Quillamby"
    assert 10 ** table.log_probability([ask, name], about) > 0.5
