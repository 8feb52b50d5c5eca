"""What is on offer at the cursor."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from swiftish.predict.prediction import Prediction


class Edit(NamedTuple):
    """Replace `start:stop` with the text. Offsets count code points."""

    start: int
    stop: int
    text: str

    def applied_to(self, text: str) -> str:
        return text[: self.start] + self.text + text[self.stop :]


class Kind(Enum):
    """What a suggestion does to the text."""

    WORD = auto()  # adds one, with no letter typed
    MARK = auto()
    COMPLETION = auto()
    CORRECTION = auto()  # also of a capital, or of the space after a mark
    ENDING = auto()  # joins the typed letters to the word that was just picked
    SHORTCUT = auto()
    EMOJI = auto()
    PHRASE = auto()


class Suggestion(NamedTuple):
    """An edit that the user may want. Scores compare only within one kind."""

    edit: Edit
    kind: Kind
    score: float = 1.0

    @property
    def label(self) -> str:
        """What its slot shows."""
        return self.edit.text.strip(" ")

    def reworded(self, text: str) -> Suggestion:
        return self._replace(edit=self.edit._replace(text=text))


@dataclass(frozen=True)
class Bar:
    """The slots, what Space does, and the dimmed text."""

    suggestions: tuple[Suggestion, ...] = ()  # best first
    is_armed: bool = False  # whether Space takes the first
    typed: str = ""  # the word being typed, as far as the cursor
    prediction: Prediction | None = None  # that it was made from
    find_phrase: Callable[[Bar], Suggestion | None] | None = None

    @property
    def labels(self) -> tuple[str, ...]:
        return tuple(suggestion.label for suggestion in self.suggestions)

    @property
    def space(self) -> Suggestion | None:
        """What Space puts in, or None for a plain space."""
        return self.suggestions[0] if self.is_armed else None

    @cached_property
    def phrase(self) -> Suggestion | None:
        """What Right takes in place of `typed`. It costs further predictions, so only a bar that is shown has them."""
        return self.find_phrase(self) if self.find_phrase else None

    @property
    def ghost(self) -> str:
        """The dimmed text after the cursor."""
        return self.phrase.edit.text[len(self.typed) :] if self.phrase else ""
