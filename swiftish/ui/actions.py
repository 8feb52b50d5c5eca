"""Everything that a key can do, and which key does it. The keyboard's own keys come from its table."""

import re
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from swiftish.errors import SwiftishError
from swiftish.keyboard.commands import KEYS, PICKS, Command


class Stroke(NamedTuple):
    """A key, a click or a choice in the palette, on its way to whoever acts on it."""

    action: str  # its name, or "" to type the key
    key: str = ""
    time: float | None = None  # in seconds


class Action(NamedTuple):
    """Something that the user can bind to a key, or run from the palette."""

    name: str  # in the settings
    title: str
    keys: tuple[str, ...] = ()


def name_of(command: Command) -> str:
    return command.name.lower()


def _keyboards(command: Command, title: str) -> Action:
    return Action(name_of(command), title, tuple(key for key in KEYS if KEYS[key] == command))


TYPING = (
    _keyboards(Command.PICK_LEFT, "Take the left word"),
    _keyboards(Command.PICK_MIDDLE, "Take the best word"),
    _keyboards(Command.PICK_RIGHT, "Take the word right of the best"),
    *(_keyboards(pick, f"Take the {place}th word") for place, pick in enumerate(PICKS[3:], 4)),
    _keyboards(Command.PLAIN_SPACE, "Keep what I typed, and add a space"),
    _keyboards(Command.KEEP, "Keep what I typed"),
    _keyboards(Command.WORD_RIGHT, "Take the next dimmed word"),
    _keyboards(Command.NEW_LINE, "Start a new line"),
)
MESSAGES = (
    _keyboards(Command.SEND, "Send the message"),
    Action("multiline", "Multi-line mode on or off", ("ctrl+l",)),
    Action("copy", "Copy the draft, or the last message", ("ctrl+o",)),
    Action("copy_all", "Copy everything sent in this run", ("f8",)),
)
FILE = (
    Action("save", "Save the file", ("ctrl+s",)),
    Action("copy", "Copy the whole text", ("ctrl+o",)),
)
OFFER = (  # with second keys, as is the inspector, for when a slot has the first
    Action("get_transformer", "Download the transformer", ("f6", "ctrl+r")),
    Action("decline_transformer", "Never offer the transformer again", ("f4", "f10")),
)
COMMON = (
    Action("typical", "Another typical sentence", ("ctrl+t",)),
    Action("inspector", "Inspector: why these words", ("f5", "f12")),
    Action("forget", "Forget a suggestion", ("ctrl+f",)),
    Action("private", "Private mode on or off", ("ctrl+n",)),
    Action("stats", "Your statistics", ("f9",)),
    Action("undo", "Undo", ("ctrl+z",)),
    Action("redo", "Redo", ("ctrl+y",)),
    Action("select_all", "Select all", ("f7",)),
    Action("cut", "Cut the selection, or the line", ("ctrl+x",)),
    Action("copy_selection", "Copy the selection; with none, quit", ("ctrl+c",)),
    Action("paste", "Paste what was cut or copied here", ("ctrl+v",)),
    Action("delete_word", "Delete the word before the cursor", ("ctrl+w",)),
    Action("insert_tab", "Insert a tab character"),
    Action("change_theme", "Theme"),
    Action("command_palette", "Commands and settings", ("ctrl+p",)),
    Action("help", "Help", ("ctrl+g",)),
    Action("quit", "Quit", ("ctrl+q",)),
)
_NAMES = list(dict.fromkeys(action.name for action in (*TYPING, *MESSAGES, *FILE, *OFFER, *COMMON)))
_WRAPPERS = "wrap_"  # names that start so are `swiftish wrap`'s, which checks them
# What terminals can send. Ctrl+H, Ctrl+I and Ctrl+M are Backspace, Tab and Enter to them.
_KEY = re.compile(
    r"(ctrl\+)?(shift\+)?(f[1-9]|f1\d|f2[0-4]|insert|delete|home|end|pageup|pagedown|up|down|left|right)"
    r"|ctrl\+([a-gj-ln-z]|space)|alt\+[ac-eg-z]|(shift\+)?tab|shift\+enter|escape|[^\w\s]"
)


class Keymap:
    """The defaults, with the user's own keys in place of them. Of two actions with one default, the earlier has it."""

    def __init__(self, actions: Iterable[Action]) -> None:
        self._all = tuple(actions)
        self.defaults = {key for action in self._all for key in action.keys}
        self.bind({})

    @classmethod
    def check(cls, chosen: Mapping[str, str]) -> None:
        """Raise a SwiftishError if the app or the editor would refuse these keys."""
        for own in (*MESSAGES, *OFFER), FILE:
            cls((*TYPING, *own, *COMMON)).bind(chosen)

    def bind(self, chosen: Mapping[str, str], slots: int = len(PICKS)) -> None:
        """A slot that is not on the bar has no action, and leaves its key to another."""
        absent = set(map(name_of, PICKS[slots:]))
        actions = {action.name: action for action in self._all if action.name not in absent}
        own: dict[str, str] = {}
        for name, given in chosen.items():
            if name.startswith(_WRAPPERS):
                continue
            key = _checked(name, given)
            if name in actions and own.setdefault(key, name) != name:
                raise SwiftishError(f"keys.{own[key]} and keys.{name} are both {given!r}; give each its own key")
        self.actions, self.by_key = actions, own
        for action in actions.values():
            for key in () if action.name in chosen else action.keys:
                self.by_key.setdefault(key, action.name)

    def labels(self, name: str) -> list[str]:
        return [label(key) for key, bound in self.by_key.items() if bound == name]

    def label(self, name: str) -> str:
        return next(iter(self.labels(name)), "")


def label(key: str) -> str:
    return {"escape": "Esc", " ": "Space"}.get(key) or (key.title() if len(key) > 1 else key)


def _checked(name: str, key: str) -> str:
    if name not in _NAMES:
        from difflib import get_close_matches

        guess = "".join(f" (did you mean {close}?)" for close in get_close_matches(name, _NAMES, 1))
        raise SwiftishError(f"keys.{name} is not an action{guess}; the actions are {', '.join(_NAMES)}")
    spelled = re.sub(r"(?<=\w) ?[-+] ?(?=\w)", "+", key.strip().lower())
    spelled = {"esc": "escape"}.get(spelled, spelled)
    if not _KEY.fullmatch(spelled):
        raise SwiftishError(
            f"keys.{name} = {key!r} is not a key that can be bound; "
            'use one such as "f4", "insert", "pagedown", "ctrl+r", "alt+r" or a symbol such as "§"'
        )
    return spelled
