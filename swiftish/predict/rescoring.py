"""Picks the best line of a speech recogniser's n-best list."""

import math
import re
from dataclasses import dataclass

from swiftish.errors import SwiftishError
from swiftish.predict.scoring import Scorer

# PocketSphinx counts in steps of 1024 logs to base 1.0001, and its acoustics overstate their case about twentyfold.
_SPHINX_STEP = 1024 * math.log(1.0001) / 20
_SPHINX = re.compile(r"(?:(?P<text>.*) )?(?P<steps>-?\d{1,15})")
_NUMBER = r"[-+]?(?:\d{1,15}(?:\.\d*)?|\.\d+)(?:[eE](?:-\d+|\+?\d\d?))?"
_TABBED = re.compile(rf"(?:(?P<id>[^\t]*)\t)?? *(?P<score>{_NUMBER}) *(?:\t(?P<text>[^\t]*))?")


@dataclass(frozen=True)
class Hypothesis:
    """One line of a recogniser's n-best list."""

    text: str
    acoustic: float  # a natural logarithm
    utterance: str = ""


def read_lists(text: str, name: str = "the input") -> list[list[Hypothesis]]:
    r"""Lines of `[id TAB] score TAB words`, or PocketSphinx's `words score`.

    A list shares an id, or ends at a blank line.

    >>> [len(each) for each in read_lists("-5\tice cream\n-6\tI scream\n\nhello -1234\n")]
    [2, 1]
    """
    lists: dict[str | int, list[Hypothesis]] = {}
    blanks = 0
    for number, line in enumerate(text.splitlines(), 1):
        if not line.strip():
            blanks += 1
        elif not line.startswith("# "):
            hypothesis = _parse(line, number, name)
            lists.setdefault(hypothesis.utterance or blanks, []).append(hypothesis)
    if not lists:
        raise SwiftishError(f"{name} holds no n-best list; give lines of a score, a tab and the words")
    return list(lists.values())


def rescore(scorer: Scorer, hypotheses: list[Hypothesis], weight: float = 1.0, bonus: float = 0.0) -> Hypothesis:
    """The one with the highest acoustic score + `weight` × ln P(words) + `bonus` for each word."""
    texts = list({each.text for each in hypotheses})
    scores = scorer.score_all(text or "." for text in texts)
    logs = {text: score.log10 * math.log(10) for text, score in zip(texts, scores, strict=True)}
    return max(hypotheses, key=lambda each: each.acoustic + weight * logs[each.text] + bonus * len(each.text.split()))


def _parse(line: str, number: int, name: str) -> Hypothesis:
    if "\t" in line and (row := _TABBED.fullmatch(line.rstrip())):
        return Hypothesis((row["text"] or "").strip(), float(row["score"]), row["id"] or "")
    if "\t" not in line and (row := _SPHINX.fullmatch(line.strip())):
        return Hypothesis((row["text"] or "").strip(), int(row["steps"]) * _SPHINX_STEP)
    raise SwiftishError(f"{name}, line {number}: expected a score, a tab and the words, not {line[:60]!r}")
