import fcntl
import os
import pty
import select
import struct
import subprocess
import sys
import termios
import time

import pyte
import pytest

from swiftish.engine import Engine
from swiftish.ngram.building.training import train
from swiftish.ui import clipboard

# Each word's followers are far apart in number, so that tuning the predictor does not reorder them.
LINES = {
    "see you tomorrow .": 64,
    "see you soon .": 16,
    "see you later .": 4,
    "thanks for the message .": 24,
    "good morning , my friend .": 8,
}


@pytest.fixture(autouse=True)
def plain_surroundings(monkeypatch):
    """No test reaches the real clipboard or tmux, or depends on the real terminal."""
    for name in "TMUX", "DISPLAY", "WAYLAND_DISPLAY", "NO_COLOR", "COLORFGBG":
        monkeypatch.delenv(name, raising=False)


@pytest.fixture(autouse=True)
def copied(monkeypatch):
    texts = []
    monkeypatch.setattr(clipboard, "copy", lambda text: texts.append(text) or True)
    return texts


@pytest.fixture(scope="session")
def tiny(tmp_path_factory):
    path = tmp_path_factory.mktemp("model") / "tiny.table"
    train([line for line, times in LINES.items() for _ in range(times)]).save(path)
    return str(path)


@pytest.fixture
def engine(home, tiny):
    with Engine(home, model=tiny) as engine:
        yield engine


@pytest.fixture
def unhurried(monkeypatch):
    """Keys count as coming after a pause, however fast the pilot presses them, so that Space completes."""
    monkeypatch.setattr("swiftish.keyboard.pace.PAUSE", 0)


@pytest.fixture
def learned(home):
    """The messages in the profile now."""

    def read():
        with Engine(home, private=True) as engine:
            return engine.predictor.personal.recent_messages

    return read


class Terminal:
    """A process on a pseudo-terminal, and what that terminal shows."""

    def __init__(self, command, size=(80, 24), capture=False, before=lambda: None, **options):
        self.master, self.slave = pty.openpty()
        fcntl.ioctl(self.slave, termios.TIOCSWINSZ, struct.pack("4H", size[1], size[0], 0, 0))
        self.modes, self.output = termios.tcgetattr(self.slave), b""
        self.screen = pyte.Screen(*size)
        self.stream = pyte.ByteStream(self.screen)

        def prepare():
            fcntl.ioctl(0, termios.TIOCSCTTY, 0)
            before()

        self.process = subprocess.Popen(
            command,
            stdin=self.slave,
            stdout=subprocess.PIPE if capture else self.slave,
            stderr=self.slave,
            start_new_session=True,
            preexec_fn=prepare,
            **options,
        )

    @property
    def text(self):
        return "\n".join(self.screen.display)

    @property
    def scrollback(self):
        """What was written once the app had left the screen."""
        return self.output.rpartition(b"\x1b[?1049l")[2].decode()

    def read(self, timeout=0.02):
        if ready := self.master and select.select([self.master], [], [], timeout)[0]:
            self.output += (data := os.read(self.master, 1 << 16))
            self.stream.feed(data)
        elif not self.master:
            time.sleep(timeout)
        return bool(ready)

    def until(self, is_done):
        deadline = time.monotonic() + 60
        while not is_done():
            assert time.monotonic() < deadline, self.text
            self.read()
        return self

    def expect(self, text):
        return self.until(lambda: text in self.text)

    def type(self, keys):
        os.write(self.master, keys.encode() if isinstance(keys, str) else keys)
        return self

    def wait(self):
        self.until(lambda: self.process.poll() is not None)
        while self.read(0):
            pass
        return self.process.returncode

    def hang_up(self):
        os.close(self.master)
        self.master = None

    def close(self):
        self.process.kill()
        self.process.communicate()
        for descriptor in filter(None, [self.master, self.slave]):
            os.close(descriptor)


@pytest.fixture
def on_terminal(monkeypatch, tmp_path):
    """Runs a shell command, with `swiftish` on the path."""
    script = tmp_path / "bin" / "swiftish"
    script.parent.mkdir()
    script.write_text(f'#!/bin/sh\nexec "{sys.executable}" -m swiftish "$@"\n')
    script.chmod(0o755)
    monkeypatch.setenv("PATH", f"{script.parent}{os.pathsep}{os.environ['PATH']}")
    monkeypatch.setenv("TERM", "xterm-256color")
    terminals = []

    def start(command, **options):
        terminals.append(Terminal(["sh", "-c", f"exec {command}"], cwd=tmp_path, **options))
        return terminals[-1]

    yield start
    for terminal in terminals:
        terminal.close()


@pytest.fixture
def git(tmp_path, monkeypatch):
    """Runs git in a new repository."""
    for role in "AUTHOR", "COMMITTER":
        monkeypatch.setenv(f"GIT_{role}_NAME", "Test")
        monkeypatch.setenv(f"GIT_{role}_EMAIL", "test@example.org")
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", str(tmp_path / "gitconfig"))
    monkeypatch.setenv("GIT_CONFIG_NOSYSTEM", "1")
    monkeypatch.delenv("GIT_EDITOR", raising=False)

    def run(*arguments):
        return subprocess.run(["git", *arguments], cwd=tmp_path, capture_output=True, text=True).stdout

    run("init")
    (tmp_path / "notes.txt").write_text("quokka\n")
    run("add", "notes.txt")
    return run


@pytest.fixture
def said():
    """The notice on an app's screen."""
    return lambda app: str(app.notice.content) if app.notice.display else ""


@pytest.fixture
def run_command():
    """Runs the palette's entry whose title starts so."""

    async def run(pilot, title):
        (command,) = (each for each in pilot.app.get_system_commands(pilot.app.screen) if each.title.startswith(title))
        pilot.app.call_later(command.callback)
        await pilot.pause()
        await pilot.pause()

    return run
