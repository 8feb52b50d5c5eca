"""swiftish ngram build and export."""

import gzip
import sys
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import islice
from pathlib import Path

import click

from swiftish import paths
from swiftish.archives import decode, paragraphs
from swiftish.cli.options import language_option, model_options, open_engine
from swiftish.errors import SwiftishError
from swiftish.ngram import catalogue
from swiftish.ngram.building import arpa, books, exporting, sources, training
from swiftish.ngram.building.finishing import finish
from swiftish.ngram.building.mixing import mix
from swiftish.ngram.building.pruning import prune, shorten
from swiftish.ngram.table import Table
from swiftish.text.display import printable

# Bytes of memory at the peak, as measured: for a token of text at each order, an ARPA n-gram, a row of counts.
_TOKEN, _NGRAM, _ROW = 25, 150, 600
_LONGEST_TOKENS = 10  # bytes, on average

Advance = Callable[[int], None]
force_option = click.option("--force", is_flag=True, help="Replace what has that name already.")


@click.command()
@click.argument("given", metavar="SOURCE...", type=click.Path(path_type=Path), nargs=-1, required=True)
@click.option("-o", "--output", "name", metavar="NAME", required=True, help="What --model will call it, or a path.")
@click.option("-n", "--order", type=click.IntRange(2, 5), help="For text, 3 by default.")
@click.option("--size", metavar="MB", type=click.FloatRange(0, 1e6), help="Prune it to this size.")
@click.option("--memory", metavar="GB", type=click.FloatRange(0.001, 1e4), default=4, help="The most to use.")
@click.option("--tokenized", is_flag=True, help="Split the text at white space only.")
@click.option("--spoken", is_flag=True, help="Drop the text's punctuation, for speech.")
@click.option("--since", metavar="YEAR", type=int, default=0, help="Only Google Books counts from this year on.")
@language_option
@force_option
def build(
    given: Sequence[Path],
    name: str,
    order: int | None,
    size: float | None,
    memory: float,
    tokenized: bool,
    spoken: bool,
    since: int,
    languages: Sequence[str],
    force: bool,
) -> None:
    """Make a base model. A SOURCE is text, an ARPA file or Google Books Ngram counts, plain or gzipped."""
    from rich.console import Console
    from rich.progress import Progress

    if (target := catalogue.place(name)).exists() and not force:
        raise SwiftishError(f"{target} exists; choose another name, or replace it with --force")
    files, budget, limit = sources.files(list(given)), int(memory * 1e9), None if size is None else int(size * 1e6)
    kinds = {sources.kind_of(file): file for file in files}
    if len(kinds) > 1 or ("ARPA" in kinds and len(files) > 1):
        found = " and ".join(f"{kind} in {file}" for kind, file in kinds.items())
        raise SwiftishError(f"found {found}; build from text, from counts, or from one ARPA file")
    with Progress(console=Console(stderr=True), transient=True, disable=not sys.stderr.isatty()) as bar:
        task = bar.add_task("Reading", total=sum(file.stat().st_size for file in files))

        def advance(done: int) -> None:
            bar.advance(task, done)
            if bar.finished:
                bar.add_task("Estimating", total=None)

        if "text" in kinds:
            most = budget // (_TOKEN * ((order := order or 3) + 1))
            lines: Iterator[str] = (line for file in files for line in _text(file, tokenized, most, advance))
            lines = training.spoken(lines) if spoken else lines
            table = training.train(lines, order, size=limit, tokenized=tokenized, most=most)
        elif "counts" in kinds:
            rows = (row for file in files for row in books.read(sources.lines(file, advance), str(file), since))
            table = books.estimate(rows, order or 5, size=limit, most=budget // _ROW)
        else:
            table = arpa.read_arpa(sources.lines(files[0], advance), str(files[0]), budget // _NGRAM)
            table = shorten(table, order) if order else table
            table = table if limit is None else prune(table, limit)
        finish(table, list(languages)).save(target)
    sizes = ", ".join(f"{len(words):,} {n}-grams" for n, words in enumerate(table.trie.words, 1))
    print(printable(f"Built {target}: {sizes}; {target.stat().st_size / 1e6:.1f} MB. Use it with --model {name}"))


def _text(path: Path, tokenized: bool, most: int, advance: Advance) -> Iterator[str]:
    with sources.opened(path) as (file, _):
        data = b"".join(islice(iter(partial(file.read, 1 << 20), b""), (most * _LONGEST_TOKENS >> 20) + 1))
        if file.read(1) or data.count(b" ") - 2 * data.count(b"  ") > most:  # sooner than counting its tokens
            raise training.too_much(most)
    if "\0" in (text := decode(data)):
        raise SwiftishError(f"{path} is not text; if it is compressed other than by gzip, unpack it first")
    del data
    left = size = path.stat().st_size
    lines = iter(text.splitlines() if tokenized else paragraphs(text, path.name.removesuffix(".gz")))
    while batch := list(islice(lines, 5000)):
        yield from batch
        advance(done := sum(map(len, batch)) * size // (len(text) + 1))
        left -= done
    advance(left)


@click.command()
@click.argument("name", required=False)
@click.option("-o", "--output", type=click.Path(path_type=Path), help="By default, standard output.")
@click.option("--personal", is_flag=True, help="Mix in what it has learned from you.")
@click.option("--capitals", is_flag=True, help="Keep the capitals of names.")
@model_options
@force_option
def export(
    name: str | None,
    output: Path | None,
    personal: bool,
    capitals: bool,
    model: str | None,
    languages: Sequence[str],
    force: bool,
) -> None:
    """Write a model as ARPA, for KenLM or a speech recogniser. A FILE.gz is gzipped.

    NAME is by default the base model in use.
    """
    if output and output.exists() and not force:
        raise SwiftishError(f"{output} exists; choose another name, or replace it with --force")
    with open_engine(name or model, languages, False, private=True) as engine:
        table: Table = exporting.with_ends(engine.predictor.base.table)
        if personal:
            if not (messages := engine.profile.texts()):
                raise SwiftishError("nothing has been learned yet; type, or run `swiftish learn`")
            table = mix([table, training.train(training.spoken(messages))])
    pieces = map(str.encode, exporting.write_arpa(table, capitals))
    if output is None or output == Path("-"):
        sys.stdout.buffer.writelines(pieces)
        return
    with paths.replacing(output, 0o600 if personal else 0o644) as file:
        file.writelines(map(partial(gzip.compress, compresslevel=6), pieces) if output.suffix == ".gz" else pieces)
