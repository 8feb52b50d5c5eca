"""Bytes into text."""

import codecs
import io
from functools import lru_cache

# What people's editors, phones and mail programs write. With fewer to choose from, short files are guessed better.
_ENCODINGS = (
    *("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("cp1252", "cp1250", "cp1251", "cp1253", "cp1254", "cp1255", "cp1256", "koi8-r"),
    *("shift_jis", "euc-jp", "gb18030", "big5", "euc-kr"),
)
# What programs mean by these names. ASCII is what they say when they do not know.
_MEANT = {"ascii": None, "iso8859-1": "cp1252", "gb2312": "gb18030", "euc_kr": "cp949"}


def decode(data: bytes, declared: str | None = None) -> str:
    r"""The text of a user's file, in the encoding that it declares, if any. Its line ends stay as they are.

    >>> decode("Schöne Grüße\r\n".encode("cp1252"))
    'Schöne Grüße\r\n'
    >>> decode("Grüße, it".encode() + b"\x92s late")
    'Grüße, it’s late'
    """
    return data.decode(_codec(declared) or encoding_of(data), "stray-as-cp1252")


def decoding(data: bytes) -> io.TextIOWrapper:
    """The same, to be read a piece at a time."""
    return io.TextIOWrapper(io.BytesIO(data), encoding_of(data), "stray-as-cp1252", newline="\n")


def encoding_of(data: bytes) -> str:
    if _is_utf8(data):
        return "utf-8-sig" if data.startswith(codecs.BOM_UTF8) else "utf-8"
    import chardet

    found = chardet.detect(data, include_encodings=_ENCODINGS, prefer_superset=True, max_bytes=len(data) + 1)
    return found["encoding"] or "utf-8"


@lru_cache(maxsize=64)
def _codec(declared: str | None) -> str | None:
    try:
        name = codecs.lookup(declared or "ascii").name
        b"a".decode(name, "ignore")  # which fails for codecs that are not for text
    except LookupError, ValueError:
        return None
    return _MEANT.get(name, name)


def _is_utf8(data: bytes) -> bool:
    """Whether it has no more stray bytes than UTF-8 characters beyond ASCII. Detectors rule UTF-8 out for one."""
    is_wide = b"\0" in data[:1024]
    data = b"".join([line for line in io.BytesIO(data) if not line.isascii()])  # only these tell
    text = data.decode(errors="ignore")
    strays = len(data) - len(text.encode())
    return not is_wide and (not strays or strays <= len(text) - len(text.encode("ascii", "ignore")))


def _as_cp1252(error: UnicodeError) -> tuple[str, int]:
    """A stray byte is nearly always a quote, a dash or an accent that came from Windows."""
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("cp1252", "ignore"), error.end


codecs.register_error("stray-as-cp1252", _as_cp1252)
