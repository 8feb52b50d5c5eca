"""`swiftish demo`."""

from pathlib import Path
from typing import Annotated

import typer

from swiftish.cli.options import Languages, Model, Neural, open_engine
from swiftish.demo import personas
from swiftish.demo.throwaway import throwaway_home
from swiftish.errors import SwiftishError

app = typer.Typer(add_completion=False)


@app.command()
def demo(
    persona: Annotated[
        str | None,
        typer.Argument(metavar="[PERSONA]", help="film (the default), gran, manager or alice.", show_default=False),
    ] = None,
    play: Annotated[bool, typer.Option("--play", help="Type a short captioned tour.")] = False,
    projector: Annotated[bool, typer.Option("--projector", help="The high-contrast theme.")] = False,
    archives: Annotated[
        list[Path] | None,
        typer.Option(
            "--from", metavar="PATH", help="Try an archive in place of a persona. Repeatable.", readable=False
        ),
    ] = None,
    me: Annotated[list[str] | None, typer.Option(metavar="WHO", help="Your name or address in that archive.")] = None,
    textbook: Annotated[bool, typer.Option("--textbook", help="The raw n-gram algorithm, with its counts.")] = False,
    corpus: Annotated[
        str | None,
        typer.Option(metavar="C", help="For --textbook: a text file, a counts table or alice (the default)."),
    ] = None,
    model: Model = None,
    language: Languages = None,
    neural: Neural = None,
) -> None:
    """Show it off on a throwaway profile. Your own is neither read nor written."""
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

            learn_paths(archives, home, me or ())
        from swiftish.ui.demo.persona import PersonaApp
        from swiftish.ui.demo.tour import TourApp
        from swiftish.ui.terminal import run

        with open_engine(model, language, False, home=home, saves=not play) as engine:
            run((TourApp if play else PersonaApp)(engine, name, neural=neural, theme=theme))
    if archives:
        print("That throwaway profile is now deleted. To keep what it learned, run `swiftish learn` on the archive.")


def _textbook(source: str | None, persona: str, theme: str) -> None:
    from swiftish.cli.ngram import load_corpus
    from swiftish.demo.textbook import HIGHEST_ORDER
    from swiftish.ngram.textbook.corpus import Corpus
    from swiftish.ui.demo.textbook import TextbookApp
    from swiftish.ui.terminal import run

    if source is not None or persona == personas.ALICE:
        corpus = load_corpus(source or persona, HIGHEST_ORDER)
    else:
        corpus = Corpus.of("\n".join(personas.messages(persona)), HIGHEST_ORDER)
    with throwaway_home() as home, open_engine(None, None, False, home=home) as engine:
        run(TextbookApp(engine, corpus, Path(source or persona).name, theme=theme))
