"""What each list says about a string, the words that may be offered, and the letter model."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain, pairwise
from pathlib import Path

import numpy as np
import regex

from corpora.english.words import withheld
from corpora.spelling import sources
from corpora.spelling.sources import LATIN
from swiftish.ngram.packing import Array, pack, pack_strings
from swiftish.ngram.vocabulary import Vocabulary
from swiftish.predict.unknown import wordlist
from swiftish.predict.unknown.wordlist import IS_NAME, IS_NOUN, IS_SHORTHAND, SIZES
from swiftish.text.tokens import fold, lower

FOREIGN = ("de", "es", "fr", "it", "pt", "nl", "sv", "da", "nb", "pl", "cs", "ro", "tr", "id", "fil", "fi", "hu", "vi")
RAREST_FOREIGN = 5e-6
LARGE_CITY = 100_000  # people
OFFERED = [  # of cspell's dictionaries, those that are kept word by word
    ("software-terms", "software*"),
    ("software-terms", "*Terms"),
    ("software-terms", "*Services"),
    *((name, "*") for name in ["fullstack", "data-science", "docker", "git", "companies"]),
]
OFFERED_SHARE = 2e-8  # the least that such a word is taken to have


def build(base: Vocabulary, misspellings: dict[str, list[str]], cache: Path) -> None:
    written, library, shorthand = sources.frequencies("en", "large"), sources.library(), sources.shorthand()
    foreign, phrases = _foreign(), _set_phrases(base)
    offered = _offered(base, misspellings, phrases, cache)
    sizes, names = _dictionary(base, offered, misspellings, cache)
    jargon = _jargon(library, misspellings, cache)
    nouns = {lower(form[:-2]) for form in sources.scowl() if form.endswith("'s")}
    leaning = _leaning(library, written)
    rows = {wordlist.fingerprint(term): term for term in sorted({*written, *foreign, *sizes, *jargon, *shorthand})}
    terms = [rows[print] for print in sorted(rows)]
    flags = (
        sizes.get(term, 0) + IS_NAME * (term in names) + IS_NOUN * (term in nouns) + IS_SHORTHAND * (term in shorthand)
        for term in terms
    )
    spelled = [term for term in {*sizes, *jargon} if 1e-8 < written.get(term, 0) < 2e-6 or jargon[term] > 1]
    arrays = {
        "prints": np.array(sorted(rows), np.uint32),
        "written": _bytes(written.get(term, 1) for term in terms),
        "foreign": _bytes(foreign.get(term, 1) for term in terms),
        "jargon": np.array([min(jargon[term], 255) for term in terms], np.uint8),
        "leaning": np.array([leaning.get(term, 0) for term in terms], np.int8),
        "flags": np.fromiter(flags, np.uint8),
        "letters": _bytes(_letter_model(fold(term) for term in spelled if term not in misspellings)),
        "phrases": pack_strings(sorted(phrases)),
        "shares": np.array(
            [written.get(term, 0) + OFFERED_SHARE * (1 + jargon[term]) for term in map(lower, _forms(offered))], "f4"
        ),
    }
    pack(wordlist.PATH, wordlist.FORMAT, arrays | offered.arrays(), {})


def _foreign() -> dict[str, float]:
    shares: dict[str, float] = defaultdict(float)
    for language in FOREIGN:
        for term, share in sources.frequencies(language, "small").items():
            if share > RAREST_FOREIGN:
                shares[term] = max(shares[term], share)
    return shares


def _set_phrases(base: Vocabulary) -> set[str]:
    """The pairs of words in those of WordNet's phrases that have a word which is not plain English: per se, a la.

    A small French word that opens a French phrase comes after an empty word too.
    """
    written, french, pairs = sources.frequencies("en", "large"), sources.frequencies("fr", "small"), set()
    plain = {form for form in _forms(base) if form.islower() and written.get(form, 0) > french.get(form, 0) / 10}
    for _, words in sources.wordnet("noun", "adj", "adv"):
        is_plain = all(word.islower() and word.isalpha() and written.get(word, 0) > 1e-7 for word in words)
        if is_plain and len(words) > 1 and any(word not in plain and len(word) > 1 for word in words):
            pairs |= {" ".join(pair) for pair in pairwise(words)}
            is_french = all(french.get(word, 0) > 3 * written[word] for word in words[:2])
            if is_french and len(words[0]) < 4 and base.id(words[0]) is None and french[words[0]] > 3e-5:
                pairs.add(f" {words[0]}")
    return pairs


def _offered(base: Vocabulary, misspellings: dict[str, list[str]], phrases: set[str], cache: Path) -> Vocabulary:
    """Each word as the first list to have it writes it, in lower case if that list allows."""
    written, forms = sources.frequencies("en", "large"), dict[str, str]()
    things = [words for subject, words in sources.wordnet("noun") if subject in (sources.FOOD, sources.PLACES)]
    corrections = (word for meant in misspellings.values() for word in meant)
    in_use = [
        chain.from_iterable(things),
        chain.from_iterable(name.split() for name, people in sources.cities() if people > LARGE_CITY),
        " ".join(phrases).split(),
        (word if word in sources.scowl() else word.title() for word in corrections if _is_in_scowl(word)),
    ]
    lists = [sources.cspell(cache, *source) for source in OFFERED]
    for words in lists + [[word for word in words if fold(word) in written] for words in in_use]:
        for form in sorted(words, key=lambda form: (not form.islower(), not form.istitle(), form)):
            term = lower(form)
            is_identifier = regex.fullmatch(r"(?!i[A-Z])[a-z]+[A-Z].*|[A-Z]+", form)
            if (
                LATIN.fullmatch(form)
                and len(form) > 4
                and not is_identifier
                and base.id(term) is None
                and term not in misspellings
            ):
                forms.setdefault(term, form)
    found = Vocabulary.of(forms.values())
    crude = set(withheld(found).tolist())
    return Vocabulary.of(found.form(id) for id in range(len(found)) if id not in crude)


def _is_in_scowl(term: str) -> bool:
    return any(sources.scowl().get(form, 95) <= 80 for form in (term, term.title()))


def _dictionary(
    base: Vocabulary, offered: Vocabulary, misspellings: dict[str, list[str]], cache: Path
) -> tuple[dict[str, int], set[str]]:
    """For each term of a dictionary, which of SIZES it belongs to; and the terms that are only ever names."""
    written, forms = sources.frequencies("en", "large"), dict(sources.scowl())
    people = map(str.title, sources.cspell(cache, "people-names"))
    places = chain.from_iterable(name.split() for name, _ in sources.cities())
    for others, size in (_forms(offered), 60), (chain(people, places), 70):
        for form in filter(LATIN.fullmatch, others):
            if base.id(lower(form)) is None and (size == 60 or fold(form) in written):
                forms[form] = min(forms.get(form, size), size)
    sizes: dict[str, int] = {}
    for form, size in sorted(forms.items(), key=lambda item: item[1]):
        term = lower(form)
        if term in written or (size <= 70 and not term.endswith("'s")):
            sizes.setdefault(term, next(place for place, limit in enumerate(SIZES) if limit >= size))
    capitalised = {lower(form) for form in forms if not form.islower()}
    return sizes, capitalised - {form for form, size in forms.items() if size <= 60}


def _jargon(library: sources.Library, misspellings: dict[str, list[str]], cache: Path) -> Counter[str]:
    """How many sources have each name: one for each of cspell's dictionaries, and some for Python's library."""
    counts = Counter({term: round(math.sqrt(modules)) for term, modules in library.modules.items() if modules > 1})
    for name in sources.SOFTWARE.split():
        counts.update({part.lower() for entry in sources.cspell(cache, name) for part in _parts(entry)})
    counts.update({part.lower() for source in OFFERED for part in sources.cspell(cache, *source) if part.isalpha()})
    # Dictionaries that were gathered from code hold its typos too.
    for wrong, meant in misspellings.items():
        if counts[wrong] < 3 or "'" in meant[0]:
            del counts[wrong]
    return counts


def _parts(entry: str) -> Iterator[str]:
    return (part for part in regex.findall("[A-Za-z]+", entry) if 1 < len(part) < 14 and part[1:] in _cases(part[1:]))


def _cases(letters: str) -> tuple[str, str]:
    return letters.lower(), letters.upper()


def _leaning(library: sources.Library, written: dict[str, float]) -> dict[str, int]:
    """How many times each word's share doubles from English at large to programmers' prose."""
    total, found = library.prose.total(), {}
    for term, share in written.items():
        if doublings := round(math.log2((library.prose[term] + 3) / (share * total + 3))):
            found[term] = max(-4, min(doublings, 4))
    return found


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


def _forms(vocabulary: Vocabulary) -> Iterator[str]:
    return map(vocabulary.form, range(len(vocabulary)))


def _bytes(chances: Iterable[float]) -> Array:
    return np.rint(-wordlist.STEPS * np.log10(np.fromiter(chances, float))).clip(0, 255).astype(np.uint8)
