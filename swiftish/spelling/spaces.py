"""Two words typed as one."""

from collections.abc import Iterator, Sequence

from swiftish.ngram.table import Table

MISSED_SPACE = 1e-3
SMALL_WORD, AFTER_OTHER_WORD = 5e-4, 0.02  # after a rarer word than this, they were probably joined on purpose


def splits(term: str, table: Table, before: Sequence[int] = ()) -> Iterator[tuple[int, int, float]]:
    """The ids of two words that make this string, and P(string | the first). The base model has seen them in a row."""
    find, context = table.vocabulary.id, [id for id in before if 0 <= id < len(table.vocabulary)]
    for cut in range(1, len(term) - 1) if table.trie.order > 1 else ():
        if (first := find(term[:cut])) is None or (second := find(term[cut:])) is None:
            continue
        if table.trie.find([first, second]) is not None:
            rate = MISSED_SPACE * (1 if table.unigrams[first] > SMALL_WORD else AFTER_OTHER_WORD)
            yield first, second, rate * 10 ** table.log_probability([*context, first], second)
