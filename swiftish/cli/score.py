"""swiftish score: rank sentences by likelihood."""

import json
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click

from swiftish.archives import decode
from swiftish.cli.options import model_options, neural_option, open_engine
from swiftish.errors import SwiftishError
from swiftish.predict import rescoring
from swiftish.predict.scoring import Score, Scorer
from swiftish.text.display import printable


@click.command()
@click.argument("sentences", nargs=-1)
@click.option("--words", is_flag=True, help="Show each word's surprise, in bits.")
@click.option("--json", "as_json", is_flag=True, help="Print a JSON array.")
@click.option("--tokenized", is_flag=True, help="Split at white space only.")
@click.option("--rescore", is_flag=True, help="Pick the best line from each of a speech recogniser's n-best lists.")
@click.option("--weight", type=click.FloatRange(0), default=1.0, help="With --rescore: how much our score counts.")
@click.option("--bonus", type=float, default=0.0, help="With --rescore: added for each word.")
@model_options
@neural_option
def command(
    sentences: Sequence[str],
    words: bool,
    as_json: bool,
    tokenized: bool,
    rescore: bool,
    weight: float,
    bonus: float,
    model: str | None,
    languages: Sequence[str],
    neural: bool | None,
) -> None:
    """Print log10 probability, perplexity and sentence, likeliest first.

    Without SENTENCES, it reads a line each from standard input. With --rescore, they are files.
    """
    if not sentences and sys.stdin.isatty():
        raise SwiftishError("there is nothing to score; give sentences as arguments or on standard input")
    with open_engine(model, languages, neural, private=True) as engine:
        scorer = Scorer(engine.predictor)
        if rescore:
            texts = {name: decode(Path(name).read_bytes()) for name in sentences} or {"standard input": _stdin()}
            lists = [each for name, text in texts.items() for each in rescoring.read_lists(text, name)]
            _show_best([rescoring.rescore(scorer, each, weight, bonus) for each in lists], as_json)
        else:
            lines = filter(str.strip, sentences or _stdin().splitlines())
            scores = scorer.score_all((" ".join(line.split()) for line in lines), tokenized=tokenized)
            _show(sorted(scores, key=lambda each: -each.log10), words, as_json)


def _stdin() -> str:
    return decode(sys.stdin.buffer.read())


def _show(scores: list[Score], words: bool, as_json: bool) -> None:
    if as_json:
        print(json.dumps(list(map(_record, scores))))
        return
    for each in scores:
        print(f"{each.log10:.4f}\t{each.perplexity:.2f}\t{printable(each.sentence)}")
        for word in each.words if words else []:
            print(f"\t{word.surprise:.2f}\t{printable(word.token)}" + ("" if word.known else "\tunknown"))


def _record(score: Score) -> dict[str, Any]:
    words = [vars(word) | {"surprise": word.surprise} for word in score.words]
    return {"sentence": score.sentence, "log10": score.log10, "perplexity": score.perplexity, "words": words}


def _show_best(best: list[rescoring.Hypothesis], as_json: bool) -> None:
    if as_json:
        print(json.dumps(list(map(vars, best))))
        return
    for each in best:
        print(printable(f"{each.utterance}\t{each.text}" if each.utterance else each.text))
