"""A prompt like an assistant's: it hides the cursor, draws its own in a box that wraps words, and takes a read of
several keys for a paste, which it shows in brackets."""

import os
import textwrap
import tty
from pathlib import Path

tty.setraw(0)
text, height = "", 0
os.write(1, "\x1b[?25l<mira> ready: is the 数据 in Quillfeather yet?\r\n".encode())
while True:
    lines = textwrap.wrap(text + "█", 22)
    rows = [f"│ {'>' if n == 0 else ' '} {line:22} │".replace("█", "\x1b[7m \x1b[m") for n, line in enumerate(lines)]
    os.write(1, ("\x1b[A" * height + "\r\x1b[J" + "".join(row + "\r\n" for row in rows)).encode())
    height, key = len(rows), os.read(0, 4096).decode()
    if key == "\r":
        break
    text = text[:-1] if key == "\x7f" else text + (key if len(key) == 1 else f"[{key}]")
Path("out").write_text(text)
