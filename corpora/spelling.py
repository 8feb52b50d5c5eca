"""Build swiftish/data/spelling.list from wordfreq, SCOWL and the English table: python -m corpora.spelling"""

import sysconfig
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np
import regex
from wordfreq import get_frequency_dict

from corpora.english.words import SCOWL
from swiftish.ngram.catalogue import ENGLISH
from swiftish.ngram.packing import Array, pack
from swiftish.ngram.table import Table
from swiftish.personal.lexicon import Lexicon
from swiftish.predict.unknown import wordlist
from swiftish.spelling.error_model import ErrorModel
from swiftish.spelling.search import Search
from swiftish.spelling.spaces import splits
from swiftish.text.tokens import fold, lower

FOREIGN = ("de", "es", "fr", "it", "pt", "nl", "sv", "da", "nb", "pl", "cs", "ro", "tr", "id", "fil", "fi", "hu", "vi")
RAREST_FOREIGN = 5e-6
JARGON, COMMONEST_JARGON, SHORTHAND = 1e-8, 5e-6, 3e-4
# A word in SCOWL's lists of up to this size is meant at least this often, though it looks like a slip.
VOUCHED = {60: 1e-7, 70: 3e-8, 80: 2e-9, 95: 2e-10}
# A string of this length is a misspelling until it is so many times as frequent as slips explain.
# Short strings lie next to a common word by chance, and long ones hardly ever do.
TIMES_USUAL = {3: 1, 4: 5, 5: 40, 6: 200, 8: 1500}
JOINED = 30  # and more so if it is two words that often meet
_LATIN = regex.compile(r"\p{Latin}+(?:'\p{Latin}+)*")


def main() -> None:
    table, (sizes, names) = Table.load(ENGLISH), _dictionary()
    written = dict(_words("en", 0))
    suspicion = Suspicion(written, table)
    english = {term: share / (1 + min(suspicion.odds(term, share), 3000)) for term, share in written.items()}
    for term, size in sizes.items():
        if term in written or (size <= 70 and not term.endswith("'s")):
            vouched = VOUCHED[min(limit for limit in VOUCHED if limit >= size)]
            english[term] = max(english.get(term, 0), min(written.get(term, 5e-9), vouched))
    for term, share in _jargon().items():
        english[term] = max(english.get(term, 0), share)
    foreign: dict[str, float] = defaultdict(float)
    for language in FOREIGN:
        for term, share in _words(language, RAREST_FOREIGN):
            foreign[term] = max(foreign[term], share)
    rows = {wordlist.fingerprint(term): term for term in sorted({*english, *foreign})}
    prints = sorted(rows)
    terms = [rows[print] for print in prints]
    arrays = {
        "prints": np.array(prints, np.uint32),
        "english": _bytes(np.array([english.get(term, 1) for term in terms])),
        "foreign": _bytes(np.array([foreign.get(term, 1) for term in terms])),
        "names": np.array([term in names for term in terms], np.uint8),
        "letters": _bytes(_letter_model(fold(term) for term, share in english.items() if 4e-9 < share < 1e-6)),
    }
    pack(wordlist.PATH, wordlist.FORMAT, arrays, {})


def _words(language: str, rarest: float) -> Iterator[tuple[str, float]]:
    shares = get_frequency_dict(language, "small" if rarest else "large")
    return ((term, share) for term, share in shares.items() if share > rarest and _LATIN.fullmatch(term))


def _jargon() -> dict[str, float]:
    """The names that programmers type, by how many modules of Python's own library use them, and shorthand."""
    library, modules = Path(sysconfig.get_path("stdlib")), Counter[str]()
    for path in library.rglob("*.py"):
        if not {"site-packages", "test", "tests", "idle_test", "encodings"} & set(path.relative_to(library).parts):
            modules.update(set(regex.findall(r"(?<![\p{L}\\'])[a-z]{3,}(?![\p{L}'])", path.read_text("latin-1"))))
    shares = {term: min(JARGON * count**2, COMMONEST_JARGON) for term, count in modules.items() if count > 2}
    listed = regex.sub("#.*", "", Path(__file__).with_name("shorthand.txt").read_text("utf-8"))
    return shares | dict.fromkeys(listed.split(), SHORTHAND)


def _dictionary() -> tuple[dict[str, int], set[str]]:
    """The smallest size of SCOWL that lists each term, and the terms that are only ever names."""
    sizes: dict[str, int] = {}
    capitalised, plain = set(), set()
    for path in sorted(SCOWL.glob("*-*.[0-9][0-9]"), key=lambda path: (path.suffix, path.name)):
        size = int(path.suffix[1:])
        for form in filter(_LATIN.fullmatch, path.read_text("utf-8").split()):
            sizes.setdefault(term := lower(form), size)
            if form != term:
                capitalised.add(term)
            elif size <= 60:
                plain.add(term)
    return sizes, capitalised - plain


class Suspicion:
    """The odds that a string's uses are misspellings of commoner words."""

    def __init__(self, written: dict[str, float], table: Table) -> None:
        vocabulary = table.vocabulary
        self._table, self._lexicon, self._search = table, Lexicon(vocabulary), Search(vocabulary)
        self._chance = ErrorModel(["en"]).chance
        self._shares = np.array([written.get(vocabulary.term(id), 0) for id in range(len(vocabulary))], np.float32)

    def odds(self, term: str, share: float) -> float:
        if len(term) < 3 or not term.isascii() or self._lexicon.id(term) is not None:
            return 0.0
        near = self._search.near(term, self._lexicon, self._shares, share / 3000, finished=True)
        rates = [(id, self._chance(key, term, slips)) for id, key, slips in near]
        rates += [(first, rate * JOINED) for first, _, rate in splits(term, self._table)]
        slipped = sum(self._shares.item(id) * rate for id, rate in rates if self._shares[id] > 2 * share)
        return float(np.interp(len(term), list(TIMES_USUAL), list(TIMES_USUAL.values())) * slipped / share) ** 2


def _letter_model(keys: Iterable[str]) -> Array:
    """P(letter | the three before it), with Witten-Bell smoothing."""
    size, order = len(wordlist.LETTERS), wordlist.ORDER
    text = np.array([code for key in keys for code in [0] * (order - 1) + wordlist.codes(key)])
    grams = np.lib.stride_tricks.sliding_window_view(text, order)
    counts = np.zeros((size,) * order)
    np.add.at(counts, tuple(grams[grams[:, -2:].any(axis=1)].T), 1)
    chances = np.full(size, 1 / size)
    for forgotten in reversed(range(order)):
        seen = counts.sum(axis=tuple(range(forgotten)))
        kinds = 2 * np.count_nonzero(seen, axis=-1, keepdims=True) + 1
        chances = (seen + kinds * chances) / (seen.sum(axis=-1, keepdims=True) + kinds)
    return chances.ravel()


def _bytes(chances: Array) -> Array:
    return np.rint(-wordlist.STEPS * np.log10(chances)).clip(0, 255).astype(np.uint8)


if __name__ == "__main__":
    main()
