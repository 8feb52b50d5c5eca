"""Invented people, whose messages stand in for a user's."""

from pathlib import Path

from swiftish import paths
from swiftish.errors import SwiftishError

DEFAULT, ALICE = "film", "alice"
_PACKAGED = paths.DATA / "personas"
FOLDER = _PACKAGED if _PACKAGED.exists() else Path(__file__).parents[2] / "corpora" / "personas"
# A few letters that show each of them off, when three spaces follow.
_OPENINGS = {"film": "The Empi", "gran": "Your grandf", "manager": "Let's sched", ALICE: "Alice was beginn"}


def opening(name: str) -> str:
    return _OPENINGS.get(name.lower(), "See you tomor")


def names() -> list[str]:
    return [*sorted(path.stem for path in FOLDER.glob("*.txt")), ALICE]


def messages(name: str) -> list[str]:
    """What this persona has written, oldest first."""
    if (key := name.lower()) not in names():
        raise SwiftishError(f"there is no persona '{name}'; choose one of {', '.join(names())}")
    if key == ALICE:
        from swiftish.demo.retelling import retell
        from swiftish.ngram.textbook.tallies import alice

        return retell(alice())
    lines = (FOLDER / f"{key}.txt").read_text("utf-8").splitlines()
    return [line for line in lines if line and not line.startswith("#")]
