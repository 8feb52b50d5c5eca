"""The app on a pseudo-terminal, turn about with a bare Textual text box."""

import os
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from statistics import median

import pexpect

from benchmarks.harness import PYTHON, SWIFTISH, Setup, environment, percentile, table
from swiftish.neural import catalogue

BARE = f"""{PYTHON} -c 'from textual import app, widgets
class Box(app.App):
    def compose(self): yield widgets.TextArea()
Box().run()'"""
TYPING = " Could you chek the figures for Thursd and let me know what you thnk of them "
ROUNDS = 5


class Screen:
    """A program on a pseudo-terminal, for timing how soon keys show."""

    def __init__(self, child: pexpect.spawn, launched: float, awaits_bar: bool) -> None:
        """Waits until a typed letter shows, and perhaps then for the bar for it."""
        self.child, child.delaybeforesend, child.delayafterread = child, None, None
        while child.getecho():
            time.sleep(0.002)
        self.until("ñ", "ñ")
        self.start = time.perf_counter() - launched
        if awaits_bar:
            self.until("", "F2")
        self.first_bar = time.perf_counter() - launched
        self.settle(0.3)

    def until(self, keys: str, shown: str) -> float:
        """Seconds from these keys until that text is drawn."""
        start, data = time.perf_counter(), keys.encode()
        while data:
            data = data[os.write(self.child.child_fd, data[:1024]) :]
            if data:
                self.settle(0)  # an app that cannot draw stops reading
        self.child.expect_exact(shown.encode(), timeout=120)
        return time.perf_counter() - start

    def press(self, key: str) -> float:
        """Milliseconds until the screen stops changing."""
        start = time.perf_counter()
        self.child.send(key)
        self.child.read_nonblocking(1 << 16, 10)
        return 1000 * (self.settle(0.05) - start)

    def quit(self) -> float:
        """Seconds from Ctrl+Q until it has ended."""
        start = time.perf_counter()
        self.child.send("\x11")
        self.child.expect(pexpect.EOF)
        return time.perf_counter() - start

    def settle(self, quiet: float) -> float:
        last = time.perf_counter()
        with suppress(pexpect.TIMEOUT):
            while self.child.read_nonblocking(1 << 16, quiet):
                last = time.perf_counter()
        return last

    def megabytes(self) -> list[float]:
        """Its own memory now, and its peak with the pages of mapped files. Only Linux says."""
        status = Path(f"/proc/{self.child.pid}/status")
        if not status.exists():
            return [float("nan")] * 2
        return [int(status.read_text().partition(name)[2].split()[0]) / 1024 for name in ("RssAnon:", "VmHWM:")]


@contextmanager
def opened(command: str, home: Path, *, awaits_bar: bool = False) -> Iterator[Screen]:
    launched = time.perf_counter()
    with closing(pexpect.spawn(command, env=environment(home), dimensions=(30, 100))) as child:
        yield Screen(child, launched, awaits_bar)
    for draft in home.glob("drafts/*"):
        draft.unlink()


def report(setup: Setup) -> str:
    apps = {
        "A bare text box": (BARE, setup.home()),
        "**Swiftish**, new profile": (SWIFTISH, setup.home()),
        "10,000 words learned": (SWIFTISH, setup.small_profile),
        "10 million words learned": (SWIFTISH, setup.large_profile),
    }
    if size := catalogue.active():
        apps[f"With {size.title}"] = f"{SWIFTISH} --neural", setup.small_profile
    starts, bars, keys, memory = ({name: [] for name in apps} for _ in range(4))
    for _ in range(ROUNDS):
        for name, (command, home) in apps.items():
            with opened(command, home, awaits_bar=command != BARE) as screen:
                time.sleep(4 * ("--neural" in command))  # so that the keys meet a loaded model
                starts[name].append(1000 * screen.start)
                bars[name].append(1000 * screen.first_bar)
                keys[name] += map(screen.press, TYPING)
                memory[name].append(screen.megabytes())
    rows = (
        [
            name,
            f"{median(starts[name]):.0f} / {median(bars[name]):.0f}",
            f"{median(keys[name]):.1f} / {percentile(keys[name], 95):.1f}",
            "{:.0f} / {:.0f}".format(*max(memory[name])),
        ]
        for name in apps
    )
    return table(["", "Start: letter / bar, ms", "Key: median / p95, ms", "Memory: own / with mapped files, MB"], rows)
