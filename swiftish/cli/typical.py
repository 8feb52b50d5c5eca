"""`swiftish typical`."""

import sys
from contextlib import ExitStack
from itertools import islice
from random import Random
from typing import Annotated

import typer

from swiftish.cli.lines import complain, reply
from swiftish.cli.options import Languages, Model, Neural, open_engine
from swiftish.text.display import printable

app = typer.Typer(add_completion=False)


@app.command()
def typical(
    start: Annotated[
        list[str] | None, typer.Argument(metavar="[PHRASE]", help="Words to begin with.", show_default=False)
    ] = None,
    number: Annotated[
        int, typer.Option("-n", "--number", min=1, max=1000, metavar="N", help="How many different sentences.")
    ] = 1,
    random: Annotated[bool, typer.Option("--random", help="Draw each word by its probability.")] = False,
    seed: Annotated[int | None, typer.Option(metavar="S", help="Like --random, but the same each time.")] = None,
    persona: Annotated[
        str | None, typer.Option(metavar="NAME", help="Not yours, but that of film, gran, manager or alice.")
    ] = None,
    model: Model = None,
    language: Languages = None,
    neural: Neural = None,
) -> None:
    """Print your typical sentence: what mashing Space in a blank message gives."""
    with ExitStack() as cleanup:
        home = None
        if persona is not None:
            from swiftish.demo import personas
            from swiftish.demo.throwaway import throwaway_home

            home = cleanup.enter_context(throwaway_home(personas.messages(persona)))
        engine = cleanup.enter_context(open_engine(model, language, neural, home=home))
        sentences = engine.typical(" ".join(start or []), Random(seed) if random or seed is not None else None)
        found = 0
        for sentence in islice(sentences, number):
            reply(printable(sentence))
            found += 1
        if found < number:
            complain(f"found only {found} of {number} different sentences")
        if sys.stdout.isatty() and not len(engine.predictor.personal.used):
            complain("that is anyone's sentence so far; `swiftish learn` or some typing will make it yours")
