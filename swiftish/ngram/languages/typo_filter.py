"""Takes the typos out of a frequency list from the web, so that they get corrected."""

from collections.abc import Callable, Iterable, Mapping
from itertools import islice

from swiftish.ngram.languages.truecasing import Frequencies
from swiftish.text.tokens import fold

_COMMON = 10_000  # the words whose typos are common enough to be listed
_ESTABLISHED = 3e-6  # a shortened word that is commoner than this is one that people mean


def without_typos(words: Frequencies, dictionary: Mapping[str, str]) -> Frequencies:
    """Less the words that the dictionary lacks, if they are a far commoner one mistyped, unaccented or cut short.

    >>> words = {"nicht": 0.01, "für": 0.01, "fur": 1e-5, "nciht": 1e-6, "nichte": 1e-6, "nic": 1e-6}
    >>> list(without_typos(words, {"Nichte": "Nichte"}))
    ['nicht', 'für', 'nichte']
    """
    common = dict(islice(words.items(), _COMMON))
    known = set(map(str.casefold, dictionary))
    coverage = sum(word in known for word in common) / len(common)
    ratio = 50 if coverage > 0.8 else 2000  # a thin dictionary says little against a word
    slipped = _commonest(common, _shortened)
    cut = _commonest(common, lambda word: (word[:length] for length in range(3, len(word) - 1)))
    accented = _commonest(common, lambda word: {fold(word)} - {word})

    def is_typo(word: str, share: float) -> bool:
        if accented.get(word, 0) > share * 10:  # dictionaries list some such words, under the accented one
            return word not in known or (word != (lemma := dictionary.get(word, word)) and fold(lemma) == word)
        if word in known:
            return False
        rival = max(slipped.get(key, 0) for key in _shortened(word)) if len(word) > 4 else 0
        return max(rival, cut.get(word, 0) if share < _ESTABLISHED else 0) > share * ratio

    return {word: share for word, share in words.items() if not is_typo(word, share)}


def _commonest(words: Frequencies, keys: Callable[[str], Iterable[str]]) -> Frequencies:
    """For each key, the share of the commonest word that has it."""
    return {key: share for word, share in reversed(words.items()) for key in keys(word)}


def _shortened(word: str) -> list[str]:
    """Two words are a slip apart if they share one of these. A changed ending may be grammar, and is no slip."""
    key = fold(word)
    return [key, *(key[:cut] + key[cut + 1 :] for cut in range(1, len(key) - 1))]
