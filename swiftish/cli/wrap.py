"""`swiftish wrap`: the keyboard over another program."""

import shutil
import sys
from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path

import click

from swiftish.cli import GIVEN_ENVIRONMENT
from swiftish.cli.options import language_codes, model_options, neural_option
from swiftish.errors import SwiftishError

NOT_FOUND = 127  # as in a shell


class NotFound(click.ClickException):
    """There is no such command."""

    exit_code = NOT_FOUND


@click.command(context_settings={"allow_interspersed_args": False})
@click.option("--private", is_flag=True, help="Learn nothing and store nothing.")
@model_options
@neural_option
@click.argument("program", metavar="-- COMMAND [ARGUMENT]...", nargs=-1, required=True)
def command(
    private: bool, model: str | None, languages: Sequence[str], neural: bool | None, program: Sequence[str]
) -> None:
    """Run a program with the keyboard on the terminal's last row. F1, F2 and F3 pick; F4 turns it off and on."""
    if sys.platform == "win32":
        raise SwiftishError("wrap needs a Unix terminal, which Windows lacks; run Swiftish and the program in WSL")
    if not find_spec("pyghostty"):
        raise SwiftishError("wrap needs pyghostty, which is built only for glibc Linux and macOS, on x86-64 and ARM64")
    if not (shutil.which(program[0]) or ("/" in program[0] and Path(program[0]).exists())):
        raise NotFound(f"{program[0]!r}: command not found")
    from swiftish.wrap.launch import launch

    options = {"private": private, "model": model, "languages": language_codes(languages), "neural": neural}
    launch(program, GIVEN_ENVIRONMENT, options)
