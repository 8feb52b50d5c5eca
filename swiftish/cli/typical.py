"""`swiftish typical`."""

import sys
from collections.abc import Sequence
from contextlib import ExitStack
from itertools import islice
from random import Random

import click

from swiftish.cli.lines import complain, reply
from swiftish.cli.options import model_options, neural_option, open_engine
from swiftish.text.display import printable


@click.command()
@click.argument("start", metavar="[PHRASE]", nargs=-1)
@click.option(
    "-n", "--number", metavar="N", type=click.IntRange(1, 1000), default=1, help="How many different sentences."
)
@click.option("--random", is_flag=True, help="Draw each word by its probability.")
@click.option("--seed", metavar="S", type=int, help="Like --random, but the same each time.")
@click.option("--persona", metavar="NAME", help="Not yours, but that of film, gran, manager or alice.")
@model_options
@neural_option
def command(
    start: Sequence[str],
    number: int,
    random: bool,
    seed: int | None,
    persona: str | None,
    model: str | None,
    languages: Sequence[str],
    neural: bool | None,
) -> None:
    """Print your typical sentence: what mashing Space in a blank message gives, or after PHRASE."""
    with ExitStack() as cleanup:
        home = None
        if persona is not None:
            from swiftish.demo import personas
            from swiftish.demo.throwaway import throwaway_home

            home = cleanup.enter_context(throwaway_home(personas.messages(persona)))
        engine = cleanup.enter_context(open_engine(model, languages, neural, home=home))
        sentences = engine.typical(" ".join(start), Random(seed) if random or seed is not None else None)
        found = 0
        for sentence in islice(sentences, number):
            reply(printable(sentence))
            found += 1
        if found < number:
            complain(f"found only {found} of {number} different sentences")
        if sys.stdout.isatty() and not len(engine.predictor.personal.used):
            complain("that is anyone's sentence so far; `swiftish learn` or some typing will make it yours")
