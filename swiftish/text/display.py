"""Text that is safe to put on a terminal."""

_PICTURES = {code: 0x2400 + code for code in range(0x20) if chr(code) not in "\t\n"} | {0x7F: 0x2421}
_UNSHOWABLE = (*range(0x80, 0xA0), *range(0x202A, 0x202F), *range(0xD800, 0xE000))  # C1, overrides, surrogates
_HARMLESS = _PICTURES | dict.fromkeys(_UNSHOWABLE, 0xFFFD)


def printable(text: str) -> str:
    r"""The text with each control code but tab and newline as one visible character.

    >>> printable("\x1b[2J")
    '␛[2J'
    """
    return text if text.isprintable() else text.translate(_HARMLESS)
