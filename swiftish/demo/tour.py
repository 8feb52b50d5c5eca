"""The tour, as keys and captions. What the keys do is up to the real keyboard."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from swiftish.text.tokens import STOPS

LETTER, KEY, READING = 0.1, 0.55, 2.0  # seconds after a letter, a key pressed again, and a beat's last key
MASH = (" ",) * 40  # it stops with the sentence


class Beat(NamedTuple):
    """A step of the tour: what it says, and what it types."""

    caption: str  # a line on a projector
    keys: str | tuple[str, ...]  # letters to type, or keys to press


class Scene(NamedTuple):
    """It starts in a blank message."""

    title: str
    beats: list[Beat]


class Stroke(NamedTuple):
    """One key of the tour, with the caption that shows meanwhile."""

    key: str
    caption: str
    pause: float  # seconds until the next


def scenes(opening: str) -> list[Scene]:
    """`opening` stops in the middle of a word that this profile will complete."""
    complete = [
        Beat("Type a few letters. The best guess is in the middle.", opening),
        Beat("Space finishes the word…", (" ",)),
        Beat("…and with no letter typed, it adds the next one.", (" ", " ")),
    ]
    correct = [Beat("A slip of the fingers…", "Bring a freind"), Beat("…and Space puts it right.", (" ",))]
    take_back = [
        Beat("Sometimes you mean it.", "I always type teh"),
        Beat("Space corrects it…", (" ",)),
        Beat("…Backspace brings back what you typed…", ("backspace",)),
        Beat("…and now Space leaves it alone.", (" ",)),
    ]
    learn = [
        Beat("Here is a name that it has never seen.", "We named the cat Fitzwhisker"),
        Beat("Enter sends the message, and it is learned.", ("enter",)),
        Beat("From now on, a few letters…", "Please feed Fitzw"),
        Beat("…are enough.", (" ",)),
    ]
    mash = [Beat("Space and nothing else writes your typical sentence.", MASH)]
    titles = "Complete", "Correct", "Take back", "Learn a name", "Mash"
    return list(map(Scene, titles, [complete, correct, take_back, learn, mash], strict=True))


def strokes(beats: Sequence[Beat], text: Callable[[], str]) -> Iterator[Stroke]:
    """Press each before asking for the next. `text` gives the draft."""
    for caption, keys in beats:
        for number, key in enumerate(keys, 1):
            if keys is MASH and text().rstrip().endswith(STOPS):
                break
            yield Stroke(key, caption, READING if number == len(keys) else LETTER if isinstance(keys, str) else KEY)
