"""`swiftish`, without a command: the app."""

import gc
import re
import sys
from collections.abc import Sequence
from typing import BinaryIO

import click

from swiftish.cli import COMMANDS
from swiftish.cli.options import model_options, neural_option, open_engine
from swiftish.errors import SwiftishError
from swiftish.text.display import printable

LARGEST_SCREEN = 10_000_000  # bytes
_CONTROLS = re.compile(r"\x1b\[[0-?]*[ -/]*[@-~]|\0")  # such as the colours of a captured pane
_COMMANDS = "\b\nCommands (each has its own --help):\n" + "\n".join(f"  {n:9}{does}" for n, does in COMMANDS.items())


@click.command(epilog=_COMMANDS)
@click.option("--print", "once", is_flag=True, help="Enter writes the message to standard output and quits.")
@click.option(
    "--screen",
    type=click.File("rb"),
    metavar="FILE",
    help="Text that you are answering, or - for standard input. Its words are offered, and never stored.",
)
@click.option("--private", is_flag=True, help="Learn nothing and store nothing.")
@model_options
@neural_option
@click.version_option(package_name="swiftish", message="swiftish %(version)s")
def command(
    once: bool, screen: BinaryIO | None, private: bool, model: str | None, languages: Sequence[str], neural: bool | None
) -> None:
    """A predictive keyboard for the terminal. Without a command, it opens the app."""
    gc.disable()  # until the app runs: imports make no garbage
    from swiftish.ui.assembly import message_app
    from swiftish.ui.parts.composer import Composer
    from swiftish.ui.parts.drafting import DraftRecovery
    from swiftish.ui.terminal import run

    around = _read(screen) if screen else ""
    with open_engine(model, languages, False, saves=True, private=private, lazy=True) as engine:
        app = message_app(engine, once=once, screen=around, drafts=not once, offer=not once, neural=neural)
        try:
            message = run(app)
        finally:
            if not once and (left := [*app.part(Composer).transcript(), *app.part(DraftRecovery).stranded]):
                _write("\n".join(left))
        if once and message is None:
            sys.exit(1)
        if message is not None:
            _write(message)


def _read(screen: BinaryIO) -> str:
    from swiftish.archives.decoding import decode

    if screen.isatty():
        raise SwiftishError("--screen needs a file or a pipe, not the terminal")
    if len(data := screen.read(LARGEST_SCREEN + 1)) > LARGEST_SCREEN:
        raise SwiftishError(f"--screen takes up to {LARGEST_SCREEN // 10**6} MB; give it the last lines, with tail")
    return "\n".join(_CONTROLS.sub("", decode(data)).splitlines()).rstrip()


def _write(text: str) -> None:
    """For a program it is exact; on a terminal, control codes are shown and not obeyed."""
    text = printable(text) if sys.stdout.isatty() else text
    sys.stdout.buffer.write(text.encode() + b"\n")
    sys.stdout.buffer.flush()
