"""Two words typed as one."""

from collections.abc import Iterator, Sequence

from swiftish.ngram.table import Table
from swiftish.parameters import spelling as fitted

ABOVE_SPACE_BAR = "cvbnm"


def splits(term: str, table: Table, before: Sequence[int] = ()) -> Iterator[tuple[int, int, float, str]]:
    """Two words that make this string, and that the base model has seen in a row.

    It gives their ids, P(the second | the first), and the name of the slip's rate.
    """
    find = table.vocabulary.id
    for cut in range(1, len(term) - 1) if table.trie.order > 1 else ():
        if (first := find(term[:cut])) is None:
            continue
        rests = {term[cut:]: "MISSED_SPACE" if table.unigrams[first] > fitted.SMALL_WORD else "MISSED_OTHER_SPACE"}
        if term[cut] in ABOVE_SPACE_BAR and 1 < cut < len(term) - 2:
            rests[term[cut + 1 :]] = "LETTER_FOR_SPACE"
        for rest, kind in rests.items():
            if (second := find(rest)) is not None and table.trie.find([first, second]) is not None:
                context = [id for id in before if 0 <= id < len(table.vocabulary)]
                yield first, second, 10 ** table.log_probability([*context, first], second), kind
