"""The parts of a history that the table and the student each look at."""

from swiftish.ngram.table import Table
from swiftish.text.tokens import END, START, STOPS, UNKNOWN

OPENERS, REACH = 2, 20  # the student reads this many of the sentence's first tokens, and of the last ones


class Reader:
    """Cuts a history down to the context of one table, and to the window of its student."""

    def __init__(self, table: Table) -> None:
        find, trie = table.vocabulary.id, table.trie
        self._size, self._order = len(table.vocabulary), trie.order
        self._start, self._blank, self._unknown = (find(special) or 0 for special in (START, END, UNKNOWN))
        self._breaks = {find(term) for term in (START, END, *STOPS)}
        # A table made from speech knows nothing that follows a comma, but does know what follows the words before.
        comma = find(",")
        followers = trie.followers([comma]) if comma is not None and trie.order > 1 else slice(0, 0)
        self._ignored = comma if followers.start == followers.stop else None

    def known(self, history: list[int]) -> list[int]:
        """The history in the table's ids alone."""
        return [id if 0 <= id < self._size else self._unknown for id in history]

    def context(self, history: list[int]) -> list[int]:
        """What the table conditions on. Each sentence starts afresh."""
        context: list[int] = []
        for id in history[-self._order - 1 :]:
            if id in self._breaks:
                context = [self._start]
            elif id != self._ignored:
                context.append(id)
        return context[max(len(context) + 1 - self._order, 0) :]

    def window(self, history: list[int]) -> list[int]:
        """What the student reads: how the sentence opened, blanks for whatever is missing, and the last tokens."""
        first = next((at for at in range(len(history), 0, -1) if history[at - 1] in self._breaks), len(history))
        openers, last = history[first : first + OPENERS], history[-REACH:]
        return [*openers, *[self._blank] * (OPENERS + REACH - len(openers) - len(last)), *last]
