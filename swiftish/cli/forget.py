"""`swiftish forget`."""

import sys
from collections.abc import Sequence
from pathlib import Path

import click

from swiftish import paths
from swiftish.archives.part import Part
from swiftish.archives.readers import export
from swiftish.errors import SwiftishError
from swiftish.personal import forgetting
from swiftish.personal.profile import Profile
from swiftish.text.display import printable


@click.command()
@click.argument("phrases", metavar='[WORD | "A PHRASE"]...', nargs=-1)
@click.option("--lift", is_flag=True, help="Let these be offered and learned again.")
@click.option("--source", metavar="PATH", help="Undo the import of this file or folder.")
@click.option("--all", "everything", is_flag=True, help="Forget every message. It asks first.")
@click.option("--yes", is_flag=True, help="With --all, do not ask.")
def command(phrases: Sequence[str], lift: bool, source: str | None, everything: bool, yes: bool) -> None:
    """Remove words or phrases from the profile, and from the bar for good."""
    if [bool(phrases), source is not None, everything].count(True) != 1 or (lift and not phrases):
        raise SwiftishError("say what to forget: words or phrases, --source PATH, or --all")
    with Profile(paths.home()) as profile:
        if everything:
            _confirm(profile, yes)
            forgetting.forget_all(profile.store)
            print("Forgot every message.")
        elif source is not None:
            for undone in _forget_source(profile, source):
                print(printable(f"Forgot {undone.name} ({_messages(undone.messages)})."))
        for phrase in phrases:
            if lift:
                forgetting.lift(profile.store, phrase)
                print(printable(f"'{phrase}' can be offered and learned again."))
            else:
                held = forgetting.forget(profile.store, phrase)
                print(printable(f"Forgot '{phrase}', which was in {_messages(held)}. It will not be offered again."))
        if not lift:
            profile.reindex()


def _forget_source(profile: Profile, name: str) -> list[forgetting.Source]:
    try:
        return forgetting.forget_source(profile.store, name)
    except forgetting.UnknownSource as error:
        if not _is_export(Path(name).expanduser()):
            raise
        raise SwiftishError(
            f"{name} is an export, whose messages are restored under the sources that they first came from; give "
            "--source one of the names that `swiftish words --sources` lists (keyboard is what you typed), or use --all"
        ) from error


def _is_export(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return export.recognises(Part(path.name, file.read))


def _confirm(profile: Profile, yes: bool) -> None:
    if not yes:
        count = sum(source.messages for source in forgetting.sources(profile.store))
        print(
            printable(f"Forget all {_messages(count)} in {profile.path}? [y/N] "), end="", file=sys.stderr, flush=True
        )
        if sys.stdin.readline().strip().lower() not in ("y", "yes"):
            raise SwiftishError("nothing was forgotten; answer y, or add --yes")


def _messages(count: int) -> str:
    return f"{count:,} message{'s' * (count != 1)}"
