"""`swiftish export`."""

import sys
from itertools import batched
from pathlib import Path

import click

from swiftish import paths
from swiftish.errors import SwiftishError
from swiftish.personal import transfer
from swiftish.personal.profile import Profile

_LINES_AT_ONCE = 1000


@click.command()
@click.argument("file", type=click.Path(path_type=Path), required=False)
def command(file: Path | None) -> None:
    """Write everything it has learned as JSON Lines. `swiftish learn` restores it.

    FILE is a new file, which only you can read. By default, it goes to standard output.
    """
    with Profile(paths.home()) as profile:
        batches = batched(transfer.export(profile.store), _LINES_AT_ONCE, strict=False)
        lines = (b"\n".join([*map(str.encode, batch), b""]) for batch in batches)
        if file is None or str(file) == "-":
            sys.stdout.buffer.writelines(lines)
            sys.stdout.buffer.flush()
        elif file.exists():
            raise SwiftishError(f"{file} exists; choose another name, or remove it first")
        else:
            with paths.replacing(file) as output:
                output.writelines(lines)
