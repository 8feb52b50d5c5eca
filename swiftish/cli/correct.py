"""`swiftish correct`: Space's corrections, for finished text."""

import codecs
import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from io import TextIOWrapper

import click

from swiftish.cli.options import model_options, neural_option, open_engine
from swiftish.errors import SwiftishError
from swiftish.spelling.right_context import corrected
from swiftish.spelling.speller import Speller
from swiftish.suggest.place import in_code, word_at

CONTEXT = 400  # characters before a word
_BOM = "\ufeff"
_WIDE = {codecs.BOM_UTF16_LE: "utf-16-le", codecs.BOM_UTF16_BE: "utf-16-be"}


@click.command()
@model_options
@neural_option
def command(model: str | None, languages: Sequence[str], neural: bool | None) -> None:
    """Copy standard input to standard output with its spelling fixed. Every other byte stays as it is."""
    with open_engine(model, languages, neural) as engine, open(0, "rb", closefd=False) as source:
        # No guess is needed for any other encoding: bytes that are not UTF-8 pass through as they are.
        wide = _WIDE.get(source.peek(2)[:2])
        encoding, errors = (wide, "surrogatepass") if wide else ("utf-8", "surrogateescape")
        try:
            for line in corrected_lines(engine.speller, TextIOWrapper(source, encoding, errors, newline="")):
                sys.stdout.buffer.write(line.encode(encoding, errors))
                sys.stdout.buffer.flush()
        except UnicodeError as error:
            raise SwiftishError("the input starts as UTF-16, but is damaged or cut short") from error


def corrected_lines(speller: Speller, lines: Iterable[str]) -> Iterator[str]:
    before = ""
    fence = ""  # the line that opened the block of code that we are in
    for whole in lines:
        line = whole.removeprefix(_BOM)
        pieces = [whole[: len(whole) - len(line)]]
        was_code = bool(fence)
        if in_code(block := f"{fence}{line}\n", len(block)) != was_code:
            fence = "" if fence else f"{line[:80]}\n"
        if was_code or fence:
            yield whole
            continue
        for piece, is_word, end in _pieces(line):
            pieces.append(corrected(speller, before, piece, line[end : end + 50]) if is_word else piece)
            before = (before + pieces[-1].replace("\r\n", "\n"))[-CONTEXT:]
        yield "".join(pieces)


def _pieces(line: str) -> Iterator[tuple[str, bool, int]]:
    """The whole line, cut at the words that the keyboard would correct, and where each piece ends."""
    # To keep a long line linear, the keyboard's rules see only its indent and whether code is open.
    done, indent, opener = 0, line[: len(line) - len(line.lstrip())][:8] + "a ", ""
    for chunk in re.finditer(r"\S+", line):
        text = indent + opener + chunk[0]
        if in_code(text, len(text)):
            opener = opener or "` "
        elif opener:
            opener = ""
        elif (word := word_at(text, len(text))) and word.is_prose:
            first = chunk.end() - len(text) + word.start
            yield line[done:first], False, first
            yield word.typed, True, (done := first + len(word.typed))
    yield line[done:], False, len(line)
