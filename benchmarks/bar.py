"""What a user gets from the real bar, through `swiftish replay`: words, phrases, and the screen as context."""

import json
import re
from pathlib import Path
from typing import Any

from benchmarks.harness import SWIFTISH, Setup, Talk, means, messages, split, table, talking
from benchmarks.prediction import LEARNED, SCORED
from swiftish.personal.tally import Tally
from swiftish.stats.evaluation import type_message

SCREEN = 20  # lines of a chat
HEADER = ["", "Top 3", "Keys saved", "With Space alone", "Phrases: right", "Phrases: words for no key"]
WORD = re.compile(r"[^\W\d_]+(?:'[^\W\d_]+)*")


def report(setup: Setup) -> str:
    runs = [
        ("Everyday text, day one", "general", 0, 0),
        ("Technical prose, day one", "technical", 0, 0),
        ("After 10,000 of the writer's words", "authors", LEARNED, 0),
        ("A chat, day one", "conversations", 0, 0),
        ("A chat, with its last 20 lines on the screen", "conversations", 0, SCREEN),
    ]
    rows = [
        [name, *(f"{share:.1%}" for share in means(_score(setup, path, *how) for path in paths))]
        for name, kind, *how in runs
        if (paths := setup.files(kind))
    ]
    return table(HEADER, rows)


def _score(setup: Setup, path: Path, learned: int, shown: int) -> list[float]:
    lines, home = messages(path), setup.home()
    history, rest = split(lines, min(learned, sum(len(line.split()) for line in lines) * 2 // 3))
    with talking(f"{SWIFTISH} pipe --save", home) as pipe:
        for line in history:
            pipe.tell(f"train\t{line}")
    is_chat, first = path.parent.name == "conversations", len(history)
    with talking(f"{SWIFTISH} replay", home) as replay:
        reader = Reader(replay)
        for number, line in list(enumerate(split(rest, SCORED)[0], first))[SCREEN * is_chat :]:
            reader.read(line.partition(" ")[2] if is_chat else line, "\n".join(lines[number - shown : number]))
    bar = reader.bar
    return [
        bar.top3 / bar.words,
        bar.saved,
        reader.space.saved,
        reader.right / max(reader.shown, 1),
        reader.free / bar.words,
    ]


class Reader:
    """Looks at the bar before every letter. A pick counts only with the right capitals."""

    def __init__(self, replay: Talk) -> None:
        self._replay, self.bar, self.space = replay, Tally(), Tally()
        self.shown = self.right = self.free = 0  # phrases that ran on past the right word; right ones; their words

    def read(self, message: str, screen: str) -> None:
        replies: dict[tuple[str, str], Any] = {}

        def after(before: str, typed: str) -> Any:
            if (before, typed) not in replies:
                request = {"text": before, "keys": list(typed), "screen": screen}
                replies[before, typed] = json.loads(self._replay.ask(json.dumps(request)))
            return replies[before, typed]

        self.bar += type_message(message, lambda *keys: after(*keys)["suggestions"])
        self.space += type_message(message, lambda *keys: [after(*keys)["space"]])
        reached = 0
        for word in WORD.finditer(message):
            for at in range(max(word.start(), reached), word.end()):
                ghost = after(message[: word.start()], message[word.start() : at])["ghost"]
                beyond = ghost[word.end() - at :]
                if ghost.startswith(message[at : word.end()]) and not beyond[:1].isalpha():
                    self.shown += bool(added := len(WORD.findall(beyond)))
                    if added and holds(message, at, ghost):
                        self.right, self.free, reached = self.right + 1, self.free + added, at + len(ghost)
                    break


def holds(message: str, at: int, text: str) -> bool:
    """Whether the message goes on with this text, to the end of a word."""
    return message.startswith(text, at) and not message[at + len(text) :][:1].isalpha()
