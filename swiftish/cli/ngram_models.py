"""swiftish ngram build and export."""

import gzip
import sys
from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Annotated

import typer

from swiftish import paths
from swiftish.archives import decode, paragraphs
from swiftish.cli.options import Languages, Model, open_engine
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
Force = Annotated[bool, typer.Option("--force", help="Replace what has that name already.")]


def build(
    given: Annotated[list[Path], typer.Argument(metavar="SOURCE...", help="Text, ARPA or counts; plain or gzipped.")],
    name: Annotated[str, typer.Option("-o", "--output", metavar="NAME", help="What --model will call it, or a path.")],
    order: Annotated[int | None, typer.Option("-n", "--order", min=2, max=5, help="For text, 3 by default.")] = None,
    size: Annotated[float | None, typer.Option(min=0, max=1e6, metavar="MB", help="Prune it to this size.")] = None,
    memory: Annotated[float, typer.Option(min=0.001, max=1e4, metavar="GB", help="The most to use.")] = 4,
    tokenized: Annotated[bool, typer.Option("--tokenized", help="Split the text at white space only.")] = False,
    spoken: Annotated[bool, typer.Option("--spoken", help="Drop the text's punctuation, for speech.")] = False,
    since: Annotated[int, typer.Option(metavar="YEAR", help="Only Google Books counts from this year on.")] = 0,
    languages: Languages = None,
    force: Force = False,
) -> None:
    """Make a base model from text, an ARPA file, or Google Books Ngram counts."""
    from rich.console import Console
    from rich.progress import Progress

    if (target := catalogue.place(name)).exists() and not force:
        raise SwiftishError(f"{target} exists; choose another name, or replace it with --force")
    files, budget, limit = sources.files(given), int(memory * 1e9), None if size is None else int(size * 1e6)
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
        finish(table, languages or []).save(target)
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


def export(
    name: Annotated[str | None, typer.Argument(metavar="[NAME]", help="By default, the base model in use.")] = None,
    output: Annotated[Path | None, typer.Option("-o", "--output", help="By default, standard output.")] = None,
    personal: Annotated[bool, typer.Option("--personal", help="Mix in what it has learned from you.")] = False,
    capitals: Annotated[bool, typer.Option("--capitals", help="Keep the capitals of names.")] = False,
    model: Model = None,
    languages: Languages = None,
    force: Force = False,
) -> None:
    """Write a model as ARPA, for KenLM or a speech recogniser. A FILE.gz is gzipped."""
    if output and output.exists() and not force:
        raise SwiftishError(f"{output} exists; choose another name, or replace it with --force")
    with open_engine(name or model, languages, False, private=True) as engine:
        table: Table = exporting.with_ends(engine.predictor.base.table)
        if personal:
            with engine.profile.store.reading() as db:
                messages = [text for (text,) in db.execute("SELECT text FROM messages GROUP BY identity")]
            if not messages:
                raise SwiftishError("nothing has been learned yet; type, or run `swiftish learn`")
            table = mix([table, training.train(training.spoken(messages))])
    pieces = map(str.encode, exporting.write_arpa(table, capitals))
    if output is None or output == Path("-"):
        sys.stdout.buffer.writelines(pieces)
        return
    with paths.replacing(output, 0o600 if personal else 0o644) as file:
        file.writelines(map(partial(gzip.compress, compresslevel=6), pieces) if output.suffix == ".gz" else pieces)
