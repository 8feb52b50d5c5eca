"""`swiftish words`."""

from itertools import islice
from typing import Annotated

import typer

from swiftish import paths
from swiftish.cli.options import Languages, Model, open_engine
from swiftish.personal import forgetting
from swiftish.personal.profile import Profile
from swiftish.text.display import printable
from swiftish.text.tokens import fold, is_word

app = typer.Typer(add_completion=False)


@app.command()
def words(
    search: Annotated[str, typer.Argument(help="Only words that hold these letters.", show_default=False)] = "",
    new: Annotated[bool, typer.Option("--new", help="Only words that the base model lacks.")] = False,
    top: Annotated[int | None, typer.Option(min=1, metavar="K", help="Only the K commonest.")] = None,
    sources: Annotated[bool, typer.Option("--sources", help="List where the messages came from instead.")] = False,
    model: Model = None,
    language: Languages = None,
) -> None:
    """List the words it has learned from you, commonest first: word, tab, uses."""
    if sources:
        with Profile(paths.home()) as profile:
            rows = [(source.name, source.messages) for source in forgetting.sources(profile.store)]
    else:
        with open_engine(model, language, neural=False) as engine:
            personal = engine.predictor.personal
        uses = zip(personal.used.tolist(), personal.votes.sum(axis=1).tolist(), strict=True)
        forms = ((personal.form(id), count) for id, count in uses if not new or personal.lexicon.is_own(id))
        rows = sorted((row for row in forms if is_word(row[0])), key=lambda row: (-row[1], fold(row[0])))
    key = fold(search)
    for name, count in islice((row for row in rows if key in fold(row[0])), top):
        print(f"{printable(name)}\t{count}")
