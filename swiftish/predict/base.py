"""What Swiftish knows of the language before it knows the user."""

from pathlib import Path

from swiftish.ngram.packing import Array
from swiftish.ngram.table import Table
from swiftish.paths import DATA
from swiftish.text.tokens import END, START, STOPS, UNKNOWN

ENGLISH = DATA / "english.table"


class Base:
    def __init__(self, path: Path = ENGLISH) -> None:
        self.table = Table.load(path)
        find = self.table.vocabulary.id
        self._start, self._unknown = find(START) or 0, find(UNKNOWN) or 0
        self._stops = {find(stop) for stop in (*STOPS, END)}

    def distribution(self, history: list[int], out: Array) -> None:
        """Fill `out` with P(word | history) for each of the table's ids.

        The history is the end of the message so far, with START where it began. Ids that are not the
        table's stand for unknown words.
        """
        context: list[int] = []
        for id in history[-self.table.trie.order :]:
            known = id if 0 <= id < len(out) else self._unknown
            context = [self._start] if id in self._stops else [*context, known]
        self.table.distribution(context, out)
