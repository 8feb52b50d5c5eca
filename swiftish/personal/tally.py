"""How much typing the keyboard saved."""

from dataclasses import dataclass


@dataclass
class Tally:
    """Counts of typing, for one message or added up over many."""

    keys: int = 0  # pressed
    characters: int = 0  # that they made; pasted text is left out
    words: int = 0  # finished while the bar was in view
    first: int = 0  # of those, the best guess before their first letter
    top3: int = 0  # or anywhere on the bar
    completions: int = 0  # that Space made
    taken_back: int = 0  # of those

    @property
    def saved(self) -> float:
        """The share of keys saved."""
        return max(0, 1 - self.keys / self.characters) if self.characters else 0

    def __add__(self, other: Tally) -> Tally:
        return Tally(**{name: value + getattr(other, name) for name, value in vars(self).items()})
