"""Picks the best line of a speech recogniser's n-best list."""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby

from swiftish.errors import SwiftishError
from swiftish.predict.scoring import Scorer

# PocketSphinx counts in steps of 1024 logs to base 1.0001, and its acoustics overstate their case about tenfold.
_SPHINX_STEP = 1024 * math.log(1.0001) / 10
_SPHINX = re.compile(r"(?:(?P<text>.*) )?(?P<steps>-?\d{1,15})")
_NUMBER = r"[-+]?(?:\d{1,15}(?:\.\d*)?|\.\d+)(?:[eE](?:-\d+|\+?\d\d?))?"
_TABBED = re.compile(rf"(?:(?P<id>[^\t]*)\t)?? *(?P<score>{_NUMBER}) *(?:\t(?P<text>[^\t]*))?")


@dataclass(frozen=True)
class Hypothesis:
    text: str
    acoustic: float  # a natural logarithm
    utterance: str = ""


def read_lists(text: str, name: str = "the input") -> Iterator[list[Hypothesis]]:
    r"""Lines of `[id TAB] score TAB words`, or PocketSphinx's `words score`. A blank line or a new id ends a list.

    >>> [len(each) for each in read_lists("-5\tice cream\n-6\tI scream\n\nhello -1234\n")]
    [2, 1]
    """
    lines = (_parse(line, number, name) for number, line in enumerate(text.splitlines(), 1))
    for _, group in groupby(lines, lambda line: line and line.utterance):
        if hypotheses := [line for line in group if line]:
            yield hypotheses


def rescore(scorer: Scorer, hypotheses: list[Hypothesis], weight: float = 1.0, bonus: float = 0.0) -> Hypothesis:
    """The one with the highest acoustic score + `weight` × ln P(words) + `bonus` for each word."""
    logs = {text: scorer.score(text or ".").log10 * math.log(10) for text in {each.text for each in hypotheses}}
    return max(hypotheses, key=lambda each: each.acoustic + weight * logs[each.text] + bonus * len(each.text.split()))


def _parse(line: str, number: int, name: str) -> Hypothesis | None:
    if not line.strip():
        return None
    if "\t" in line and (row := _TABBED.fullmatch(line.rstrip())):
        return Hypothesis((row["text"] or "").strip(), float(row["score"]), row["id"] or "")
    if "\t" not in line and (row := _SPHINX.fullmatch(line.strip())):
        return Hypothesis((row["text"] or "").strip(), int(row["steps"]) * _SPHINX_STEP)
    raise SwiftishError(f"{name}, line {number}: expected a score, a tab and the words, not {line[:60]!r}")
