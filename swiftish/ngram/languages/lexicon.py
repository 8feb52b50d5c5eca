"""A language's words and how common they are: wordfreq's lists, checked against simplemma's dictionaries."""

import re
import tomllib
from collections.abc import Mapping
from dataclasses import replace
from itertools import islice
from typing import Any

import numpy as np
import wordfreq
from simplemma.strategies import DefaultDictionaryFactory

from swiftish.ngram.building.smoothing import log10
from swiftish.ngram.catalogue import ENGLISH
from swiftish.ngram.languages import phrases
from swiftish.ngram.languages.truecasing import Frequencies, with_elisions, written
from swiftish.ngram.languages.typo_filter import without_typos
from swiftish.ngram.spellings import Spellings
from swiftish.ngram.table import Table
from swiftish.ngram.trie import Trie
from swiftish.paths import DATA
from swiftish.text.tokens import END, NUMBER, START, UNKNOWN, is_word, lower

_MOST_WORDS = 600_000
# Without a context, marks at their true rates would top every bar. The user's own text raises them.
_OTHER_TERMS = {START: 0, END: 1e-7, NUMBER: 0.005, ".": 0.004, ",": 0.004, "?": 0.001, "!": 0.001}
_DICTIONARY_CODES = {"sh": "hbs", "fil": "tl"}


def available() -> set[str]:
    return set(wordfreq.available_languages())


def table_of(code: str) -> Table:
    """Its words and, if Swiftish has any, its phrases."""
    words = words_of(code)
    return phrases.with_phrases(words, dict(phrases.read(code))) if phrases.path_of(code).exists() else words


def words_of(code: str) -> Table:
    english = Table.load(ENGLISH)
    rules, dictionary = tomllib.loads((DATA / "languages.toml").read_text("utf-8")), _dictionary(code)
    words = _frequencies(code, dictionary, rules.get(code, {}))
    table = _unigrams(words)
    borrowed = [word for word in map(english.vocabulary.term, english.withheld.tolist()) if word not in dictionary]
    native = filter(re.compile(rules["withheld"].get(code, "")).fullmatch, map(lower, words))
    ids = {id for word in [*borrowed, *native] if (id := table.vocabulary.id(word)) is not None}
    return replace(table, withheld=np.array(sorted(ids), np.uint32))


def _frequencies(code: str, dictionary: Mapping[str, str], rules: Mapping[str, Any]) -> Frequencies:
    """The words as they are written, and UNKNOWN for all the others."""
    listed = wordfreq.get_frequency_dict(code)  # commonest first
    words = {word: share for word, share in islice(listed.items(), _MOST_WORDS) if is_word(word)}
    words = written(without_typos(words, dictionary), dictionary, rules)
    words = with_elisions(words, dictionary, rules)
    words = {word: words[word] for word in sorted(words, key=words.__getitem__, reverse=True)[:_MOST_WORDS]}
    # The Korean list holds the stems and endings that words are made of, so most whole words are missing from it.
    return words | {UNKNOWN: 1 if code == "ko" else max(1 - sum(listed.values()), 0.01)}


def _dictionary(code: str) -> Mapping[str, str]:
    """From a word's forms, with their capitals, to its lemma. Some languages have none."""
    try:
        return dict(DefaultDictionaryFactory().get_dictionary(_DICTIONARY_CODES.get(code, code)))
    except ValueError:
        return {}


def _unigrams(words: Frequencies) -> Table:
    words = words | _OTHER_TERMS
    spellings, shares = Spellings(), np.array(list(words.values()))
    spellings.numbers(words)
    vocabulary, ids = spellings.vocabulary(shares)
    trie = Trie([np.arange(len(vocabulary), dtype=np.uint32)], [])
    return Table(vocabulary, trie, [log10(np.bincount(ids, shares) / shares.sum())], [])
