"""`swiftish eval`."""

import json
import unicodedata
from collections.abc import Sequence
from functools import partial
from pathlib import Path

import click
import regex

from swiftish import paths, settings
from swiftish.cli.learn import read_paths
from swiftish.cli.options import model_options, neural_option, open_engine
from swiftish.demo.throwaway import throwaway_home
from swiftish.errors import SwiftishError
from swiftish.personal.tally import Tally
from swiftish.stats.evaluation import learning_curve


@click.command()
@click.argument("files", metavar="FILE...", type=click.Path(path_type=Path), nargs=-1, required=True)
@click.option("--me", metavar="WHO", multiple=True, help="Your name or address in the files.")
@click.option("--words", type=click.IntRange(1), default=5000, help="About how many words to type. All are learned.")
@click.option("--json", "as_json", is_flag=True, help="Print the figures as JSON.")
@model_options
@neural_option
def command(
    files: Sequence[Path],
    me: Sequence[str],
    words: int,
    as_json: bool,
    model: str | None,
    languages: Sequence[str],
    neural: bool | None,
) -> None:
    """The keys that Swiftish would have saved on your writing, learning as it goes. Your profile is not touched.

    A FILE is anything that `swiftish learn` reads.
    """
    messages = list(map(_as_typed, read_paths(files, me)))
    if not (model or languages):
        chosen = settings.load(paths.home())
        model, languages = chosen.model, chosen.languages
    with throwaway_home() as home:
        fresh = partial(open_engine, model, languages, neural, home=home, private=True)
        with fresh() as learner, fresh() as newcomer:
            curve = list(learning_curve(learner, newcomer, messages, words))
    if not curve:
        raise SwiftishError("there are no words of yours to type there")
    total, day_one = sum((part.tally for part in curve), Tally()), sum((part.day_one for part in curve), Tally())
    if as_json:
        points = [{"learned": part.learned, **_figures(part.tally, part.day_one)} for part in curve]
        print(json.dumps({**_figures(total, day_one), "curve": points}))
        return
    print(f"{total.saved:.1%} of keys saved, over {total.words:,} words ({day_one.saved:.1%} without learning).")
    print(f"The next word was first {total.first / total.words:.1%} of the time, and on the bar", end=" ")
    print(f"{total.top3 / total.words:.1%}.\n\nWords learned  Keys saved  (█ English, ▒ what learning added)")
    for learned, tally, before in curve:
        english = round(60 * min(before.saved, tally.saved))
        print(f"{learned:13,}  {tally.saved:10.1%}  {'█' * english}{'▒' * (round(60 * tally.saved) - english)}")


def _as_typed(message: str) -> str:
    """As a keyboard gives it: one character for a letter and its accent, and one kind of space."""
    return regex.sub(r"\p{Zs}", " ", unicodedata.normalize("NFC", message))


def _figures(tally: Tally, day_one: Tally) -> dict[str, float]:
    shares = {"first": tally.first / tally.words, "top3": tally.top3 / tally.words}
    shares |= {"saved": tally.saved, "saved_without_learning": day_one.saved}
    return {"words": tally.words} | {name: round(share, 4) for name, share in shares.items()}
