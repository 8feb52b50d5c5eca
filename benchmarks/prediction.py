"""Accuracy and time for each key, of anything that speaks LM Challenge's pipe protocol."""

from pathlib import Path
from statistics import fmean

from benchmarks.harness import SWIFTISH, Setup, Talk, means, messages, percentile, split, table, talking
from swiftish.neural import catalogue
from swiftish.personal.tally import Tally
from swiftish.stats.evaluation import type_message
from swiftish.text.tokens import is_word

SCORED, LEARNED = 2000, 10_000
HEADER = ["Day one: first / top 3 / saved", "After learning: first / top 3 / saved", "Mean, ms", "p99, ms"]


def beside_peers(setup: Setup) -> str:
    commands = {"**Swiftish**": f"{SWIFTISH} pipe"} | setup.peers
    return table(["", *HEADER], (row(setup, name, command) for name, command in commands.items()))


def with_transformer(setup: Setup) -> str:
    if (size := catalogue.DEFAULT) not in catalogue.installed():
        return ""
    command = f"SWIFTISH_MODELS={setup.models_with(size)} {SWIFTISH} pipe --neural"
    return table(["", *HEADER[:2]], [row(setup, f"**With {size.title}**", command)[:3]])


def other_languages(setup: Setup) -> str:
    rows = []
    for path in setup.files("languages"):
        command = f"SWIFTISH_MODELS={setup.scratch} {SWIFTISH} pipe --language {path.name[:2]}"
        rows.append([path.stem, *(shares(score(setup, command, path, learned)) for learned in (0, LEARNED))])
    return table(["", *HEADER[:2]], rows) if rows else ""


def row(setup: Setup, name: str, command: str) -> list[str]:
    day_one = means(score(setup, command, path, 0) for path in setup.files("general"))
    later = means(score(setup, command, path, LEARNED) for path in setup.files("authors"))
    return [name, shares(day_one), shares(later), f"{later[3]:.2f}", f"{later[4]:.2f}"]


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
    fractions = tally.first / tally.words, tally.top3 / tally.words, tally.saved
    return [*(100 * fraction for fraction in fractions), fmean(pipe.milliseconds), percentile(pipe.milliseconds, 99)]


def _top_three(pipe: Talk, before: str, typed: str) -> list[str]:
    rests = filter(None, pipe.ask(f"predict\t{before}{typed}").split("\t")[::2])
    return list(filter(is_word, dict.fromkeys((typed + rest).lower() for rest in rests)))[:3]


def shares(figures: list[float]) -> str:
    return " / ".join(f"{figure:.1f}" for figure in figures[:3])
