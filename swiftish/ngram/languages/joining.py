"""Several languages' tables under one vocabulary."""

from collections.abc import Mapping

import numpy as np

from swiftish.ngram.building.mixing import mix
from swiftish.ngram.listing import ABSENT
from swiftish.ngram.packing import Array
from swiftish.ngram.table import Table
from swiftish.text.tokens import is_word

_ATTESTED = 3  # words that one must be listed after
_QUOTED = 30  # a word that is this many times commoner in another language may be only a quotation from it


def join(tables: Mapping[str, Table]) -> tuple[Table, dict[str, Array]]:
    """Their average and, for each language, the id that each of the average's ids has in it, or ABSENT.

    A list from the web has other languages' common words too: `the` and `more` are in the German one. Where that
    other language is present, they are left to it, unless phrases show that they are at home: `Not`.
    """
    joint = mix(list(tables.values()))
    ids = {joint.vocabulary.term(id): id for id in range(len(joint.vocabulary))}
    places, frequencies = {}, {}
    for code, table in tables.items():
        own = np.arange(len(table.vocabulary), dtype=np.int32)
        places[code] = np.full(len(ids), ABSENT, np.int32)
        places[code][[ids[term] for term in map(table.vocabulary.term, own.tolist())]] = own
        frequencies[code] = np.where(places[code] == ABSENT, 0, table.unigrams[places[code]])
    most = np.max(list(frequencies.values()), axis=0)
    is_a_word = np.array(list(map(is_word, ids)))
    for code in tables.keys() - {"en"}:  # whose words are chosen already
        trie = tables[code].trie
        in_phrases = np.bincount(trie.words[1]) if trie.order > 1 else np.zeros(0)
        is_attested = np.isin(places[code], np.flatnonzero(in_phrases >= _ATTESTED))
        places[code][(frequencies[code] * _QUOTED < most) & ~is_attested & is_a_word] = ABSENT
    return joint, places
