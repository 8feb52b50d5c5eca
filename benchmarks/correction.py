"""What Space does, through `swiftish replay`, beside Aspell and SymSpell."""

import json
import re
import shutil
from collections.abc import Callable, Iterator
from functools import partial
from importlib.resources import files
from pathlib import Path
from typing import Any

from symspellpy import SymSpell, Verbosity

from benchmarks.harness import SWIFTISH, Setup, Talk, means, messages, split, table, talking

Corrector = Callable[[str, str], tuple[str, list[str]]]  # context and typed word, to the outcome and three guesses
CLEAN = ("enron-mobile", "ewt-email", "gum-conversation")  # the files whose spelling is right
IN_FLOW = 0.15  # seconds between keys
_PLAIN_WORD = re.compile(r"(?<!\S)[^\W\d_]+(?:'[^\W\d_]+)*[,.;:!?]*(?!\S)")
_CONTRACTION = re.compile(r"(?i)n't\b|\b(?:i|you|they|we)'(?:m|re|ve|ll)\b|\b(?:that|what|there|s?he)'s\b")


def report(setup: Setup) -> str:
    general = setup.files("general")
    texts = {
        "Everyday text": [p for p in general if p.stem in CLEAN] or general,
        "Technical prose": setup.files("technical"),
    }
    with talking(f"{SWIFTISH} replay", setup.home()) as replay:
        harm = [
            [name, *(f"{means([changed(replay, path, pace)] for path in paths)[0]:.2f}%" for pace in (IN_FLOW, None))]
            for name, paths in texts.items()
            if paths
        ]
        typos = [[name, *fixes(setup, correct)] for name, correct in _correctors(setup, replay)]
    return table(["Right words changed", "In flow", "Pausing at every word"], harm) + (
        table(["Typos", "Fixed", "Made into a wrong word", "Right word in the top 3"], typos) if typos else ""
    )


def press(replay: Talk, text: str, keys: str, interval: float | None = IN_FLOW) -> Any:
    return json.loads(replay.ask(json.dumps({"text": text, "keys": list(keys), "interval": interval})))


def changed(replay: Talk, path: Path, interval: float | None) -> float:
    """Per cent of words that Space alters for someone who never looks."""
    outcomes = [
        _is_kept(word[0] + " ", press(replay, line[: word.start()], word[0] + " ", interval)["text"][word.start() :])
        for line in split(messages(path), 10_000)[0]
        for word in _PLAIN_WORD.finditer(line)
    ]
    return 100 * outcomes.count(False) / len(outcomes)


def _is_kept(typed: str, result: str) -> bool:
    """A first capital and a contraction's apostrophe do no harm."""
    allowed = typed, typed[0].upper() + typed[1:]
    return result in allowed or _CONTRACTION.sub(lambda match: match[0].replace("'", ""), result) in allowed


def fixes(setup: Setup, correct: Corrector) -> list[str]:
    def judge(row: str) -> list[bool]:
        context, typed, meant = row.split("\t")
        outcome, guesses = correct(context and context + " ", typed)
        outcome, meant = outcome.lower(), meant.lower()
        return [outcome == meant, outcome not in (meant, typed.lower()), meant in map(str.lower, guesses)]

    unfitted = (path.read_text("utf-8").splitlines()[1::2] for path in setup.files("typos"))
    shares = means(means(map(judge, rows)) for rows in unfitted)
    return [f"{share:.1%}" for share in shares]


def _correctors(setup: Setup, replay: Talk) -> Iterator[tuple[str, Corrector]]:
    if not setup.files("typos"):
        return
    yield "**Swiftish**", partial(_ours, replay)
    symspell = SymSpell()
    symspell.load_dictionary(str(files("symspellpy") / "frequency_dictionary_en_82_765.txt"), 0, 1)
    yield "SymSpell", lambda _, typed: _first(typed, [it.term for it in symspell.lookup(typed.lower(), Verbosity.ALL)])
    if shutil.which("aspell"):
        with talking("aspell -a --lang=en_US --encoding=utf-8", setup.home()) as aspell:
            aspell.process.stdout.readline()
            yield "Aspell", partial(_aspell, aspell)


def _ours(replay: Talk, context: str, typed: str) -> tuple[str, list[str]]:
    outcome = press(replay, context, typed + " ")["text"].removeprefix(context).strip()
    return outcome, press(replay, context, typed)["suggestions"]


def _aspell(aspell: Talk, _: str, typed: str) -> tuple[str, list[str]]:
    verdict = line = aspell.ask(f"^{typed}")
    while line:
        line = aspell.process.stdout.readline().strip()
    return _first(typed, verdict.partition(": ")[2].split(", ") if verdict.startswith("&") else [])


def _first(typed: str, guesses: list[str]) -> tuple[str, list[str]]:
    return (guesses or [typed])[0], list(dict.fromkeys(map(str.lower, guesses)))[:3]
