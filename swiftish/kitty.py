"""Keys as a terminal sends them under the kitty keyboard protocol (https://sw.kovidgoyal.net/kitty/keyboard-protocol/).

A key is the character that it types, or a name such as `ctrl+w`. Older terminals' arrows and function keys have
the same form, `CSI code:shifted:base ; modifiers:event ; text final`, with most of it left out.
"""

import re
import sys

# Tell keys apart (1), and name the US layout's key in the same place (4). Text still arrives as text.
ENABLE = "\x1b[>5u"

_SEQUENCE = re.compile(r"\x1b\[([\d:]*)(?:;([\d:]*))?(?:;([\d:]*))?([u~A-FHPQS])", re.ASCII)
_MODIFIERS = {"alt": 2, "ctrl": 4, "hyper": 16, "meta": 32, "shift": 1, "super": 8}
_CAPS_LOCK, _RELEASE = 64, 3
_PRIVATE_USE = range(57344, 63744)  # the codes of keys that are no character

_BY_FINAL = dict(zip("ABCDFHPQS", ["up", "down", "right", "left", "end", "home", "f1", "f2", "f4"], strict=True))
_BY_NUMBER = {
    **dict(enumerate(["home", "insert", "delete", "end", "pageup", "pagedown", "home", "end"], 1)),
    **{number: f"f{n}" for n, number in enumerate([11, 12, 13, 14, 15, 17, 18, 19, 20, 21, 23, 24], 1)},
}
_KEYPAD = [*"0123456789./*-+", "enter", *"=,", "left", "right", "up", "down", "pageup", "pagedown", "home", "end"]
_BY_CODE = {
    **{9: "tab", 13: "enter", 27: "escape", 127: "backspace"},
    **{57376 + n: f"f{13 + n}" for n in range(23)},
    **dict(enumerate([*_KEYPAD, "insert", "delete"], 57399)),
}
# For terminals that do not name the US layout's key: the Russian and Greek layouts.
_LATIN = {
    **dict(zip("йцукенгшщзфывапролдячсмить", "qwertyuiopasdfghjklzxcvbnm", strict=True)),
    **dict(zip("ςερτυθιοπασδφγηξκλζχψωβνμ", "wertyuiopasdfghjklzxcvbnm", strict=True)),
}
_LEGACY = {
    **dict.fromkeys(["shift+backspace", "ctrl+h"], "backspace"),
    **dict.fromkeys(["ctrl+enter", "alt+enter", "ctrl+m"], "enter"),
    **dict.fromkeys(["shift+escape", "ctrl+escape", "ctrl+["], "escape"),
    **dict.fromkeys(["ctrl+tab", "ctrl+i"], "tab"),
    **dict.fromkeys(["ctrl+shift+space", "ctrl+2", "ctrl+shift+2", "ctrl+@"], "ctrl+space"),
    **{f"ctrl+shift+{letter}": f"ctrl+{letter}" for letter in "abcdefgjklnopqrstuvwxyz"},
    "alt+b": "ctrl+left",
    "alt+f": "ctrl+right",
}


def decode(sequence: str) -> list[str] | None:
    r"""The keys in one whole escape sequence, or None if it is not a key's. A release or a bare Shift has none.

    >>> decode("\x1b[1094::119;5u"), decode("\x1b[0;;20170:22825u"), decode("\x1b[97;1:3u"), decode("\x1b[200~")
    (['ctrl+w'], ['今', '天'], [], None)
    """
    if not (match := _SEQUENCE.fullmatch(sequence)):
        return None
    codes, state, text = map(_numbers, match.groups("")[:3])
    code, shifted, base, *_ = [*codes, 0, 0]
    modifiers, event, *_ = [*state, 0]
    bits, final = max(0, modifiers - 1), match[4]
    if final == "~" and code not in _BY_NUMBER:
        return None
    if event == _RELEASE:
        return []
    held = [name for name, bit in _MODIFIERS.items() if bits & bit]
    if typed := [chr(point) for point in text if _is_character(point)]:
        return ["ctrl+space"] if typed == [" "] and "ctrl" in held else typed
    key = _BY_NUMBER[code] if final == "~" else _name(code) if final == "u" else _BY_FINAL.get(final, "")
    if len(key) == 1 and held in ([], ["shift"]):
        return [_typed(key, _name(shifted), bool(held), bool(bits & _CAPS_LOCK))]
    if not key.isascii():  # on a Latin layout, such as Dvorak, a shortcut goes with its letter
        key = _name(base) or _LATIN.get(key, key)
    return ["+".join([*held, "space" if key == " " else key])] if key else []


def legacy(key: str) -> str:
    """The key that an older terminal sends in this one's place, where the difference means nothing to us.

    >>> legacy("shift+backspace"), legacy("shift+enter")
    ('backspace', 'shift+enter')
    """
    return _LEGACY.get(key, key)


def _numbers(field: str) -> list[int]:
    return [int(part) if 0 < len(part) < 10 else 0 for part in field.split(":")]


def _is_character(code: int) -> bool:
    return 32 <= code <= sys.maxunicode and not (0x7F <= code < 0xA0 or 0xD800 <= code < 0xE000)


def _name(code: int) -> str:
    return _BY_CODE.get(code) or (chr(code) if _is_character(code) and code not in _PRIVATE_USE else "")


def _typed(key: str, shifted: str, has_shift: bool, has_caps_lock: bool) -> str:
    """What a key types, where the terminal has not said."""
    if len(capital := key.upper()) == 1 and capital != key:
        return capital if has_shift != has_caps_lock else key
    return shifted if has_shift and shifted else key
