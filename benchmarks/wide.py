"""Every interface, on small and large inputs."""

import json
import shutil
import time
from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import median

from benchmarks.harness import PYTHON, SWIFTISH, Setup, messages, run, split, spread, table, talking
from benchmarks.screen import TYPING, Screen, opened
from swiftish import Engine
from swiftish.neural import catalogue

WARM_UP, NEURAL_KEYS = 100, 500
CHANGING = ("learn", "forget")  # these cannot be run twice alike
COMMANDS = {  # {mb} is a file of one megabyte
    "--help": "--help",
    "typical": "typical",
    "typical -n 20": "typical -n 20",
    "typical --neural": "typical --neural",
    "stats": "stats",
    "words": "words",
    "export": "export",
    "score, a sentence": "score 'See you at the station.'",
    "score, 100 KB": "score < {kb}",
    "correct, 300 KB of prose": "correct < {prose}",
    "correct, 1 MB": "correct < {mb}",
    "eval, 1 MB": "eval {mb}",
    "ngram count -n 3, 1 MB": "ngram count -n 3 --corpus {mb}",
    "ngram build, 1 MB": "ngram build {mb} --force -o {mb}.table",
    "learn, 1 MB": "learn {mb}",
    "forget, a word": "forget tomorrow",
}


def report(setup: Setup) -> str:
    text = "\n".join(messages(setup.large_text)[::-1][:100_000])
    general = ["\n".join(messages(path)) for path in setup.files("general")]
    texts = {
        "mb": text[:1_000_000],
        "kb": text[:100_000],
        "prose": "\n".join(each[: 300_000 // len(general)] for each in general),
    }
    files = {name: setup.scratch / f"{name}.txt" for name in texts}
    for name, path in files.items():
        path.write_text(texts[name], "utf-8")
    prose = "\n".join(split(messages(setup.files("general")[0]), 400)[0])
    homes = [setup.home(), setup.home()]
    shutil.copytree(setup.large_profile, homes[1], dirs_exist_ok=True)
    columns = [
        dict(
            [*_keys(home, text, prose), *_app(home, text), *_editor(home, text, setup.scratch), *_commands(home, files)]
        )
        for home in homes
    ]
    rows = [[name, *(column[name] for column in columns)] for name in columns[0]]
    numpy = run(f"{PYTHON} -c 'import numpy'", homes[0], 15).seconds
    rows.append(['`python -c "import numpy"`', _time(numpy), ""])
    if shutil.which("aspell"):
        for name, path in {"300 KB of prose": files["prose"], "1 MB": files["mb"]}.items():
            seconds = run(f"aspell -a --lang=en_US < {path}", homes[0], 3).seconds
            rows.append([f"`aspell -a`, {name}", _time(seconds), ""])
    return table(["", "New profile", "10 million words"], rows)


def _keys(home: Path, text: str, prose: str) -> Iterator[tuple[str, str]]:
    """A key without a screen. Each request of `replay` works out its phrase too."""
    typing = [line[:length] for line in prose.split("\n") for length in range(len(line))]
    long, chat = text[:10_000].replace("\n", " ") + " ", text[:20_000].split("\n")
    for name, start in {"": "", ", 10,000-character message": long, ", 100,000-letter word": "ab" * 50_000}.items():
        with talking(f"{SWIFTISH} pipe", home) as pipe:
            for number, typed in enumerate(typing):
                pipe.ask(f"predict\t{start}{typed}", timed=number >= WARM_UP)
        yield f"`pipe`{name}: a key, median / p99", spread(pipe.milliseconds)
        yield f"`replay`{name}: a key, median / p99", _replayed(home, "", [start + typed for typed in typing])
    yield "`replay`, under 20 lines that scroll at each message", _replayed(home, "", typing, chat)
    if catalogue.active():
        yield "`replay --neural`, which waits for it", _replayed(home, "--neural", typing[:NEURAL_KEYS])
        yield "`replay --neural`, under those lines", _replayed(home, "--neural", typing[:NEURAL_KEYS], chat)
    with Engine(home, private=True) as engine:
        milliseconds = []
        for typed in typing:
            began = time.perf_counter()
            engine.suggest(typed)
            milliseconds.append(1000 * (time.perf_counter() - began))
    yield "`Engine.suggest`, median / p99", spread(milliseconds[WARM_UP:])


def _replayed(home: Path, options: str, typing: list[str], chat: Sequence[str] = ()) -> str:
    with talking(f"{SWIFTISH} replay {options}", home) as replay:
        first_line = 0
        for number, typed in enumerate(typing):
            first_line += not typed
            key = typed[-1:].strip()  # Space would change what the next request has as its text
            screen = "\n".join(chat[first_line : first_line + 20])
            request = {"text": typed.removesuffix(key), "keys": list(key), "screen": screen}
            replay.ask(json.dumps(request), timed=number >= WARM_UP)
    return spread(replay.milliseconds)


def _app(home: Path, text: str) -> Iterator[tuple[str, str]]:
    pastes = {"10,000 characters": text[:10_000].replace("\n", " "), "100 KB": text[:100_000], "one word": "ab" * 5000}
    for name, pasted in pastes.items():
        with opened(f"{SWIFTISH} --private", home) as screen:
            took = screen.until(f"\x1b[200~{pasted}¶\x1b[201~", "¶")
            yield f"App: pasting {name}; then a key", f"{_time(took)}; {_key(screen)}"
    for option in ["", " --neural"] if catalogue.active() else [""]:
        with opened(f"{SWIFTISH} --private{option}", home, awaits_bar=True) as screen:
            time.sleep(8 * bool(option))  # so that the model has loaded
            screen.press("\x7f")
            took = screen.until("  ¶", "¶")
            yield f"App{option and ' with the transformer'}: two Spaces, and the typical sentence's search", _time(took)
    with opened(f"{SWIFTISH} --private", home) as screen:
        took = screen.until(" " * 1800 + "¶", "¶")
        yield "App: a minute of Space (1,800) at once; then a key", f"{_time(took)}; {_key(screen)}"


def _editor(home: Path, text: str, folder: Path) -> Iterator[tuple[str, str]]:
    home = Path(shutil.copytree(home, folder / f"{home.name}-editing"))  # what is saved is learned
    for count in 1000, 50_000:
        (file := folder / "edited.txt").write_text("\n".join(line[:60] for line in text.split("\n")[:count]), "utf-8")
        with opened(f"{SWIFTISH} edit {file}", home) as screen:
            key = _key(screen)
            screen.press("\x13")
            screen.settle(0.5)
            yield (
                f"`edit`, {count:,} lines: start; a key; quitting",
                f"{_time(screen.start)}; {key}; {_time(screen.quit())}",
            )


def _commands(home: Path, files: dict[str, Path]) -> Iterator[tuple[str, str]]:
    for name, arguments in COMMANDS.items():
        if "--neural" in arguments and not catalogue.active():
            continue
        command, _, remark = name.partition(",")
        times = 15 if name in ("--help", "typical") else 1 if command in CHANGING else 3
        yield (
            f"`{command}`{remark and ','}{remark}",
            _time(run(f"{SWIFTISH} {arguments.format(**files)}", home, times).seconds),
        )


def _key(screen: Screen) -> str:
    screen.settle(0.3)
    return f"{median(map(screen.press, TYPING[:30])):.0f} ms"


def _time(seconds: float) -> str:
    return f"{seconds:.1f} s" if seconds >= 1 else f"{1000 * seconds:.0f} ms"
