"""Keeps our row out of what the terminal tells the program about its size and about the mouse."""

import re

from swiftish.wrap.terminal import Size, programs_share

_SIZE = re.compile(rb"\x1b\[(4|8|48);(\d{1,5});(\d{1,5})(?:;(\d{1,5});(\d{1,5}))?t")
_MOUSE = re.compile(rb"(\x1b\[<(\d{1,5});\d+;)(\d{1,5})([Mm])")
_IN_PIXELS, _IN_CELLS = b"4", b"8"
_PRESSES = range(32)  # higher buttons are moves and the wheel


def amended(report: bytes, size: Size, *, mouse_is_in_pixels: bool = False) -> bytes:
    r"""Anything else is returned as it is. A click on our row is dropped.

    >>> amended(b"\x1b[48;24;80;480;800t", Size(24, 80)), amended(b"\x1b[<0;5;24M", Size(24, 80))
    (b'\x1b[48;23;80;460;800t', b'')
    """
    if told := _SIZE.fullmatch(report):
        first, second, height, width = (int(number or 0) for number in told.groups()[1:])
        if told[1] == _IN_PIXELS:
            return b"\x1b[4;%d;%dt" % (programs_share(size._replace(height=first)).height, second)
        share = programs_share(Size(first, second, width, height))
        if told[1] == _IN_CELLS:
            return b"\x1b[8;%d;%dt" % (share.rows, share.columns)
        return b"\x1b[48;%d;%d;%d;%dt" % (share.rows, share.columns, share.height, share.width)
    rows = programs_share(size).rows
    if (mouse := _MOUSE.fullmatch(report)) and int(mouse[3]) > rows and not mouse_is_in_pixels:
        is_press = mouse[4] == b"M" and int(mouse[2]) in _PRESSES
        return b"" if is_press else b"%s%d%s" % (mouse[1], rows, mouse[4])
    return report
