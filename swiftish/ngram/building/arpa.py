"""Reads ARPA, the text format that n-gram toolkits and speech recognisers share."""

import re
from array import array
from collections.abc import Iterable
from dataclasses import dataclass, field, replace

import numpy as np

from swiftish.errors import SwiftishError
from swiftish.ngram.building.backoff import backed_off
from swiftish.ngram.building.merging import merge
from swiftish.ngram.building.smoothing import NEVER
from swiftish.ngram.listing import arrange, rows_at
from swiftish.ngram.packing import Array
from swiftish.ngram.spellings import Spellings
from swiftish.ngram.table import Table
from swiftish.ngram.vocabulary import Vocabulary
from swiftish.text.tokens import END, START, UNKNOWN, lower

_SIZE = re.compile(rb"ngram (\d{1,2}) ?= ?(\d{1,15})", re.IGNORECASE)
_LARGEST_BACKOFF = 30  # any more would overflow


@dataclass
class _Section:
    """The n-grams of one order, as they are read."""

    size: int  # as the header gives it
    words: array[int] = field(default_factory=lambda: array("i"))
    values: array[float] = field(default_factory=lambda: array("f"))  # each row's log, then its back-off
    lines: array[int] = field(default_factory=lambda: array("I"))


class _Malformed(Exception):
    """The cause, to which `read_arpa` adds the place."""


def read_arpa(lines: Iterable[bytes], name: str = "the ARPA file", most: float = np.inf) -> Table:
    """A table from a file of at most `most` n-grams. Words that differ only in case become one."""
    reader, number = _Reader(most), 1
    try:
        for number, line in enumerate(lines, 1):
            if (fields := line.split()) and reader.take(fields, number):
                return reader.table(name)
        raise _Malformed("the file ends before \\end\\" if reader.begun else "there is no \\data\\ line in UTF-8")
    except _Malformed as error:
        raise SwiftishError(f"{name}, line {number}: {error}") from error


class _Reader:
    """Gathers an ARPA file's lines into sections."""

    def __init__(self, most: float) -> None:
        self.most, self.begun, self.order = most, False, 0
        self.sections: list[_Section] = []
        self.spellings = Spellings()
        self.numbers: dict[bytes, int] = {}

    def take(self, fields: list[bytes], line: int) -> bool:
        """Returns whether that was the last line."""
        if not self.begun:  # what comes before is comment
            self.begun = fields[-1].lower().endswith(b"\\data\\") and len(fields) == 1
        elif fields[0].startswith(b"\\"):
            return self._heading(fields[0].lower())
        elif self.order:
            self._row(fields, line)
        else:
            self._size(b" ".join(fields))
        return False

    def _size(self, text: bytes) -> None:
        if not (size := _SIZE.fullmatch(text)) or int(size[1]) != len(self.sections) + 1:
            raise _Malformed(f"expected 'ngram {len(self.sections) + 1}=COUNT' or a heading, not {_shown(text)}")
        self.sections.append(_Section(int(size[2])))
        if sum(section.size for section in self.sections) > self.most:
            raise _Malformed(f"more than the {self.most:,.0f} n-grams that fit; raise --memory, or prune the file")

    def _heading(self, heading: bytes) -> bool:
        if not self.sections or not self.sections[0].size:
            raise _Malformed("the header lists no 1-grams")
        if self.order and len((section := self.sections[self.order - 1]).lines) != section.size:
            raise _Malformed(f"the header promises {section.size} {self.order}-grams, not {len(section.lines)}")
        self.order += 1
        expected = "\\end\\" if self.order > len(self.sections) else f"\\{self.order}-grams:"
        if heading != expected.encode():
            raise _Malformed(f"expected {expected}, not {heading[:40].decode('ascii', 'replace')}")
        return self.order > len(self.sections)

    def _row(self, fields: list[bytes], line: int) -> None:
        order, section = self.order, self.sections[self.order - 1]
        if not order < len(fields) <= order + 2:
            raise _Malformed(f"expected a log probability, a {order}-gram and perhaps a back-off")
        if len(section.lines) == section.size:
            raise _Malformed(f"the header promises only {section.size} {order}-grams")
        try:
            if order == 1:
                self.numbers[fields[1]] = self.spellings[fields[1].decode()]
            log, backoff = float(fields[0]), float(fields[-1]) if len(fields) > order + 1 else 0
            section.words.extend(map(self.numbers.__getitem__, fields[1 : order + 1]))
        except UnicodeDecodeError:
            raise _Malformed("the word is not in UTF-8; convert the file") from None
        except ValueError:
            raise _Malformed(f"expected numbers around the {order}-gram in {_shown(b' '.join(fields))}") from None
        except KeyError as word:
            raise _Malformed(f"{_shown(word.args[0])} is not among the 1-grams") from None
        if not (log <= 1e-4 and backoff <= _LARGEST_BACKOFF):  # some toolkits round to just above 0
            raise _Malformed(f"{backoff if log <= 0 else log} is out of range for a logarithm here")
        section.values.extend((log, backoff))
        section.lines.append(line)

    def table(self, name: str) -> Table:
        terms = set(map(lower, self.spellings))
        self.spellings.numbers(special for special in (START, END, UNKNOWN) if special not in terms)
        rows = [np.frombuffer(section.words, np.int32).reshape(-1, n) for n, section in enumerate(self.sections, 1)]
        trie, places = arrange(rows, len(self.spellings))
        table = Table(Vocabulary.of([]), trie, [], [])  # it gets its vocabulary from `merge`
        for level, section in enumerate(self.sections):
            if len(repeats := np.flatnonzero(np.bincount(places[level])[places[level]] > 1)):
                raise SwiftishError(f"{name}, line {section.lines[repeats[-1]]}: this n-gram is listed twice")
            logs, backoffs = _filled(table, level, places[level], section)
            table.logs.append(logs)
            table.backoffs.append(backoffs)
        table.backoffs.pop()
        return replace(merge(table, self.spellings), metadata={"ends": True})


def _filled(table: Table, level: int, places: Array, section: _Section) -> tuple[Array, Array]:
    """A level's logs and back-offs. A context that the file left out gets what backing off gives it."""
    size, values = len(table.trie.words[level]), np.maximum(np.frombuffer(section.values, np.float32), NEVER)
    logs, backoffs = np.full(size, np.nan, np.float32), np.zeros(size, np.float32)
    logs[places], backoffs[places] = np.minimum(values[::2], 0), values[1::2]
    if len(missing := np.flatnonzero(np.isnan(logs))):
        rarest = logs[logs > NEVER].min(initial=0)  # a closed vocabulary's <unk> is as likely as its rarest word
        logs[missing] = backed_off(table, rows_at(table.trie, level, missing)) if level else rarest
    return logs, backoffs


def _shown(text: bytes) -> str:
    return repr(text[:60].decode(errors="replace"))
