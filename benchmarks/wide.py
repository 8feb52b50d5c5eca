"""Every interface, on small and large inputs."""

import json
import shutil
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from benchmarks.harness import PYTHON, SWIFTISH, Setup, messages, run, spread, table, talking
from benchmarks.screen import TYPING, Screen, opened
from swiftish import Engine

COMMANDS = {  # {mb} is a file of one megabyte
    "--help": "--help",
    "typical": "typical",
    "typical -n 20": "typical -n 20",
    "stats": "stats",
    "words": "words",
    "export": "export",
    "score, a sentence": "score 'See you at the station.'",
    "score, 100 KB": "score < {kb}",
    "correct, 100 KB": "correct < {kb}",
    "correct, 1 MB": "correct < {mb}",
    "eval, 1 MB": "eval {mb}",
    "ngram count -n 3, 1 MB": "ngram count -n 3 --corpus {mb}",
    "ngram build, 1 MB": "ngram build {mb} --force -o {mb}.table",
    "learn, 1 MB": "learn {mb}",
    "forget, a word": "forget tomorrow",
}


def report(setup: Setup) -> str:
    text = "\n".join(messages(setup.large_text)[::-1][:100_000])
    mb, kb = setup.scratch / "1MB.txt", setup.scratch / "100KB.txt"
    mb.write_text(text[:1_000_000], "utf-8")
    kb.write_text(text[:100_000], "utf-8")
    homes = [setup.home(), setup.home()]
    shutil.copytree(setup.large_profile, homes[1], dirs_exist_ok=True)
    columns = [dict([*_keys(home, text), *_app(home, text, mb), *_commands(home, mb, kb)]) for home in homes]
    rows = [[name, *(column[name] for column in columns)] for name in columns[0]]
    numpy = run(f"{PYTHON} -c 'import numpy'", homes[0], 15).seconds
    return table(["", "New profile", "10 million words"], [*rows, ['`python -c "import numpy"`', _time(numpy), ""]])


def _keys(home: Path, text: str) -> Iterator[tuple[str, str]]:
    """The 99th percentile of a key, without a screen."""
    long = text[:10_000].replace("\n", " ") + " "
    typing = [TYPING[:length] for length in range(len(TYPING))]
    for name, start in {"": "", ", 10,000-character message": long, ", 100,000-letter word": "ab" * 50_000}.items():
        with talking(f"{SWIFTISH} pipe", home) as pipe, talking(f"{SWIFTISH} replay", home) as replay:
            for repeat in range(5):
                for typed in typing:
                    pipe.ask(f"predict\t{start}{typed}", timed=repeat > 0)
                    replay.ask(json.dumps({"text": start + typed[:-1], "keys": list(typed[-1:])}), timed=repeat > 0)
        for command, talk in ("pipe", pipe), ("replay", replay):
            yield f"`{command}`{name}: a key, median / p99", spread(talk.milliseconds)
    with Engine(home, private=True) as engine:
        milliseconds = []
        for typed in typing * 5:
            began = time.perf_counter()
            engine.suggest(typed)
            milliseconds.append(1000 * (time.perf_counter() - began))
    yield "`Engine.suggest`, median / p99", spread(milliseconds[len(typing) :])


def _app(home: Path, text: str, file: Path) -> Iterator[tuple[str, str]]:
    pastes = {"10,000 characters": text[:10_000].replace("\n", " "), "100 KB": text[:100_000], "one word": "ab" * 5000}
    for name, pasted in pastes.items():
        with opened(f"{SWIFTISH} --private", home) as screen:
            took = screen.until(f"\x1b[200~{pasted}¶\x1b[201~", "¶")
            yield f"App: pasting {name}; then a key", f"{_time(took)}; {_key(screen)}"
    with opened(f"{SWIFTISH} --private", home) as screen:
        took = screen.until(" " * 1800 + "¶", "¶")
        yield "App: a minute of Space (1,800) at once; then a key", f"{_time(took)}; {_key(screen)}"
    with opened(f"{SWIFTISH} edit {file}", home) as screen:
        yield "`edit`, 1 MB: start; a key", f"{_time(screen.start)}; {_key(screen)}"


def _commands(home: Path, mb: Path, kb: Path) -> Iterator[tuple[str, str]]:
    for name, arguments in COMMANDS.items():
        command, _, remark = name.partition(",")
        times = 15 if name in ("--help", "typical") else 1
        yield (
            f"`{command}`{remark and ','}{remark}",
            _time(run(f"{SWIFTISH} {arguments.format(mb=mb, kb=kb)}", home, times).seconds),
        )


def _key(screen: Screen) -> str:
    screen.settle(0.3)
    return f"{median(map(screen.press, TYPING[:30])):.0f} ms"


def _time(seconds: float) -> str:
    return f"{seconds:.1f} s" if seconds >= 1 else f"{1000 * seconds:.0f} ms"
