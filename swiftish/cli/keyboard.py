"""`swiftish`, without a command: the app."""

import gc
import sys
from collections.abc import Sequence

import click

from swiftish.cli import COMMANDS
from swiftish.cli.options import model_options, neural_option, open_engine
from swiftish.text.display import printable

_COMMANDS = "\b\nCommands (each has its own --help):\n" + "\n".join(f"  {n:9}{does}" for n, does in COMMANDS.items())


@click.command(epilog=_COMMANDS)
@click.option("--print", "once", is_flag=True, help="Enter writes the message to standard output and quits.")
@click.option("--private", is_flag=True, help="Learn nothing and store nothing.")
@model_options
@neural_option
def command(once: bool, private: bool, model: str | None, languages: Sequence[str], neural: bool | None) -> None:
    """A predictive keyboard for the terminal. Without a command, it opens the app."""
    gc.disable()  # until the app runs: imports make no garbage
    from swiftish.ui.app import SwiftishApp
    from swiftish.ui.terminal import run

    with open_engine(model, languages, False, saves=True, private=private) as engine:
        shown = SwiftishApp(engine, once=once, drafts=not once, neural=neural)
        try:
            message = run(shown)
        finally:
            if not once and (sent := shown.transcript()):
                _write("\n".join(sent))
        if once and message is None:
            sys.exit(1)
        if message is not None:
            _write(message)


def _write(text: str) -> None:
    """For a program it is exact; on a terminal, control codes are shown and not obeyed."""
    text = printable(text) if sys.stdout.isatty() else text
    sys.stdout.buffer.write(text.encode() + b"\n")
    sys.stdout.buffer.flush()
