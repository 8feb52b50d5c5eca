"""Everything that a key can do, and which key does it."""

import re
from collections.abc import Iterable, Mapping
from difflib import get_close_matches
from typing import NamedTuple

from swiftish.errors import SwiftishError


class Action(NamedTuple):
    name: str  # in the settings
    title: str
    keys: tuple[str, ...] = ()
    presses: str = ""  # the key that the text box knows it by; without one, the app has an `action_` method


TYPING = (
    Action("pick_left", "Take the left word", ("tab", "f1"), "tab"),
    Action("pick_middle", "Take the middle word", ("f2",), "f2"),
    Action("pick_right", "Take the right word", ("shift+tab", "f3"), "shift+tab"),
    Action("plain_space", "Keep what I typed, and add a space", ("ctrl+space",), "ctrl+space"),
    Action("keep", "Keep what I typed", ("escape",), "escape"),
)
MESSAGES = (
    Action("send", "Send the message", ("ctrl+s",)),
    Action("new_line", "Start a new line", ("ctrl+j", "shift+enter"), "ctrl+j"),
    Action("multiline", "Multi-line mode on or off", ("ctrl+l",)),
    Action("copy", "Copy the draft, or the last message", ("ctrl+o",)),
    Action("copy_all", "Copy everything sent in this run", ("f8",)),
)
FILE = (
    Action("save", "Save the file", ("ctrl+s",)),
    Action("new_line", "Start a new line", ("ctrl+j", "shift+enter"), "ctrl+j"),
    Action("copy", "Copy the whole text", ("ctrl+o",)),
)
COMMON = (
    Action("typical", "Another typical sentence", ("ctrl+t",)),
    Action("inspector", "Inspector: why these words", ("f5",)),
    Action("forget", "Forget a suggestion", ("ctrl+f",)),
    Action("private", "Private mode on or off", ("ctrl+n",)),
    Action("stats", "Your statistics", ("f9",)),
    Action("undo", "Undo", ("ctrl+z",), "ctrl+z"),
    Action("redo", "Redo", ("ctrl+y",), "ctrl+y"),
    Action("select_all", "Select all", ("f7",), "f7"),
    Action("cut", "Cut the selection, or the line", ("ctrl+x",), "ctrl+x"),
    Action("copy_selection", "Copy the selection; with none, quit", ("ctrl+c",)),
    Action("paste", "Paste what was cut or copied here", ("ctrl+v",), "ctrl+v"),
    Action("delete_word", "Delete the word before the cursor", ("ctrl+w",), "ctrl+w"),
    Action("insert_tab", "Insert a tab character", (), "\t"),
    Action("change_theme", "Theme"),
    Action("command_palette", "Commands and settings", ("ctrl+p",)),
    Action("help", "Help", ("ctrl+g",)),
    Action("quit", "Quit", ("ctrl+q",)),
)
_NAMES = list(dict.fromkeys(action.name for action in (*TYPING, *MESSAGES, *FILE, *COMMON)))
# What terminals can send. Ctrl+H, Ctrl+I and Ctrl+M are Backspace, Tab and Enter to them.
_KEY = re.compile(
    r"(ctrl\+)?(shift\+)?(f[1-9]|f1\d|f2[0-4]|insert|delete|home|end|pageup|pagedown|up|down|left|right)"
    r"|ctrl\+([a-gj-ln-z]|space)|alt\+[ac-eg-z]|(shift\+)?tab|shift\+enter|escape|[^\w\s]"
)


class Keymap:
    """The defaults, with the user's own keys in place of them."""

    def __init__(self, actions: Iterable[Action], chosen: Mapping[str, str]) -> None:
        self.actions = {action.name: action for action in actions}
        self.defaults = {key for action in self.actions.values() for key in action.keys}
        self.bind(chosen)

    @classmethod
    def check(cls, chosen: Mapping[str, str]) -> None:
        """Raise a SwiftishError if the app or the editor would refuse these keys."""
        for own in MESSAGES, FILE:
            cls((*TYPING, *own, *COMMON), chosen)

    def bind(self, chosen: Mapping[str, str]) -> None:
        own: dict[str, Action] = {}
        for name, given in chosen.items():
            key = _checked(name, given)
            if name in self.actions and own.setdefault(key, self.actions[name]).name != name:
                raise SwiftishError(f"keys.{own[key].name} and keys.{name} are both {given!r}; give each its own key")
        defaults = {key: action for action in self.actions.values() for key in action.keys if action.name not in chosen}
        self.by_key = defaults | own

    def labels(self, name: str) -> list[str]:
        return [label(key) for key, action in self.by_key.items() if action.name == name]

    def label(self, name: str) -> str:
        return next(iter(self.labels(name)), "")


def label(key: str) -> str:
    return "Esc" if key == "escape" else key.title()


def _checked(name: str, key: str) -> str:
    if name not in _NAMES:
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
