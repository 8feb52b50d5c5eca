"""`swiftish correct`: Space's corrections, for finished text."""

import codecs
import re
from collections.abc import Buffer, Iterable, Iterator, Sequence
from functools import lru_cache
from io import BufferedReader, FileIO, TextIOWrapper
from typing import BinaryIO, override

import click

from swiftish.cli.options import model_options, neural_option, open_engine
from swiftish.errors import SwiftishError
from swiftish.spelling.corrector import Corrector
from swiftish.spelling.speller import Speller
from swiftish.suggest.place import CLOSING, in_code, word_at
from swiftish.text.tokens import lower, terms

CONTEXT = 120  # characters before a word
_BOM = "\ufeff"
_MARKS = CLOSING + "(“‘"
_WIDE = {codecs.BOM_UTF16_LE: "utf-16-le", codecs.BOM_UTF16_BE: "utf-16-be"}


@click.command()
@model_options
@neural_option
def command(model: str | None, languages: Sequence[str], neural: bool | None) -> None:
    """Copy standard input to standard output with its spelling fixed. Every other byte stays as it is."""
    with open_engine(model, languages, neural) as engine, open(1, "wb", closefd=False) as output:
        source = BufferedReader(_Input(output))
        # No guess is needed for any other encoding: bytes that are not UTF-8 pass through as they are.
        wide = _WIDE.get(source.peek(2)[:2])
        encoding, errors = (wide, "surrogatepass") if wide else ("utf-8", "surrogateescape")
        try:
            for line in corrected_lines(engine.speller, TextIOWrapper(source, encoding, errors, newline="")):
                output.write(line.encode(encoding, errors))
        except UnicodeError as error:
            raise SwiftishError("the input starts as UTF-16, but is damaged or cut short") from error


class _Input(FileIO):
    """Standard input. What has been written goes out before each wait for more, so a line gets its answer at once."""

    def __init__(self, output: BinaryIO) -> None:
        super().__init__(0, closefd=False)
        self._output = output

    @override
    def readinto(self, buffer: Buffer, /) -> int:
        self._output.flush()
        return super().readinto(buffer) or 0


def corrected_lines(speller: Speller, lines: Iterable[str]) -> Iterator[str]:
    text, fence = _Text(Corrector(speller)), ""  # the line that opened the block of code that we are in
    for whole in lines:
        line, was_code = whole.removeprefix(_BOM), bool(fence)
        if line.startswith(("```", "~~~")) and in_code(block := f"{fence}{line}\n", len(block)) != was_code:
            fence = "" if fence else f"{line[:80]}\n"
        if was_code or fence or (not line[:1].isalpha() and in_code(line, len(line) - len(line.lstrip()))):
            text.keep(line)
            yield whole
        else:
            yield whole[: len(whole) - len(line)] + text.corrected(line)


class _Text:
    """The text so far. As at the keyboard, a string that it holds uncorrected, even in code, is meant."""

    def __init__(self, corrector: Corrector) -> None:
        self._corrector, self._before, self._held = corrector, "", set[str]()
        self._is_plain = lru_cache(1 << 16)(self._needs_no_look)

    def keep(self, code: str) -> None:
        self._held.update(terms(code))

    def corrected(self, line: str) -> str:
        pieces, done, is_code = [], 0, False
        for chunk in () if all(map(self._is_plain, line.split())) else re.finditer(r"\S+", line):
            if is_code or "`" in chunk[0]:
                is_code ^= chunk[0].count("`") % 2 == 1
                self.keep(chunk[0])
            elif not self._is_plain(chunk[0]) and (word := word_at(chunk[0], len(chunk[0]))) and word.is_prose:
                pieces.append(self._follow(line[done : (start := chunk.start() + word.start)]))
                done = start + len(word.typed)
                pieces.append(self._follow(self._word(word.typed, line[done : done + 50])))
        return "".join([*pieces, self._follow(line[done:])])

    def _word(self, typed: str, after: str) -> str:
        is_short = len(typed) < 3  # `i` may be a letter in one place and a pronoun in the next
        if not self._corrector.is_doubtful(typed) or (lower(typed) in self._held and not is_short):
            return typed
        if (word := self._corrector.corrected(self._before, typed, after)) == typed:
            self.keep(typed)
        return word

    def _needs_no_look(self, chunk: str) -> bool:
        """Finding the word in a chunk is slow, and seldom needed."""
        if (letters := chunk.rstrip(",.!?")).isalpha():
            return not self._corrector.is_doubtful(letters)
        if "`" in chunk:
            return False
        if self._corrector.is_known(chunk.strip(_MARKS)):
            return True
        word = word_at(chunk, len(chunk))
        return not (word and word.is_prose and self._corrector.is_doubtful(word.typed))

    def _follow(self, piece: str) -> str:
        self._before = (self._before + piece[-CONTEXT:].replace("\r\n", "\n"))[-CONTEXT:]
        return piece
