"""Copying out of the app."""

import os
import subprocess
from contextlib import suppress


def copy(text: str) -> bool:
    """To the system's clipboard and to tmux's, for terminals that ignore OSC 52. True if either took it."""
    import pyperclip

    copied = False
    with suppress(pyperclip.PyperclipException, OSError):
        pyperclip.copy(text)
        copied = True
    if os.environ.get("TMUX"):
        with suppress(OSError, subprocess.SubprocessError):
            command = ["tmux", "load-buffer", "-w", "-"]
            subprocess.run(command, input=text.encode(), capture_output=True, check=True, timeout=2)
            copied = True
    return copied
