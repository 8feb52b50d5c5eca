"""Our Kneser-Ney and our scores beside KenLM's, on the same tokens.

python benchmarks/kenlm.py KENLM_BIN_FOLDER TEXT_FILE...
"""

import json
import re
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from swiftish import Engine, Scorer, Table, read_arpa, train, write_arpa
from swiftish.text.tokens import terms


def measure(kenlm: Path, texts: list[Path], order: int = 5) -> dict[str, float]:
    """Every tenth line is held out. A `gap` is the largest difference in a sentence's log10 probability."""
    lines = [
        " ".join(tokens) for text in texts for line in text.read_text("utf-8").split("\n") if (tokens := terms(line))
    ]
    training, held_out = [line for place, line in enumerate(lines) if place % 10], lines[::10]
    with TemporaryDirectory() as name:
        folder = Path(name)
        ours, theirs = folder / "ours.arpa", folder / "theirs.arpa"
        _run([kenlm / "lmplz", "-o", str(order), "-S", "500M", "-T", folder, "--arpa", theirs], training)
        started = time.process_time()
        table = train(training, order, tokenized=True)
        seconds = time.process_time() - started
        ours.write_text("".join(write_arpa(table)), "utf-8")
        our_logs, their_logs = _score(table, held_out, folder), _query(kenlm, theirs, held_out)
        tokens = sum(len(line.split()) + 1 for line in held_out)
        return {
            "held_out_tokens": tokens,
            "perplexity": 10 ** (-sum(our_logs) / tokens),
            "lmplz_perplexity": 10 ** (-sum(their_logs) / tokens),
            "gap_on_our_arpa": _gap(our_logs, _query(kenlm, ours, held_out)),
            "gap_on_their_arpa": gap(kenlm, theirs, held_out),
            "train_cpu_seconds": seconds,
        }


def gap(kenlm: Path, arpa: Path, sentences: list[str]) -> float:
    """Between us and `query`, on any ARPA file."""
    with TemporaryDirectory() as name, arpa.open("rb") as file:
        return _gap(_score(read_arpa(file), sentences, Path(name)), _query(kenlm, arpa, sentences))


def _gap(ours: list[float], theirs: list[float]) -> float:
    return max(abs(a - b) for a, b in zip(ours, theirs, strict=True))


def _score(table: Table, sentences: list[str], folder: Path) -> list[float]:
    """As `swiftish score --tokenized --model` does on a fresh profile."""
    table.save(path := folder / "model.table")
    with Engine(folder / "profile", model=str(path), private=True) as engine:
        scorer = Scorer(engine.predictor)
        return [scorer.score(sentence, tokenized=True).log10 for sentence in sentences]


def _query(kenlm: Path, arpa: Path, sentences: list[str]) -> list[float]:
    output = _run([kenlm / "query", "-v", "sentence", arpa], sentences)
    return [float(total) for total in re.findall(r"Total: (\S+) OOV", output)]


def _run(command: list[str | Path], lines: list[str]) -> str:
    text = "\n".join(lines) + "\n"
    return subprocess.run(command, input=text, capture_output=True, encoding="utf-8", check=True).stdout


if __name__ == "__main__":
    print(json.dumps(measure(Path(sys.argv[1]), list(map(Path, sys.argv[2:])))))
