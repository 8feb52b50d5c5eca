"""What the benchmarks share: their inputs, running a command, and printing a table."""

import os
import random
import shlex
import statistics
import subprocess
import sys
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, takewhile
from pathlib import Path
from tempfile import mkdtemp
from typing import NamedTuple

from swiftish.archives import decode
from swiftish.neural.catalogue import ModelSpec

SWIFTISH = shlex.quote(str(Path(sys.executable).with_name("swiftish")))
PYTHON = shlex.quote(sys.executable)
PERSONAS = Path(__file__).parent.parent / "corpora" / "personas"


@dataclass
class Setup:
    """What the command line gave, and the inputs that several sections make from it."""

    scratch: Path
    text: list[Path]
    data: Path | None
    peers: dict[str, str]
    keyboards: dict[str, str]
    kenlm: Path | None
    corpus: Path | None

    def files(self, kind: str) -> list[Path]:
        """`general` and `authors` are there without the data folder; the other kinds are not."""
        own = (self.text or ([] if self.data else sorted(PERSONAS.glob("*.txt")))) * (kind in ("general", "authors"))
        return own or (sorted((self.data / kind).glob("*")) if self.data else [])

    def home(self) -> Path:
        return Path(mkdtemp(dir=self.scratch))

    def models_with(self, size: ModelSpec) -> Path:
        """A models folder with this transformer alone, so that the user's choice stays as it is."""
        (neural := self.home() / "neural").mkdir()
        (neural / size.name).symlink_to(size.folder)
        return neural.parent

    @cached_property
    def large_text(self) -> Path:
        """Ten million words: walks that step from a word to whatever follows one of its uses."""
        if self.corpus:
            return self.corpus
        paths = {*self.files("general"), *self.files("authors")}
        words = [word for path in sorted(paths) for line in messages(path) for word in (*line.split(), "\n")]
        uses: dict[str, list[int]] = {}
        for place, word in enumerate(words):
            uses.setdefault(word, []).append((place + 1) % len(words))
        chance, walk = random.Random(1), ["\n"]
        for _ in range(round(10_000_000 * len(words) / (len(words) - len(uses["\n"])))):
            walk.append(words[chance.choice(uses[walk[-1]])])
        (path := self.scratch / "large.txt").write_text(" ".join(walk).replace("\n ", "\n").lstrip(), "utf-8")
        return path

    @cached_property
    def small_profile(self) -> Path:
        """Of 10,000 words."""
        (path := self.scratch / "small.txt").write_text("\n".join(split(messages(self.large_text), 10_000)[0]), "utf-8")
        run(f"{SWIFTISH} learn {path}", home := self.home())
        return home

    @cached_property
    def large_profile(self) -> Path:
        run(f"{SWIFTISH} learn {shlex.quote(str(self.large_text))}", home := self.home())
        return home


class Cost(NamedTuple):
    """The time and memory that a run took."""

    seconds: float
    megabytes: float


def run(command: str, home: Path, times: int = 1) -> Cost:
    """A shell command's median time, and its peak memory."""
    # The command is started by a small process: a child's peak starts at its parent's size.
    timer = (
        "import resource, subprocess, sys, time; start = time.perf_counter();"
        "subprocess.run(sys.argv[1], shell=True, check=True, stdout=subprocess.DEVNULL);"
        "print(time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024)"
    )
    costs = []
    for _ in range(times):
        done = subprocess.run(
            [sys.executable, "-S", "-c", timer, command], env=environment(home), input=b"", capture_output=True
        )
        if done.returncode:
            raise SystemExit(f"{command} failed: {done.stderr.decode()}")
        costs.append(Cost(*map(float, done.stdout.split())))
    return Cost(statistics.median(cost.seconds for cost in costs), max(cost.megabytes for cost in costs))


def environment(home: Path) -> dict[str, str]:
    return os.environ | {"SWIFTISH_HOME": str(home), "TERM": "xterm-256color"}


class Talk:
    """A program that answers a line with a line."""

    def __init__(self, process: subprocess.Popen[str]) -> None:
        self.process = process
        self.milliseconds: list[float] = []

    def tell(self, line: str) -> None:
        print(line, file=self.process.stdin, flush=True)

    def ask(self, line: str, timed: bool = True) -> str:
        start = time.perf_counter()
        self.tell(line)
        if not (answer := self.process.stdout.readline()):
            raise SystemExit(f"{self.process.args} ended early")
        self.milliseconds += [1000 * (time.perf_counter() - start)] * timed
        return answer.rstrip("\n")


@contextmanager
def talking(command: str, home: Path) -> Iterator[Talk]:
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8"}
    with subprocess.Popen(command, shell=True, env=environment(home), **pipes) as process:
        yield Talk(process)


def messages(path: Path) -> list[str]:
    lines = decode(path.read_bytes()).replace("’", "'").split("\n")
    return [" ".join(line.split()) for line in lines if line.strip()]


def split(lines: list[str], words: int) -> tuple[list[str], list[str]]:
    """The lines that it takes to reach this many words, and the rest."""
    before = accumulate((len(line.split()) for line in lines), initial=0)
    count = sum(1 for _ in takewhile(lambda total: total < words, before))
    return lines[:count], lines[count:]


def percentile(values: Sequence[float], rank: int) -> float:
    return statistics.quantiles(values, n=100, method="inclusive")[rank - 1]


def spread(milliseconds: Sequence[float]) -> str:
    return f"{percentile(milliseconds, 50):.2f} / {percentile(milliseconds, 99):.2f} ms"


def means(rows: Iterable[Sequence[float]]) -> list[float]:
    return [statistics.fmean(column) for column in zip(*rows, strict=True)]


def table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    lines = [header, ["---"] * len(header), *rows]
    return "\n" + "".join(f"| {' | '.join(map(str, line))} |\n" for line in lines) + "\n"
