"""`swiftish edit`."""

import gc
import sys
from collections.abc import Sequence
from pathlib import Path

import click

from swiftish.cli.options import model_options, neural_option, open_engine
from swiftish.errors import SwiftishError
from swiftish.text.display import printable


@click.command()
@click.argument("file", type=click.Path(path_type=Path, readable=False))
@click.option("--private", is_flag=True, help="Learn nothing, and store only the file.")
@model_options
@neural_option
def command(file: Path, private: bool, model: str | None, languages: Sequence[str], neural: bool | None) -> None:
    """Edit a text file, new or not, with the keyboard: Ctrl+S saves, and Ctrl+Q quits. It works as $EDITOR."""
    gc.disable()  # until the app runs: imports make no garbage
    from swiftish.archives.edited import EditedFile

    edited = EditedFile(file)
    from swiftish.ui.editor import EditorApp
    from swiftish.ui.terminal import run

    with open_engine(model, languages, False, saves=True, private=private) as engine:
        editor = EditorApp(engine, edited, neural=neural)
        try:
            run(editor)
        finally:
            try:
                editor.learn()
            except SwiftishError as error:  # a failure here would make git drop the message
                print(printable(f"swiftish: the file is saved, but not learned: {error}"), file=sys.stderr)
