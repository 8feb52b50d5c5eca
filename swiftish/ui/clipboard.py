"""Copying out of the app."""

import os
from contextlib import suppress
from typing import Any

from textual.app import App


def copy_everywhere(app: App[Any], text: str, what: str) -> str:
    """To the app's clipboard, the terminal's and the system's. Returns what to tell the user."""
    if not text:
        return "There is nothing to copy yet."
    App.copy_to_clipboard(app, text)  # by OSC 52, which gets no answer
    return f"Copied {what}." if copy(text) else f"Copied {what}, if the terminal allows it."


def copy(text: str) -> bool:
    """To the system's clipboard and to tmux's, for terminals that ignore OSC 52. True if either took it."""
    import subprocess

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
