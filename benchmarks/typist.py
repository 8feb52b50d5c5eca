"""A typist who relies on the bar and presses every real key of whole messages, through `swiftish replay`."""

import json
import re
from itertools import product
from pathlib import Path
from typing import Any

from benchmarks.bar import WORD, holds
from benchmarks.harness import SWIFTISH, Setup, Talk, means, messages, split, table, talking
from benchmarks.prediction import LEARNED

SCORED = 1000  # words of each writer
PICKS = ("f2", "f1", "f3", "f4", "f5", "f6", "f7")
SHIFTED = set('~!@#$%^&*()_+{}|:"<>?')
_STRETCH = re.compile(r"\S*(?:(?<=[,.!?;:]) \S+)* ?")  # to the next space that follows no mark


def report(setup: Setup) -> str:
    keyboards = [(f"**Swiftish**, {slots} slots", SWIFTISH, f"slots = {slots}") for slots in (3, 5, 7)]
    keyboards += [(name, command, "") for name, command in setup.keyboards.items()]
    rows = [
        [name, f"{means([_saved(setup, command, settings, path)] for path in setup.files('authors'))[0]:.1%}"]
        for name, command, settings in keyboards
    ]
    return table(["", "Real keys saved"], rows)


def _saved(setup: Setup, command: str, settings: str, path: Path) -> float:
    history, rest = split(messages(path), LEARNED)
    ((home := setup.home()) / "settings.toml").write_text(settings)
    with talking(f"{command} pipe --save", home) as pipe:
        pipe.tell("\n".join(f"train\t{line}" for line in history))
    lines = split(rest or history, SCORED)[0]
    with talking(f"{command} replay", home) as replay:
        pressed = sum(cost(Typist(replay, line).send()) for line in lines)
    return 1 - pressed / sum(cost([*line, "enter"]) for line in lines)


def cost(keys: list[str]) -> int:
    """Shift and Ctrl are keys too."""
    return sum(2 if key.isupper() or key in SHIFTED or key.startswith("ctrl+") else 1 for key in keys)


class Typist:
    """Knows the keyboard well: leaves out Shift, and the space after a mark, wherever the text still comes right."""

    def __init__(self, replay: Talk, message: str) -> None:
        self._replay, self._message = replay, message
        self._words = {place: word for word in WORD.finditer(message) for place in range(*word.span())}
        self._answers: dict[tuple[str, ...], Any] = {}

    def send(self) -> list[str]:
        """Write the message and send it. Returns the keys."""
        message, text, keys = self._message, "", list[str]()
        while text.rstrip(" ") != message:
            stretch = _STRETCH.match(message, len(text))[0]
            ways = (self._write(text, stretch, *lazily) for lazily in product((False, True), repeat=2))
            best = min(filter(None, ways), key=lambda way: cost(way[0]) - len(way[1]), default=None)
            more, text = best or ([*stretch, "escape"], text + stretch)  # typed out, and defended
            keys += more
        is_exact = self._after("", keys)["text"].rstrip(" ") == message
        self._after(*(("", [*keys, "enter"]) if is_exact else (message, ["enter"])))
        return [*keys, "enter"]

    def _write(self, text: str, stretch: str, skips_shift: bool, skips_spaces: bool) -> tuple[list[str], str] | None:
        """The keys for a stretch and the text after them, or None if it does not come right this way."""
        message, keys, at, end = self._message, list[str](), len(text), len(text) + len(stretch)
        while at < end:
            state, character, word = self._after(text, keys), message[at], self._words.get(at)
            ghost = state.get("ghost", "")
            if word and at + len(ghost) > word.end() + 1 and holds(message, at, ghost):
                keys, at = [*keys, "right"], at + len(ghost)
                end = max(end, _STRETCH.match(message, at + message.startswith(" ", at)).end())
            elif word and word[0] in state["suggestions"] and message[word.end() : word.end() + 1] in " ,.!?;:)":
                keys, at = [*keys, PICKS[state["suggestions"].index(word[0])]], word.end()
            elif character in "?!" and character in state["suggestions"]:  # to spare Shift
                keys, at = [*keys, PICKS[state["suggestions"].index(character)]], at + 1
            elif character != " ":
                keys, at = [*keys, character.lower() if skips_shift else character], at + 1
            else:
                at += 1
                if not (state["text"].endswith(" ") or (skips_spaces and at < end)):
                    is_harmless = self._after(text, [*keys, " "])["text"].lower() == message[:at].lower()
                    keys = [*keys, " " if is_harmless else "ctrl+space"]
        written = self._after(text, keys)["text"]
        return (keys, written) if written.rstrip(" ") == message[:at].rstrip(" ") and len(written) >= at else None

    def _after(self, text: str, keys: list[str]) -> Any:
        if (request := (text, *keys)) not in self._answers:
            self._answers[request] = json.loads(self._replay.ask(json.dumps({"text": text, "keys": keys})))
        return self._answers[request]
