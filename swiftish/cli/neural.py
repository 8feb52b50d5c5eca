"""swiftish neural: the optional transformer."""

from pathlib import Path

import click
from rich.progress import BarColumn, Progress, TaskProgressColumn

from swiftish import paths, settings
from swiftish.errors import SwiftishError
from swiftish.neural import catalogue, files
from swiftish.neural import install as installer

command = click.Group(help="The optional transformer, which runs on this computer.")

SIZES = "; ".join(f"{spec.name}: {spec.summary}" for spec in catalogue.MODELS.values())


@command.command()
@click.option("--size", help=f"{SIZES}.")
@click.option(
    "--from",
    "source",
    metavar="FOLDER",
    type=click.Path(path_type=Path),
    help="Read the model's files from here, offline.",
)
def install(size: str | None, source: Path | None) -> None:
    """Download the model, and turn it on for this profile."""
    catalogue.require_extra()
    chosen = catalogue.named(size) if size else catalogue.active() or catalogue.DEFAULT
    if source:
        found = installer.identify(source)
        if size and found != chosen:
            raise SwiftishError(f"{source} holds {found.title}, not {chosen.title}; leave out --size")
        chosen = found
    if files.intact(chosen.folder):
        print(f"{chosen.title} is installed already.")
    else:
        print(f"Reading {chosen.title} from {source}" if source else f"Fetching {installer.describe(chosen)}")
    with Progress("{task.description:12}", BarColumn(), TaskProgressColumn(), transient=True) as bar:
        task = bar.add_task("", total=100)
        installer.install(chosen, source, lambda step, done: bar.update(task, description=step, completed=done))
    settings.update(paths.home(), neural=True)
    print(f"{chosen.title} is on for this profile.")


@command.command()
def status() -> None:
    """Show what is installed, and whether this profile uses it."""
    for spec in catalogue.MODELS.values():
        if spec in catalogue.installed():
            megabytes = sum(file.stat().st_size for file in spec.folder.iterdir()) / 1e6
            state = "active" if spec == catalogue.active() else "installed"
            print(f"{spec.title}  {state if files.intact(spec.folder) else 'damaged'}, ", end="")
            print(f"{megabytes:.0f} MB in {spec.folder}")
        else:
            print(f"{spec.title}  not installed, {spec.megabytes} MB to fetch: {spec.summary}")
    try:
        installer.ready()
    except SwiftishError as error:
        print(f"Not in use: {error}.")
    else:
        on = settings.load(paths.home()).neural
        print("On for this profile." if on else "Off for this profile; `swiftish neural install` turns it on.")


@command.command()
@click.option("--size", help="Remove only this size.")
def remove(size: str | None) -> None:
    """Delete the model. Once none is left, the transformer is off for this profile."""
    for chosen in [catalogue.named(size)] if size else catalogue.MODELS.values():
        there = chosen in catalogue.installed()
        catalogue.remove(chosen)
        print(f"Removed {chosen.title}." if there else f"{chosen.title} is not installed.")
    if not catalogue.installed():
        settings.update(paths.home(), neural=False)
