"""`swiftish words`."""

from collections.abc import Sequence
from itertools import islice

import click

from swiftish import paths
from swiftish.cli.options import model_options, open_engine
from swiftish.personal import forgetting
from swiftish.personal.model import UserModel
from swiftish.personal.profile import Profile
from swiftish.text.display import printable
from swiftish.text.tokens import fold, is_word, lower


@click.command()
@click.argument("search", default="")
@click.option("--new", is_flag=True, help="Only words that the base model lacks.")
@click.option("--top", metavar="K", type=click.IntRange(1), help="Only the K commonest.")
@click.option("--sources", is_flag=True, help="List where the messages came from instead.")
@click.option("--refused", is_flag=True, help="Only words that you kept against Space, and how often.")
@model_options
def command(
    search: str, new: bool, top: int | None, sources: bool, refused: bool, model: str | None, languages: Sequence[str]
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
        counts = personal.refusals if refused else _uses(personal)
        words = (row for row in counts.items() if not new or personal.lexicon.base.id(lower(row[0])) is None)
        rows = sorted(words, key=lambda row: (-row[1], fold(row[0])))
    key = fold(search)
    for name, count in islice((row for row in rows if key in fold(row[0])), top):
        print(f"{printable(name)}\t{count}")


def _uses(user: UserModel) -> dict[str, int]:
    """A word that was kept against Space counts, even if no message with it was sent."""
    uses = zip(map(user.form, user.used.tolist()), user.votes.sum(axis=1).tolist(), strict=True)
    sent = {word: count for word, count in uses if is_word(word)}
    known = set(map(lower, sent))
    return sent | {word: count for word, count in user.refusals.items() if word not in known}
