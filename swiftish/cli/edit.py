"""`swiftish edit`."""

import gc
import re
import sys
from collections.abc import Sequence
from pathlib import Path

import click

from swiftish.cli.options import model_options, neural_option, open_engine
from swiftish.errors import SwiftishError
from swiftish.text.display import printable

_PLACE = re.compile(r"\+(\d{0,18})(?:[:,](\d{1,18}))?", re.ASCII)


@click.command()
@click.argument("arguments", metavar="[+LINE] FILE", nargs=-1, required=True)
@click.option("--private", is_flag=True, help="Learn nothing, and store only the file.")
@model_options
@neural_option
def command(
    arguments: Sequence[str], private: bool, model: str | None, languages: Sequence[str], neural: bool | None
) -> None:
    """Edit a text file, new or not, with the keyboard: Ctrl+S saves, and Ctrl+Q quits. It works as $EDITOR."""
    file, place = _file_and_place(arguments)
    gc.disable()  # until the app runs: imports make no garbage
    from swiftish.archives.edited import EditedFile

    edited = EditedFile(file)
    from swiftish.ui.assembly import editor_app
    from swiftish.ui.parts.editor import Editor
    from swiftish.ui.terminal import run

    with open_engine(model, languages, False, saves=True, private=private, lazy=True) as engine:
        app = editor_app(engine, edited, place=place, neural=neural)
        try:
            run(app)
        finally:
            try:
                app.part(Editor).learn()
            except SwiftishError as error:  # a failure here would make git drop the message
                print(printable(f"swiftish: the file is saved, but not learned: {error}"), file=sys.stderr)


def _file_and_place(arguments: Sequence[str]) -> tuple[Path, tuple[int, int]]:
    """As other editors take them: +LINE, +LINE:COLUMN or + alone for the last line, before or after the file."""
    match [(argument, _PLACE.fullmatch(argument)) for argument in arguments]:
        case [(file, _)]:
            return Path(file), (1, 1)
        case [(_, re.Match() as place), (file, _)] | [(file, _), (_, re.Match() as place)]:
            return Path(file), (int(place[1] or sys.maxsize), int(place[2] or 1))
    raise click.UsageError("give one file, and perhaps a line such as +12")
