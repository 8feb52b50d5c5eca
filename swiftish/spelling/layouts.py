"""Which keys touch."""

from collections.abc import Iterable

_QWERTY = ("qwertyuiop", "asdfghjkl;'", "zxcvbnm")
_QWERTZ = ("qwertzuiop", "asdfghjkl", "yxcvbnm")
_ROWS = {
    **dict.fromkeys(["de", "cs", "sk", "hu", "sl", "sh"], _QWERTZ),
    "fr": ("azertyuiop", "qsdfghjklm", "wxcvbn"),
    "he": ("/'קראטוןםפ", "שדגכעיחלךף", "זסבהנמצתץ"),
    "ru": ("йцукенгшщзхъ", "фывапролджэ", "ячсмитьбю"),
    "uk": ("йцукенгшщзхї", "фівапролджє", "ячсмитьбю"),
    "el": (";ςερτυθιοπ", "ασδφγηξκλ", "ζχψωβνμ"),
}
_MEANT_BY = dict(zip("1234567890;", ["q", "qw", "we", "er", "rt", "ty", "yu", "ui", "io", "op", "'"], strict=True))


def without_stray_key(term: str) -> list[str]:
    """The string with a letter for its one digit, or an apostrophe for its one semicolon, by the keys' places.

    >>> without_stray_key("w9rld"), without_stray_key("don;t"), without_stray_key("mp3"), without_stray_key("sha256")
    (['wirld', 'world'], ["don't"], [], [])
    """
    strays = [key for key in term if key in _MEANT_BY]
    if len(strays) != 1 or (len(term) < 4 and strays != [";"]):
        return []
    return [term.replace(strays[0], letter) for letter in _MEANT_BY[strays[0]]]


def neighbours(languages: Iterable[str]) -> tuple[set[str], set[str]]:
    """The pairs of letters that are side by side on these languages' keyboards, and those a row apart.

    >>> beside, above = neighbours(["en"])
    >>> "rt" in beside, "gt" in above, "ht" in above
    (True, True, False)
    """
    beside, above = set(), set()
    for rows in {_ROWS.get(language, _QWERTY) for language in languages} or {_QWERTY}:
        for upper, row in zip(("", *rows), rows, strict=False):
            for column, letter in enumerate(row):
                beside |= {letter + other for other in row[column + 1 : column + 2]}
                above |= {letter + other for other in upper[column : column + 2]}  # each row is set off to the right
    return beside | {pair[::-1] for pair in beside}, above | {pair[::-1] for pair in above}
