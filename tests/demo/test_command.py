"""`swiftish demo` in a real process, on a real terminal."""

import os
import re
import select
import signal
import subprocess
import sys
import time

import pytest

pty = pytest.importorskip("pty")
PATIENCE = 60  # seconds


class Demo:
    def __init__(self, *arguments):
        self.terminal, theirs = pty.openpty()
        command = [sys.executable, "-m", "swiftish", "demo", *map(str, arguments)]
        self.process = subprocess.Popen(command, stdin=theirs, stdout=theirs, stderr=theirs)
        self._theirs, self._output = theirs, b""

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        os.close(self.terminal)
        os.close(self._theirs)

    def wait(self, is_done):
        deadline = time.monotonic() + PATIENCE
        while not is_done():
            assert time.monotonic() < deadline, self.text()[-2000:]
            if select.select([self.terminal], [], [], 0.05)[0]:
                self._output += os.read(self.terminal, 1 << 16)

    def text(self):
        return re.sub(r"\x1b\[[^a-zA-Z]*[a-zA-Z]", "", self._output.decode(errors="replace"))

    def type(self, keys, until):
        os.write(self.terminal, keys.encode())
        self.wait(lambda: until in self.text())

    def quit(self):
        os.write(self.terminal, b"\x11")
        self.wait(lambda: self.process.poll() is not None)
        return self.process.returncode


def test_the_real_profile_is_neither_read_nor_written(home, scratch):
    home.mkdir()
    unreadable = {home / "profile.sqlite": "not a database", home / "settings.toml": "not = toml ["}
    for path, text in unreadable.items():
        path.write_text(text)
    with Demo() as demo:
        demo.type("", until="Demo: film")
        demo.type("The Empi   ", until="The Empire Strikes Back ")
        demo.type("\r", until="of keys saved")
        assert demo.quit() == 0
    assert {path: path.read_text() for path in home.iterdir()} == unreadable
    assert not list(scratch.iterdir())


@pytest.mark.parametrize("ending", [None, signal.SIGTERM, signal.SIGHUP, signal.SIGKILL])
def test_an_archive_is_tried_and_then_gone_however_it_ends(tmp_path, home, scratch, ending):
    notes = tmp_path / "notes.txt"
    notes.write_text("".join(f"Ask Fitzwhisker about the {thing}.\n\n" for thing in ["rent", "bins", "keys"]))
    with Demo("--from", notes) as demo:
        demo.type("", until="your archive")
        demo.type("Ask Fitzw ", until="Ask Fitzwhisker ")
        assert list(scratch.glob("*/profile.sqlite"))
        demo.process.send_signal(ending) if ending else demo.quit()
        demo.wait(lambda: not list(scratch.iterdir()))
    assert not home.exists()


def test_the_tour_plays_by_itself():
    with Demo("--play", "--projector") as demo:
        demo.type("", until="The Empi")
        assert demo.quit() == 0


def test_the_textbook_counts_a_file(tmp_path):
    (sam := tmp_path / "sam.txt").write_text("I am Sam. Sam I am. I do not like green eggs and ham.")
    with Demo("--textbook", "--corpus", sam) as demo:
        demo.type("", until="counts from sam.txt")
        demo.type("   ", until="I I I ")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["bob"], "no persona 'bob'"),
        (["gran", "--from", "."], "give one"),
        (["--textbook", "--play"], "neither --play"),
        (["--me", "Ann"], "add --from"),
        (["--from", "missing.mbox"], "missing.mbox"),
        (["--corpus", "missing.txt"], "missing.txt"),
    ],
)
def test_a_mistake_is_named(swiftish, scratch, arguments, cause):
    result = swiftish("demo", *arguments)
    assert result.returncode == 1
    assert cause in result.stderr
    assert "Traceback" not in result.stderr
    assert not list(scratch.iterdir())
