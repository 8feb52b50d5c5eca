"""`swiftish demo`."""

from collections.abc import Sequence
from pathlib import Path

import click

from swiftish.cli.options import model_options, neural_option, open_engine
from swiftish.demo import personas
from swiftish.demo.throwaway import throwaway_home
from swiftish.errors import SwiftishError


@click.command()
@click.argument("persona", required=False)
@click.option("--play", is_flag=True, help="Type a short captioned tour.")
@click.option("--projector", is_flag=True, help="The high-contrast theme.")
@click.option(
    "--from",
    "archives",
    type=click.Path(path_type=Path, readable=False),
    multiple=True,
    help="Try an archive in place of a persona. Repeatable.",
)
@click.option("--me", metavar="WHO", multiple=True, help="Your name or address in that archive.")
@click.option("--textbook", is_flag=True, help="The raw n-gram algorithm, with its counts.")
@click.option("--corpus", metavar="C", help="For --textbook: a text file, a counts table or alice (the default).")
@model_options
@neural_option
def command(
    persona: str | None,
    play: bool,
    projector: bool,
    archives: Sequence[Path],
    me: Sequence[str],
    textbook: bool,
    corpus: str | None,
    model: str | None,
    languages: Sequence[str],
    neural: bool | None,
) -> None:
    """Show it off on a throwaway profile. Your own is neither read nor written.

    PERSONA is film (the default), gran, manager or alice.
    """
    textbook = textbook or corpus is not None
    if textbook and (play or archives):
        raise SwiftishError("--textbook goes with neither --play nor --from; give it a text with --corpus")
    if persona and (archives or corpus):
        raise SwiftishError(f"'{persona}' and {'--from' if archives else '--corpus'} both say whose words; give one")
    if me and not archives:
        raise SwiftishError("--me names you in an archive; add --from PATH")
    name = "" if archives else (persona or (personas.ALICE if textbook else personas.DEFAULT)).lower()
    theme = "high-contrast" if projector else ""

    if textbook:
        _textbook(corpus, name, theme)
        return
    with throwaway_home(personas.messages(name) if name else ()) as home:
        if archives:
            from swiftish.cli.learn import learn_paths

            learn_paths(archives, home, me)
        from swiftish.ui.demo.persona import persona_app
        from swiftish.ui.demo.tour import tour_app
        from swiftish.ui.terminal import run

        with open_engine(model, languages, False, home=home, saves=not play) as engine:
            run((tour_app if play else persona_app)(engine, name, neural=neural, theme=theme))
    if archives:
        print("That throwaway profile is now deleted. To keep what it learned, run `swiftish learn` on the archive.")


def _textbook(source: str | None, persona: str, theme: str) -> None:
    from swiftish.cli.ngram import load_corpus
    from swiftish.demo.textbook import HIGHEST_ORDER
    from swiftish.ngram.textbook.corpus import Corpus
    from swiftish.ui.demo.textbook import textbook_app
    from swiftish.ui.terminal import run

    if source is not None or persona == personas.ALICE:
        corpus = load_corpus(source or persona, HIGHEST_ORDER)
    else:
        corpus = Corpus.of("\n".join(personas.messages(persona)), HIGHEST_ORDER)
    with throwaway_home() as home, open_engine(None, (), False, home=home) as engine:
        run(textbook_app(engine, corpus, Path(source or persona).name, theme=theme))
