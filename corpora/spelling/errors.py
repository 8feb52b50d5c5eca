"""The listed misspellings, and the rates of the errors in them."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path

import numpy as np
import regex
from rapidfuzz.distance import OSA

from corpora.spelling import sources
from swiftish.ngram.packing import pack, pack_strings
from swiftish.ngram.vocabulary import Vocabulary
from swiftish.predict.unknown.wordlist import fingerprint
from swiftish.spelling import misspellings
from swiftish.spelling.error_model import ErrorModel
from swiftish.spelling.misspellings import CONTEXTS, EDGE, LONGEST_RULE, rule

ATTESTED = 6  # a misspelling that is common enough for wordfreq counts so many times
FEWEST = 8  # cases, before two slips side by side count as a rule of their own
SMOOTHING = 6.0  # cases, at which a context is half believed
NOTABLE = 1.4  # a context is kept if it multiplies or divides the rate by this


def listed(vocabulary: Vocabulary, cache: Path) -> dict[str, list[str]]:
    """Each misspelling that is one word and no word of the table, with the words that it stands for."""
    found, right = {}, sources.shorthand() | {form.lower() for form, size in sources.scowl().items() if size <= 70}
    further = {
        wrong: meant
        for wrong, meant in sources.cspell_misspellings(cache).items()
        if len(wrong) > 4 and wrong not in right
    }
    made = dict(_regularised(vocabulary)) | _contractions(vocabulary)
    for wrong, meant in (further | made | sources.codespell()).items():
        words = [word.lower() for word in meant if regex.fullmatch("[A-Za-z']+", word)]
        # Beginnings of words, and goin for going, are meant as often as not.
        is_clipped = any(
            word.startswith(wrong) and (len(word) > len(wrong) + 1 or word.endswith("ing")) for word in words
        )
        if words and regex.fullmatch("[a-z']+", wrong) and vocabulary.id(wrong) is None and not is_clipped:
            found[wrong] = words
    return found


def _contractions(vocabulary: Vocabulary) -> dict[str, list[str]]:
    return {word.replace("'", ""): [word] for word in vocabulary.keys if regex.fullmatch(r"\w+(n't|'ve|'re)", word)}


def _regularised(vocabulary: Vocabulary) -> Iterator[tuple[str, list[str]]]:
    """What learners make of irregular verbs and nouns: teached, arosed, childs, childrens."""
    common = {word for word, share in sources.frequencies("en", "large").items() if share > 1e-6}
    is_right = {form.lower() for form, size in sources.scowl().items() if size <= 60}.__contains__
    for part, ending, others in ("verb", "ed", ("ing", "s")), ("noun", "s", ()):
        for stem, forms in sources.irregular(part).items():
            forms = [form for form in forms if form in common and not form.endswith((ending, *others))]
            for start in [stem, *forms] if stem in common else ():
                wrong = regex.sub("eed$", "ed", start + ending) if start.endswith("e") else start + ending
                if len(wrong) > 5 and forms and not is_right(wrong):
                    yield wrong, [form for form in (forms if start == stem else [start]) if vocabulary.id(form)]


def build(listed: dict[str, list[str]]) -> None:
    words = sorted({word for meant in listed.values() for word in meant})
    places = {word: place for place, word in enumerate(words)}
    rows = sorted((fingerprint(wrong), places[word]) for wrong, meant in listed.items() for word in meant)
    rates = dict(sorted(_rates(listed)))
    anywhere = [name[1:-1].split(">") for name in rates if name.startswith("[") and name.endswith("]")]
    arrays = {
        "longer": pack_strings(f"{meant}>{hit}" for meant, hit in anywhere if OSA.distance(meant, hit) > 1),
        "prints": np.array([print for print, _ in rows], np.uint32),
        "meant": np.array([place for _, place in rows], np.uint16),
        "words": pack_strings(words),
        "rules": pack_strings(rates),
        "rates": np.array(list(rates.values()), np.float32),
    }
    pack(misspellings.PATH, misspellings.FORMAT, arrays, {})


def _rates(listed: dict[str, list[str]]) -> Iterator[tuple[str, float]]:
    """Each rule's cases for each chance to make it, then how much each context in turn multiplies that."""
    weights, cases = _cases(listed)
    spots = defaultdict(list)  # where in which words each run of letters stands
    for word in weights:
        for at in range(len(word) + 1):
            for length in range(min(LONGEST_RULE, len(word) - at) + 1):
                spots[word[at : at + length]].append((word, at))
    for meant, hits in cases.items():
        rows = {spot: row for row, spot in enumerate(spots[meant])}
        chances = np.array([weights[word] for word, _ in rows], float)
        contexts = [_contexts(list(rows), len(meant), left, right) for left, right in CONTEXTS]
        for hit, made in hits.items():
            if len(made) < FEWEST and OSA.distance(meant, hit) > 1:
                continue
            seen = np.bincount([rows[spot] for spot in made], list(made.values()), len(rows))
            yield rule(meant, hit), (rate := seen.sum() / (chances.sum() + 100))
            expected = chances * rate
            for names, groups in contexts:
                lifts = (np.bincount(groups, seen) + SMOOTHING) / (np.bincount(groups, expected) + SMOOTHING)
                lifts[abs(np.log(lifts)) < np.log(NOTABLE)] = 1
                expected *= lifts[groups]
                yield from ((rule(meant, hit, *names[group]), lifts[group]) for group in np.flatnonzero(lifts != 1))


def _cases(listed: dict[str, list[str]]) -> tuple[Counter[str], dict[str, dict[str, Counter[tuple[str, int]]]]]:
    """How often each word is misspelled and, by the letters meant and hit, the places where that happened."""
    align, attested = ErrorModel([]).slips, sources.frequencies("en", "large")
    weights, cases = Counter[str](), defaultdict(lambda: defaultdict(Counter))
    for wrong in sorted(listed.keys() & sources.codespell().keys()):
        word = listed[wrong][0]
        if OSA.distance(word, wrong) > 3 or not (slips := align(word, wrong)):
            continue
        weights[word] += (weight := ATTESTED if wrong in attested else 1)
        edits = [(slip.at, slip.meant, slip.hit) for slip in slips]
        edits += [
            (one.at, one.meant + other.meant, one.hit + other.hit)
            for one, other in pairwise(slips)
            if one.at + len(one.meant) == other.at
        ]
        for at, meant, hit in edits:
            if max(len(meant), len(hit)) <= LONGEST_RULE:
                cases[meant][hit][word, at] += weight
    return weights, cases


def _contexts(spots: list[tuple[str, int]], length: int, left: int, right: int) -> tuple[list, np.ndarray]:
    """The different contexts of this size, and which of them each spot has."""
    groups: dict[tuple[str, str], int] = {}
    found = (((EDGE + word[:at])[-left:] if left else "", (word[at + length :] + EDGE)[:right]) for word, at in spots)
    numbers = np.array([groups.setdefault(context, len(groups)) for context in found])
    return list(groups), numbers
