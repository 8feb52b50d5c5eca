"""`swiftish words`."""

from collections.abc import Sequence
from itertools import islice

import click

from swiftish import paths
from swiftish.cli.options import model_options, open_engine
from swiftish.personal import forgetting
from swiftish.personal.profile import Profile
from swiftish.text.display import printable
from swiftish.text.tokens import fold, is_word


@click.command()
@click.argument("search", default="")
@click.option("--new", is_flag=True, help="Only words that the base model lacks.")
@click.option("--top", metavar="K", type=click.IntRange(1), help="Only the K commonest.")
@click.option("--sources", is_flag=True, help="List where the messages came from instead.")
@model_options
def command(
    search: str, new: bool, top: int | None, sources: bool, model: str | None, languages: Sequence[str]
) -> None:
    """List the words it has learned from you, commonest first: word, tab, uses.

    With SEARCH, only words that hold those letters.
    """
    if sources:
        with Profile(paths.home()) as profile:
            rows = [(source.name, source.messages) for source in forgetting.sources(profile.store)]
    else:
        with open_engine(model, languages, neural=False) as engine:
            personal = engine.predictor.personal
        uses = zip(personal.used.tolist(), personal.votes.sum(axis=1).tolist(), strict=True)
        forms = ((personal.form(id), count) for id, count in uses if not new or personal.lexicon.is_own(id))
        rows = sorted((row for row in forms if is_word(row[0])), key=lambda row: (-row[1], fold(row[0])))
    key = fold(search)
    for name, count in islice((row for row in rows if key in fold(row[0])), top):
        print(f"{printable(name)}\t{count}")
