"""`swiftish export`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from swiftish import paths
from swiftish.errors import SwiftishError
from swiftish.personal import transfer
from swiftish.personal.profile import Profile

app = typer.Typer(add_completion=False)


@app.command()
def export(
    file: Annotated[
        Path | None, typer.Argument(help="A new file, which only you can read. By default, standard output.")
    ] = None,
) -> None:
    """Write everything it has learned as JSON Lines. `swiftish learn` restores it."""
    with Profile(paths.home()) as profile:
        lines = (line.encode() + b"\n" for line in transfer.export(profile.store))
        if file is None or str(file) == "-":
            sys.stdout.buffer.writelines(lines)
            sys.stdout.buffer.flush()
        elif file.exists():
            raise SwiftishError(f"{file} exists; choose another name, or remove it first")
        else:
            with paths.replacing(file) as output:
                output.writelines(lines)
