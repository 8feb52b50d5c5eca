import re

import pytest


@pytest.fixture
def typed(engine):
    """A keyboard after these keys: ⌫ is Backspace, ⏎ Enter, and <name> any other named key."""

    def press(keys, text="", keyboard=None):
        if keyboard is None:
            keyboard = engine.keyboard()
            keyboard.load(text)
        for name, character in re.findall(r"<([a-z][\w+]+)>|(.)", keys):
            keyboard.press(name or {"⌫": "backspace", "⏎": "enter"}.get(character, character))
        return keyboard

    return press
