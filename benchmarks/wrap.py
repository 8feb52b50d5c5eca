"""`swiftish wrap`, turn about with `script`, which only passes bytes between two terminals."""

import os
import select
import sys
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from statistics import median

import pexpect

from benchmarks.harness import SWIFTISH, Setup, environment, percentile, table
from swiftish.neural import catalogue

SCRIPT = "script -q /dev/null {}" if sys.platform == "darwin" else "script -qc '{}' /dev/null"
TYPING = "Could you check the figures for Thursday and let me know what you think of them"
KEY_INTERVAL, IDLE = 0.08, 3.0  # seconds
WARMING = 30  # seconds at most
ROUNDS, LINES = 3, 1_000_000


class Pty:
    """A command on a terminal that keeps up with any output."""

    def __init__(self, child: pexpect.spawn) -> None:
        self.child = child

    def read(self, seconds: float) -> bytes:
        if not select.select([self.child], [], [], max(0, seconds))[0]:
            return b""
        output = os.read(self.child.child_fd, 1 << 16)
        if b"\x1b[6n" in output:
            os.write(self.child.child_fd, b"\x1b[1;1R")
        return output

    def until(self, shown: bytes) -> None:
        tail = b""
        while shown not in tail:
            if not (output := self.read(120)):
                raise SystemExit(f"{self.child.name} never showed {shown!r}")
            tail = tail[-len(shown) :] + output

    def watch(self, seconds: float) -> None:
        end = time.perf_counter() + seconds
        while time.perf_counter() < end:
            self.read(end - time.perf_counter())

    def echo(self, key: str) -> float:
        """Milliseconds until a key is shown."""
        start = time.perf_counter()
        os.write(self.child.child_fd, key.encode())
        while not self.read(10).startswith(key.encode()):  # the bar's own letters come after an Esc
            pass
        return 1000 * (time.perf_counter() - start)


@contextmanager
def opened(command: str, home: Path) -> Iterator[Pty]:
    with closing(pexpect.spawn(command, env=environment(home), dimensions=(30, 100))) as child:
        yield Pty(child)


def bulk(wrapper: str, home: Path, output: Path) -> float:
    """Seconds from the launch until all of it has been shown."""
    start = time.perf_counter()
    with opened(wrapper.format(f"cat {output}"), home) as pty:
        pty.until(b"THE END")
        return time.perf_counter() - start


def typing(wrapper: str, home: Path) -> tuple[list[float], float]:
    """Each letter's milliseconds, and then the milliseconds of CPU while nothing happens."""
    with opened(wrapper.format("cat"), home) as pty:
        if wrapper != SCRIPT:
            pty.until(b" Swiftish\x1b")  # and no longer "is loading"
        os.write(pty.child.child_fd, b"So ")
        for _ in range(WARMING):  # at the first letters the transformer loads, and reads the user's last messages
            before = cpu_seconds(pty.child.pid)
            pty.watch(1)
            if cpu_seconds(pty.child.pid) == before:
                break
        echoes = []
        for key in TYPING:
            if key == " ":  # it may be held, or change the word
                os.write(pty.child.child_fd, b" ")
            else:
                echoes.append(pty.echo(key))
            pty.watch(KEY_INTERVAL)
        pty.watch(IDLE)  # for the last key's work to end
        before = cpu_seconds(pty.child.pid)
        pty.watch(IDLE)
        return echoes, 1000 * (cpu_seconds(pty.child.pid) - before)


def cpu_seconds(pid: int) -> float:
    """Of a process and all that it has started. Only Linux says."""
    if not (process := Path(f"/proc/{pid}")).exists():
        return float("nan")
    fields = (process / "stat").read_text().rpartition(")")[2].split()
    children = [int(child) for task in process.glob("task/*/children") for child in task.read_text().split()]
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK") + sum(map(cpu_seconds, children))


def report(setup: Setup) -> str:
    output = setup.scratch / "bulk.txt"
    lines = (f"\x1b[32mpassed\x1b[m tests/unit/test_{number}.py in a moment\n" for number in range(LINES))
    output.write_text("".join(lines) + "THE END\n")
    wrappers = {"`script`": (SCRIPT, setup.home())}
    models = {"": "--no-neural"} | ({f", with {spec.title}": "--neural"} if (spec := catalogue.active()) else {})
    for model, option in models.items():
        wrap = f"{SWIFTISH} wrap {option} -- {{}}"
        wrappers[f"**Swiftish**, new profile{model}"] = wrap, setup.home()
        wrappers[f"10 million words learned{model}"] = wrap, setup.large_profile
    seconds: dict[str, list[float]] = {name: [] for name in wrappers}
    for _ in range(ROUNDS):
        for name, wrapper in wrappers.items():
            seconds[name].append(bulk(*wrapper, output))
    rows, plain = [], median(seconds["`script`"])
    for name, wrapper in wrappers.items():
        (echoes, idle), taken = typing(*wrapper), median(seconds[name])
        echo = f"{median(echoes):.2f} / {percentile(echoes, 95):.2f}"
        rows.append([name, f"{taken:.2f} ({taken / plain:.2f}×)", echo, f"{idle:.0f}"])
    megabytes = output.stat().st_size / 1e6
    return table(
        ["", f"{megabytes:.0f} MB of output, s", "Echo: median / p95, ms", f"CPU in {IDLE:.0f} s idle, ms"], rows
    )
