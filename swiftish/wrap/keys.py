"""Splits what the terminal sends into keys, each with the bytes that stand for it."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from swiftish import kitty

# Besides characters and names such as "ctrl+w", a key may be one of these.
OTHER = "other"  # a paste, a click, or a key that we do not know: anything may have happened to the text
IDLE = "idle"  # a release, a bare Shift or a move of the mouse: nothing has
REPORT = "report"  # the terminal's answer to the program

BURST = 5  # so many characters in one read were pasted, not typed
BURST_GAP = 0.01  # seconds, within which the rest of a paste follows
_PASTE_START, _PASTE_END = b"\x1b[200~", b"\x1b[201~"
_TOKEN = re.compile(
    rb"""(?P<text>  [^\x00-\x1f\x7f]+ )
       | (?P<mouse> \x1b\[M[\x20-\xff]{3} | \x1b\[<?\d+;\d+;\d+[Mm] )
       | (?P<string> \x1b[]P_][^\x07\x1b]*+(?:\x07|\x1b\\) )
       | (?P<unfinished> \x1b(?:\[M.{0,2} | \[\[ | \[[ -?]*+ | O | []P_][^\x07\x1b]*+\x1b?)?\Z )
       | (?P<sequence> \x1b\[\[[A-E] | \x1b\[[ -?]*+[@-~] | \x1bO[ -~] )
       | \x1b[^\x1b\x80-\xff] | .""",
    re.VERBOSE | re.DOTALL,
)
_UNFINISHED_CHARACTER = re.compile(rb"(?:[\xc2-\xf4]|[\xe0-\xf4][\x80-\xbf]|[\xf0-\xf4][\x80-\xbf]{2})\Z")
_REPORT = re.compile(rb"\x1b\[(?:[IO]|[?>=].*|.+[Rtny])")
_MODIFY_OTHER_KEYS = re.compile(r"\x1b\[27;(\d+);(\d+)~")  # xterm's
_CONTROLS = {
    **{bytes([code]): f"ctrl+{chr(code + 96)}" for code in range(1, 27)},
    **{b"\0": "ctrl+space", b"\t": "tab", b"\r": "enter", b"\x1b": "escape", b"\x7f": "backspace", b"\b": "backspace"},
    b"\x1b[Z": "shift+tab",
    b"\x1bOR": "f3",
    **{b"\x1b[[%c" % letter: f"f{number}" for number, letter in enumerate(b"ABCDE", 1)},  # the Linux console's
}
_MOTION, _WHEEL = 32, 64
_ALL_KEYS_AS_SEQUENCES, _WITH_TEXT = 8, 16  # flags of the kitty protocol


class Key(NamedTuple):
    """A character or a name, what the program would get for it, and the second at which it came."""

    name: str
    data: bytes
    time: float


class Decoder:
    """Every byte that goes in comes out in one key's data, in order."""

    def __init__(self) -> None:
        self.unfinished = b""
        self._in_paste = False
        self._burst_at = -BURST_GAP

    def feed(self, data: bytes, time: float) -> list[Key]:
        data, self.unfinished = self.unfinished + data, b""
        keys = [Key(name, part, time) for name, part in self._split(data)]
        is_burst = sum(len(key.name) == 1 for key in keys) >= BURST or time - self._burst_at < BURST_GAP
        if is_burst and any(len(key.name) == 1 for key in keys):
            self._burst_at = time
            return _as_paste(keys)
        return keys

    def flush(self, time: float) -> list[Key]:
        """Nothing more has come, so what looked like the start of a sequence was a key."""
        if self._in_paste or not self.unfinished:
            return []
        data, self.unfinished = self.unfinished, b""
        return [Key(_name(data), data, time)]

    def _split(self, data: bytes) -> Iterator[tuple[str, bytes]]:
        position = 0
        while position < len(data):
            if self._in_paste or data.startswith(_PASTE_START, position):
                pasted, end, _ = data[position:].partition(_PASTE_END)
                self._in_paste = not end
                if not end and _PASTE_END.startswith(tail := pasted[pasted.rfind(b"\x1b") :]):
                    pasted, self.unfinished = pasted[: -len(tail)], tail
                yield OTHER, pasted + end
                position += len(pasted + end + self.unfinished)
                continue
            token = _TOKEN.match(data, position)
            assert token
            part, position = token[0], token.end()
            match token.lastgroup:
                case "text":
                    if position == len(data) and (cut := _UNFINISHED_CHARACTER.search(part[-3:])):
                        part, self.unfinished = part[: -len(cut[0])], cut[0]
                    for character in part.decode(errors="surrogateescape"):
                        yield (
                            character if character.isprintable() else OTHER,
                            character.encode(errors="surrogateescape"),
                        )
                case "unfinished":
                    self.unfinished = part
                case "mouse":
                    yield IDLE if _button(part) & (_MOTION | _WHEEL) else OTHER, part
                case "string":
                    yield REPORT, part
                case _:
                    yield _name(part), part


def encode(key: str, erase: bytes, kitty_flags: int) -> bytes:
    r"""A character or "backspace", as this program expects it of the terminal.

    >>> encode("é", b"\x7f", 1).decode(), encode("backspace", b"\x7f", 8), encode("T", b"\x7f", 24)
    ('é', b'\x1b[127u', b'\x1b[116;2;84u')
    """
    if not kitty_flags & _ALL_KEYS_AS_SEQUENCES:
        return erase if key == "backspace" else key.encode()
    if key == "backspace":
        return b"\x1b[127u"
    unshifted = key.lower()[0]
    text = f";{ord(key)}" if kitty_flags & _WITH_TEXT else ""
    return f"\x1b[{ord(unshifted)};{1 + (unshifted != key)}{text}u".encode()


def _as_paste(keys: list[Key]) -> list[Key]:
    """One key for all but the reports, which must still be amended."""
    joined: list[list[Key]] = []
    for key in keys:
        if joined and REPORT not in (key.name, joined[-1][0].name):
            joined[-1].append(key)
        else:
            joined.append([key if key.name == REPORT else key._replace(name=OTHER)])
    return [run[0]._replace(data=b"".join(key.data for key in run)) for run in joined]


def _name(data: bytes) -> str:
    if name := _CONTROLS.get(data):
        return name
    if _REPORT.fullmatch(data):
        return REPORT
    sequence = data.decode("latin-1")
    if len(sequence) == 2 and sequence[0] == "\x1b":
        return kitty.legacy("alt+" + _CONTROLS.get(data[1:], sequence[1]))
    match kitty.decode(_MODIFY_OTHER_KEYS.sub("\x1b[\\2;\\1u", sequence).replace("\x1bO", "\x1b[")):
        case []:
            return IDLE
        case [key]:
            return kitty.legacy(key)
    return OTHER


def _button(report: bytes) -> int:
    if report.startswith(b"\x1b[M"):
        return report[3] - 32
    number = int(report[2:].lstrip(b"<").partition(b";")[0][:9])
    return number if report.startswith(b"\x1b[<") else number - 32
