"""Messages made from n-gram counts, for a persona whose prose is not at hand."""

import re
from collections import defaultdict

from swiftish.ngram.textbook.corpus import Corpus
from swiftish.text.capitals import capitalise
from swiftish.text.clitics import is_clitic

_SENTENCE = re.compile(r"\w.*?[.!?](?!\s*”\s*[a-z])")  # “Oh!” said Alice: the sentence goes on


def retell(corpus: Corpus) -> list[str]:
    """Sentences with the corpus's phrases as often as it has them, written the way a person would text them."""
    text = "".join(token if is_clitic(token) or token in ",.;:!?" else f" {token}" for token in walk(corpus))
    sentences = (re.sub(r"[!?](?=\s*”)", ",", sentence) for sentence in _SENTENCE.findall(text))
    return [capitalise(re.sub(r"\s*(?:[“”()]|--)", "", sentence).replace(" - ", "-")) for sentence in sentences]


def walk(corpus: Corpus) -> list[str]:
    """Tokens with the same counts as the counted text: an Eulerian path through its longest n-grams.

    >>> walk(Corpus.of("I am Sam. Sam I am.", order=3))
    ['I', 'am', 'Sam', '.', 'Sam', 'I', 'am', '.']
    """
    ways_on: defaultdict[tuple[str, ...], list[tuple[str, ...]]] = defaultdict(list)
    surplus: defaultdict[tuple[str, ...], int] = defaultdict(int)
    for ngram, times in reversed(corpus.ngrams(corpus.order)):
        ways_on[ngram[:-1]] += [ngram[1:]] * times
        surplus[ngram[:-1]] += times
        surplus[ngram[1:]] -= times
    start = max(surplus, key=surplus.__getitem__)  # the one context that is left more often than reached
    trail, tokens = [start], []
    while trail:  # Hierholzer's algorithm, which finds the path from its end
        if ways := ways_on[trail[-1]]:
            trail.append(ways.pop())
        else:
            tokens.append(trail.pop()[-1])
    return [*start[:-1], *reversed(tokens)]
