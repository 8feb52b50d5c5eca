"""`swiftish edit`."""

import gc
import sys
from pathlib import Path
from typing import Annotated

import typer

from swiftish.cli.options import Languages, Model, Neural, open_engine
from swiftish.errors import SwiftishError
from swiftish.text.display import printable

app = typer.Typer(add_completion=False)


@app.command()
def edit(
    file: Annotated[Path, typer.Argument(help="A text file, which need not exist yet.", readable=False)],
    private: Annotated[bool, typer.Option("--private", help="Learn nothing, and store only the file.")] = False,
    model: Model = None,
    language: Languages = None,
    neural: Neural = None,
) -> None:
    """Edit a file with the keyboard: Ctrl+S saves, and Ctrl+Q quits. It works as $EDITOR."""
    gc.disable()  # until the app runs: imports make no garbage
    from swiftish.archives.edited import EditedFile

    edited = EditedFile(file)
    from swiftish.ui.editor import EditorApp
    from swiftish.ui.terminal import run

    with open_engine(model, language, False, saves=True, private=private) as engine:
        editor = EditorApp(engine, edited, neural=neural)
        try:
            run(editor)
        finally:
            try:
                editor.learn()
            except SwiftishError as error:  # a failure here would make git drop the message
                print(printable(f"swiftish: the file is saved, but not learned: {error}"), file=sys.stderr)
