"""With real processes."""

import json
import resource
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from swiftish.engine import Engine

SENDER = """
import sys
from swiftish.engine import Engine
keyboard = Engine().keyboard()
for number in range(int(sys.argv[2])):
    keyboard.load(f"{sys.argv[1]} says {number}")
    keyboard.bar
    print(keyboard.send(), flush=True)
"""


def sender(name, count):
    return subprocess.Popen([sys.executable, "-c", SENDER, name, str(count)], stdout=subprocess.PIPE, text=True)


def stored(swiftish):
    return [json.loads(line)["text"] for line in swiftish("export").stdout.splitlines()[1:]]


def test_a_sent_message_survives_kill_9(swiftish):
    sent = []
    for name, after in ("ann", 1), ("bob", 7), ("cat", 30):
        with sender(name, 9999) as process:
            sent += [process.stdout.readline().strip() for _ in range(after)]
            process.kill()
            sent += process.stdout.read().splitlines()
    assert set(sent) <= set(stored(swiftish))


def test_two_keyboards_and_an_import_at_once(swiftish, tmp_path):
    (tmp_path / "notes.txt").write_text("".join(f"This is note {n % 999} of {n // 999}.\n" for n in range(5000)))
    with sender("ann", 60) as ann, sender("bob", 60) as bob:
        assert swiftish("learn", tmp_path / "notes.txt").returncode == 0
        sent = ann.communicate()[0].splitlines() + bob.communicate()[0].splitlines()
    everything = stored(swiftish)
    assert len(everything) == 5120
    assert set(sent) <= set(everything)


def test_a_full_disk_is_reported_and_loses_nothing(engine, swiftish):
    def fill_disk():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (engine.profile.path.stat().st_size,) * 2)

    engine.learn("kept")
    result = swiftish("pipe", "--save", stdin=f"train\t{'lost ' * 9000}\n", preexec_fn=fill_disk)
    assert result.returncode == 1
    assert "disk is full" in result.stderr
    assert stored(swiftish) == ["kept"]


@pytest.mark.parametrize("damage", [lambda data: b"", lambda data: data[:-9], lambda data: data[:-300] + bytes(300)])
@pytest.mark.parametrize("file", [0, 1], ids=["head", "segment"])
def test_a_damaged_index_is_rebuilt(imported, home, filler, damage, file):
    imported("/notes", "ask Quillamby", "ask Quillamby", *filler)
    damaged = sorted(home.glob("index-*"))[file]
    whole = damaged.read_bytes()
    damaged.write_bytes(damage(whole))
    with Engine(home) as engine:
        assert "Quillamby" in engine.suggest("ask Quil")
    assert sorted(home.glob("index-*"))[file].read_bytes().endswith(whole[-400:])


@pytest.mark.parametrize("place", [0, 20_000])
def test_a_damaged_store_is_never_overwritten(imported, swiftish, home, place):
    imported("/notes", *(f"note {n} {'and so on ' * 20}" for n in range(500)))
    data = bytearray((home / "profile.sqlite").read_bytes())
    data[place : place + 30_000] = b"\xaa" * 30_000
    (home / "profile.sqlite").write_bytes(data)
    result = swiftish("pipe", "--save", stdin="train\thello\n")
    assert result.returncode == 1
    assert "is damaged" in result.stderr
    assert "move it away" in result.stderr
    assert (home / "profile.sqlite").read_bytes() == data


def test_a_newer_store_is_never_overwritten(imported, swiftish, home):
    imported("/notes", "hello")
    with closing(sqlite3.connect(home / "profile.sqlite")) as db:
        db.execute("PRAGMA user_version = 99")
    data = (home / "profile.sqlite").read_bytes()
    for arguments in ["pipe", "--save"], ["forget", "hello"]:
        assert "upgrade Swiftish" in swiftish(*arguments, stdin="train\thello\n").stderr
    assert (home / "profile.sqlite").read_bytes() == data
