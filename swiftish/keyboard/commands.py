"""What a keyboard can be told to do, and the one table of the keys that tell it."""

from enum import Enum, auto


class Command(Enum):
    """Anything but typing a character. In lower case, its name is the action's in the settings."""

    SPACE = auto()
    PLAIN_SPACE = auto()
    KEEP = auto()
    BACKSPACE = auto()
    ENTER = auto()
    SEND = auto()
    NEW_LINE = auto()
    LEFT = auto()
    RIGHT = auto()
    WORD_RIGHT = auto()
    HOME = auto()
    END = auto()
    PICK_MIDDLE = auto()
    PICK_LEFT = auto()
    PICK_RIGHT = auto()
    PICK_4 = auto()
    PICK_5 = auto()
    PICK_6 = auto()
    PICK_7 = auto()


PICKS = (  # by the rank of the suggestion that each takes
    *(Command.PICK_MIDDLE, Command.PICK_LEFT, Command.PICK_RIGHT),
    *(Command.PICK_4, Command.PICK_5, Command.PICK_6, Command.PICK_7),
)
LEFT_TO_RIGHT = (1, 0, 2, 3, 4, 5, 6)  # the ranks as the slots stand on the screen, which is the order of their F keys

KEYS = {
    " ": Command.SPACE,
    "ctrl+space": Command.PLAIN_SPACE,
    "escape": Command.KEEP,
    "backspace": Command.BACKSPACE,
    "enter": Command.ENTER,
    "ctrl+s": Command.SEND,
    "ctrl+j": Command.NEW_LINE,
    "shift+enter": Command.NEW_LINE,
    "left": Command.LEFT,
    "right": Command.RIGHT,
    "ctrl+right": Command.WORD_RIGHT,
    "home": Command.HOME,
    "end": Command.END,
    "tab": Command.PICK_LEFT,
    "shift+tab": Command.PICK_RIGHT,
    **{f"f{place}": PICKS[rank] for place, rank in enumerate(LEFT_TO_RIGHT, 1)},
}
ALIASES = {"space": " ", "ctrl+@": "ctrl+space", "ctrl+h": "backspace", "shift+backspace": "backspace"}


def is_key(key: str) -> bool:
    """Whether it is a character, or the name of a key in the table."""
    return len(key) == 1 or ALIASES.get(key, key) in KEYS
