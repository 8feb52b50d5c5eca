"""The few keys that are ours and not the program's."""

import re
from collections.abc import Mapping

from swiftish.errors import SwiftishError

PREFIX = "wrap_"  # of their names in the settings, apart from the app's: there Tab picks, and here it must not
TOGGLE, PHRASE = "toggle", "phrase"
PICKS = ("pick_middle", "pick_left", "pick_right", "pick_4", "pick_5", "pick_6", "pick_7")  # best first
DEFAULTS = {
    **dict(zip(PICKS, ("f2", "f1", "f3", "f5", "f6", "f7", "f8"), strict=True)),
    TOGGLE: "f4",
    PHRASE: "f9",
    "plain_space": "",
}
_KEY = re.compile(
    r"(alt\+)?(ctrl\+)?(shift\+)?(f[1-9]|f1[0-2]|insert|delete|home|end|pageup|pagedown|up|down|left|right)"
    r"|ctrl\+([a-gkln-z]|space)|alt\+[ac-eg-z\d]|(shift\+)?tab|[^\w\s]"
)


def bind(chosen: Mapping[str, str], slots: int) -> dict[str, str]:
    """The key of each action that has one, given the settings' `keys`.

    >>> bind({"wrap_phrase": "F4", "wrap_toggle": "Alt-S", "help": "f12"}, slots=3)
    {'pick_middle': 'f2', 'pick_left': 'f1', 'pick_right': 'f3', 'phrase': 'f4', 'toggle': 'alt+s'}
    """
    own: dict[str, str] = {}  # by key
    for name, given in chosen.items():
        if not name.startswith(PREFIX):
            continue
        if (action := name.removeprefix(PREFIX)) not in DEFAULTS:
            raise SwiftishError(f"keys.{name} is not an action; wrap's are {', '.join(PREFIX + a for a in DEFAULTS)}")
        key = re.sub(r"(?<=\w) ?[-+] ?(?=\w)", "+", given.strip().lower())
        if not _KEY.fullmatch(key):
            raise SwiftishError(f'keys.{name} = {given!r} cannot be bound; use a key such as "f6", "tab" or "alt+s"')
        if own.setdefault(key, action) != action:
            raise SwiftishError(f"keys.{PREFIX}{own[key]} and keys.{name} are both {given!r}; give each its own key")
    keys = {action: key for action, key in DEFAULTS.items() if key and key not in own and action not in own.values()}
    keys |= {action: key for key, action in own.items()}
    return {action: key for action, key in keys.items() if action not in PICKS[slots:]}
