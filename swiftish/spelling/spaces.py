"""Two words typed as one."""

from collections.abc import Iterator

from swiftish.ngram.table import Table

MISSED_SPACE = 1e-3


def splits(term: str, table: Table) -> Iterator[tuple[int, int, float]]:
    """The ids of two words that make this string, and P(second | first).

    The base model must have seen them in a row: any other two are likelier to be a compound.
    """
    find = table.vocabulary.id
    for cut in range(1, len(term) - 1) if table.trie.order > 1 else ():
        first = find(term[:cut])
        if (
            first is not None
            and (second := find(term[cut:])) is not None
            and table.trie.find([first, second]) is not None
        ):
            yield first, second, 10 ** table.log_probability([first], second)
