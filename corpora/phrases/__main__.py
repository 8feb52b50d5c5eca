"""python -m corpora.phrases NLTK_DATA [SHARE]: count pairs and triples of words, and keep the most useful."""

import heapq
import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path

from corpora.phrases import sources
from swiftish.ngram.languages import phrases
from swiftish.ngram.languages.lexicon import words_of
from swiftish.ngram.languages.phrases import Ngram
from swiftish.text.tokens import MARKS, NUMBER, START, STOPS, terms

KEPT = 125_000  # n-grams a language, which take about 0.5 MB
DISCOUNT = 0.85  # of each count in each text
DAMPING = 0.85  # the power of a count: a text repeats its own phrases more than the language does
RESCALING, MOST_RESCALED = 0.5, 1.5
DOUBT = 2.0  # added to each context's total, since every text is narrower than the language
EVERYDAY_WEIGHT, EVERYDAY_DISCOUNT = 12, 0.3


def ngrams(paragraphs: Iterable[str]) -> Iterator[Ngram]:
    """Of one, two and three terms. Each sentence starts afresh, as it does for the keyboard."""
    for paragraph in dict.fromkeys(paragraphs):
        context: Ngram = (START,)
        for term in terms(paragraph):
            if term not in "¿¡":
                yield from ((*context[start:], term) for start in range(len(context) + 1))
                context = (START,) if term in STOPS else (context[-1], term)


def shares_of(texts: list[tuple[Iterable[str], float, float]], usual: dict[str, float]) -> dict[Ngram, float]:
    """What each n-gram keeps of its context's count, by absolute discounting, over texts with weights and discounts.

    A count is first rescaled by (P(word) in the language / P(word) in the text) ** RESCALING (Kneser, Peters and
    Klakow 1997), which keeps the Commission and the zombies off the bar.
    """
    kept, totals = Counter[Ngram](), Counter[Ngram]()
    for paragraphs, weight, discount in texts:
        counts = Counter(ngrams(paragraphs))
        words = {ngram[0]: counts.pop(ngram) for ngram in list(counts) if len(ngram) == 1}
        size = sum(words.values())
        scales = {
            word: min((usual[word] * size / times) ** RESCALING, MOST_RESCALED)
            for word, times in words.items()
            if word in usual and word not in (*MARKS, NUMBER)
        }
        for ngram, times in counts.items():
            scale, damped = weight * scales.get(ngram[-1], 1), times**DAMPING
            totals[ngram[:-1]] += scale * damped
            if all(word in usual for word in ngram):
                kept[ngram] += scale * (damped - discount)
    shares = {ngram: times / (totals[ngram[:-1]] + DOUBT) for ngram, times in kept.items()}

    def worth(ngram: Ngram) -> float:
        """How often it is used, times how much of its probability it does not get by backing off."""
        shorter = shares.get(ngram[1:], 0) + usual[ngram[-1]]
        return kept[ngram] * (shares[ngram] / (shares[ngram] + shorter)) * shares[ngram] ** 0.25

    return {ngram: shares[ngram] for ngram in heapq.nlargest(KEPT, shares, worth)}


def texts_of(code: str, nltk_data: Path, share: Path) -> list[tuple[Iterable[str], float, float]]:
    others = [read(share, code) for read in (sources.game, sources.help_pages, sources.definitions)]
    found = [(text, 1.0, DISCOUNT) for text in (sources.parliament(nltk_data, code), *others)]
    return [*found, (sources.everyday(code), EVERYDAY_WEIGHT, EVERYDAY_DISCOUNT)]


def main(nltk_data: str, share: str = "/usr/share") -> None:
    for code in "de", "es", "fr":
        table = words_of(code)
        usual = {table.vocabulary.term(id): share for id, share in enumerate(table.unigrams.tolist())}
        phrases.write(code, shares_of(texts_of(code, Path(nltk_data), Path(share)), usual))


if __name__ == "__main__":
    main(*sys.argv[1:])
