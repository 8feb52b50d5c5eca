"""Accuracy and time for each key, of anything that speaks LM Challenge's pipe protocol."""

from collections.abc import Iterator
from pathlib import Path
from statistics import fmean

from benchmarks.harness import SWIFTISH, Setup, Talk, means, messages, percentile, split, table, talking
from swiftish.neural import catalogue
from swiftish.personal.tally import Tally
from swiftish.stats.evaluation import type_message
from swiftish.text.tokens import is_word

SCORED, LEARNED = 2000, 10_000
SIZES_SCORED = 400  # words a file, in the slow comparison of the transformer's sizes
HEADER = ["Day one: first / top 3 / saved", "After learning: first / top 3 / saved", "Mean, ms", "p99, ms"]


def beside_peers(setup: Setup) -> str:
    commands = {"**Swiftish**": f"{SWIFTISH} pipe"} | setup.peers
    return table(["", *HEADER], (row(setup, name, command) for name, command in commands.items()))


def with_transformer(setup: Setup) -> str:
    """For each size that `swiftish neural install` has installed."""
    if not (sizes := catalogue.installed()):
        return ""
    return table(["", *HEADER], _neural_rows(setup, sizes))


def _neural_rows(setup: Setup, sizes: list[catalogue.Size]) -> Iterator[list[str]]:
    for size in sizes:
        # A models folder with this size alone, so that the user's choice stays as it is.
        (neural := setup.home() / "neural").mkdir()
        (neural / size.name).symlink_to(size.folder)
        command = f"SWIFTISH_MODELS={neural.parent} {SWIFTISH} pipe --neural"
        if size == catalogue.DEFAULT:
            yield row(setup, f"**{size.title}**", command)
        if len(sizes) > 1:
            yield row(setup, f"{size.title}, {SIZES_SCORED} words a file", command, SIZES_SCORED)


def other_languages(setup: Setup) -> str:
    rows = []
    for path in setup.files("languages"):
        command = f"SWIFTISH_MODELS={setup.scratch} {SWIFTISH} pipe --language {path.name[:2]}"
        rows.append([path.stem, *(_shares(score(setup, command, path, learned)) for learned in (0, LEARNED))])
    return table(["", *HEADER[:2]], rows) if rows else ""


def row(setup: Setup, name: str, command: str, scored: int = SCORED) -> list[str]:
    day_one = means(score(setup, command, path, 0, scored) for path in setup.files("general"))
    later = means(score(setup, command, path, LEARNED, scored) for path in setup.files("authors"))
    return [name, _shares(day_one), _shares(later), f"{later[3]:.2f}", f"{later[4]:.2f}"]


def score(setup: Setup, command: str, path: Path, learned: int, scored: int = SCORED) -> list[float]:
    """Per cent first, in the top three and saved; then the mean and 99th percentile of a request's time."""
    lines = messages(path)
    history, rest = split(lines, min(learned, sum(len(line.split()) for line in lines) * 2 // 3 + 1))
    tally = Tally()
    with talking(command, setup.home()) as pipe:
        for line in history:
            pipe.tell(f"train\t{line}")
        for line in split(rest, scored)[0]:
            pipe.ask("predict\t", timed=False)  # waits for the training
            tally += type_message(line, lambda before, typed: _top_three(pipe, before, typed), str.lower)
            if learned:
                pipe.tell(f"train\t{line}")
    shares = tally.first / tally.words, tally.top3 / tally.words, tally.saved
    return [*(100 * share for share in shares), fmean(pipe.milliseconds), percentile(pipe.milliseconds, 99)]


def _top_three(pipe: Talk, before: str, typed: str) -> list[str]:
    rests = filter(None, pipe.ask(f"predict\t{before}{typed}").split("\t")[::2])
    return list(filter(is_word, dict.fromkeys((typed + rest).lower() for rest in rests)))[:3]


def _shares(figures: list[float]) -> str:
    return " / ".join(f"{figure:.1f}" for figure in figures[:3])
