"""What the keyboard needs to know of a table besides its probabilities."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from swiftish.ngram.catalogue import ENGLISH
from swiftish.ngram.languages.tables import codes_of
from swiftish.ngram.table import Table

_TELLTALES = ("the", "and", "you", "that", "with", "of", "it")  # a tenth of English text, and next to none of others


def finish(table: Table, languages: Sequence[str] = ()) -> Table:
    """The table with its languages and, if English is one, withholding what the built-in one does."""
    find = table.vocabulary.id
    looks_english = sum(table.unigrams[id] for word in _TELLTALES if (id := find(word)) is not None) > 0.015
    codes = codes_of(languages) or (["en"] if looks_english else ["und"])  # the code for "undetermined"
    english = Table.load(ENGLISH)
    rude = map(english.vocabulary.term, english.withheld.tolist() if "en" in codes else [])
    withheld = np.array([id for word in rude if (id := find(word)) is not None], np.uint32)
    return replace(table, withheld=withheld, metadata=table.metadata | {"languages": codes})
