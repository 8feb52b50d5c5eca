"""Bytes into text."""

# What people's editors, phones and mail programs write. With fewer to choose from, short files are guessed better.
_ENCODINGS = (
    *("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("cp1252", "cp1250", "cp1251", "cp1253", "cp1254", "cp1255", "cp1256", "koi8-r"),
    *("shift_jis", "euc-jp", "gb18030", "big5", "euc-kr"),
)


def encoding_of(data: bytes) -> str:
    import chardet

    found = chardet.detect(data, include_encodings=_ENCODINGS, prefer_superset=True, max_bytes=len(data) + 1)
    return found["encoding"] or "utf-8"


def decode(data: bytes) -> str:
    r"""The text of a user's file. Its line ends stay as they are.

    >>> decode("Schöne Grüße\r\n".encode("cp1252"))
    'Schöne Grüße\r\n'
    """
    return data.decode(encoding_of(data), "replace")
