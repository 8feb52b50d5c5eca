"""`swiftish stats`."""

import json
import shutil
from collections.abc import Iterator, Sequence

import click

from swiftish.cli.lines import reply
from swiftish.cli.options import model_options, open_engine
from swiftish.stats.measures import KEYS_SAVED, WORDS_LEARNED, figures
from swiftish.stats.plot import plot
from swiftish.stats.summary import Summary
from swiftish.text.display import printable


@click.command()
@click.option("--json", "as_json", is_flag=True, help="Print every figure, day by day too, as JSON.")
@model_options
def command(as_json: bool, model: str | None, languages: Sequence[str]) -> None:
    """Show the keys saved, the hit rates, the words learned and your signature phrases."""
    with open_engine(model, languages, neural=False) as engine:
        summary = Summary.of(engine)
    if as_json:
        print(json.dumps(summary.as_json(), indent=2))
    elif summary.days:
        reply(printable("\n".join(_report(summary, min(shutil.get_terminal_size().columns, 80)))))
    else:
        print("Nothing to count yet. Send a message in `swiftish`, or try `swiftish learn PATH`.")


def _report(summary: Summary, width: int) -> Iterator[str]:
    yield from (f"{title:<22}{value:>11}" for title, value in figures(summary))
    for measure in KEYS_SAVED, WORDS_LEARNED:
        if chart := plot(summary.days, measure, width, height=7):
            yield from ("", chart.title, *((scale + bars).rstrip() for scale, bars in chart.rows), chart.dates)
    if summary.phrases:
        yield "\nSignature phrases"
        yield from (f"{phrase.uses:>7,}×  {phrase.text}" for phrase in summary.phrases)
