"""The lines that constants may be fitted on. Figures are reported on the others."""

import random
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

# In each file of a folder, so many words are kept for reporting.
RESERVED = {"general": 10_000, "authors": 12_500, "conversations": 3_000, "languages": 12_500}


class Text(NamedTuple):
    """A file of messages, in order."""

    name: str
    history: list[str]  # the reserved lines: they may be learned, or be on the screen, but are never scored
    lines: list[str]


class Typo(NamedTuple):
    """A real mistake, with the text before it and the word that was meant."""

    context: str
    typed: str
    intended: str


@dataclass(frozen=True)
class Split:
    """A folder of data, laid out as docs/figures.md says. It gives out nothing that must not be fitted on."""

    folder: Path
    seed: int = 0

    def texts(self, kind: str, words: int | None = None) -> list[Text]:
        """The files of one of RESERVED's folders, each with about so many words to score, or all."""
        texts = []
        for path in self._files(kind):
            lines = [" ".join(line.split()) for line in path.read_text("utf-8").replace("’", "'").split("\n")]
            history, rest = cut([line for line in lines if line], RESERVED[kind])
            if rest:
                texts.append(Text(path.stem, history, rest if words is None else cut(rest, words)[0]))
        return texts

    def typos(self) -> dict[str, list[Typo]]:
        """The even-numbered rows of each file."""
        rows = {path.stem: path.read_text("utf-8").splitlines()[::2] for path in self._files("typos")}
        return {name: [Typo(*row.split("\t")) for row in file] for name, file in rows.items()}

    def random(self) -> random.Random:
        """The only source of chance that an objective may use."""
        return random.Random(self.seed)

    def _files(self, kind: str) -> list[Path]:
        if not (paths := sorted(path for path in (self.folder / kind).glob("[!.]*") if path.is_file())):
            raise SystemExit(f"{self.folder} has no files in {kind}/; docs/figures.md says what --data should hold")
        return paths


def cut(lines: list[str], words: int) -> tuple[list[str], list[str]]:
    """The lines up to the one that reaches so many words, and the others."""
    for count, line in enumerate(lines):
        if words <= 0:
            return lines[:count], lines[count:]
        words -= len(line.split())
    return lines, []
