"""`swiftish pipe`: the protocol of LM Challenge."""

from collections.abc import Sequence
from itertools import groupby

import click

from swiftish.cli import lines
from swiftish.cli.options import model_options, neural_option, open_engine
from swiftish.engine import Engine
from swiftish.suggest.continuations import continuations, weigh


@click.command()
@click.option("--save", is_flag=True, help="Keep what `train` teaches in the profile.")
@click.option("--top", metavar="K", type=click.IntRange(1), default=5, help="How many predictions a reply holds.")
@model_options
@neural_option
def command(save: bool, top: int, model: str | None, languages: Sequence[str], neural: bool | None) -> None:
    """Answer tab-separated requests on standard input: predict TEXT [CANDIDATE...], train MESSAGE, clear."""
    with open_engine(model, languages, neural, saves=save) as engine:
        for batch in lines.batches():
            for is_training, requests in groupby(map(_parse, batch), lambda request: request[0] == "train"):
                if is_training:  # together, which is much quicker
                    engine.learn(*(" ".join(fields) for _, *fields in requests))
                else:
                    for verb, *fields in requests:
                        _serve(engine, verb, fields, top)


def _parse(line: bytes) -> list[str]:
    """The verb and its fields. For a bad line: `bad`, the problem, and an empty reply if one is due."""
    try:
        verb, *fields = lines.decode(line).split("\t")
        if verb not in ("predict", "train", "clear"):
            raise ValueError(f"unknown request {verb[:40]!r}; use predict, train or clear, then a tab")
        if verb == "train" and not fields:
            raise ValueError("train needs a tab and a message")
    except ValueError as error:
        return ["bad", str(error), *[""] * (line.split(b"\t", 1)[0].strip() == b"predict")]
    return [verb, *fields]


def _serve(engine: Engine, verb: str, fields: list[str], top: int) -> None:
    if verb == "predict":
        engine.refresh()
        text, *candidates = fields or [""]
        pairs = (
            weigh(engine.speller.scorer, text, candidates) if candidates else continuations(engine.speller, text, top)
        )
        lines.reply("\t".join([f"{rest}\t{score:.4f}" for rest, score in pairs]))
    elif verb == "clear":
        engine.reload()
    else:
        lines.complain(fields[0])
        for due in fields[1:]:
            lines.reply(due)
