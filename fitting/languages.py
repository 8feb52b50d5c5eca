"""Telling the language: the bits that it takes to name each word's, in text that changes language now and then."""

import math
from collections.abc import Callable
from itertools import batched

from fitting.split import Split
from swiftish.ngram import catalogue
from swiftish.predict.base.multilingual import open_base
from swiftish.text.tokens import START, is_word, terms

# How often people change language cannot be learned from text that is shuffled here, so these are set by judgement.
FIXED = {
    "SWITCH_IN_SENTENCE",
    "SWITCH_AT_STOP",
    "SWITCH_AT_MESSAGE",
    "SWITCH_UNANNOUNCED",
    "STRAY_HABIT",
    "QUOTED",
    "CALLED_FOR",
}
_WORDS = 3000  # of each language
_ENGLISH_FILES = 5


def objective(split: Split) -> Callable[[], float]:
    english = [line for text in split.texts("general", _WORDS // _ENGLISH_FILES) for line in text.lines]
    cases = []
    for text in split.texts("languages", _WORDS):
        code = text.name.partition("-")[0]
        base = open_base(catalogue.find(None, ["en", code]))
        lines = [("en", line) for line in english] + [(code, line) for line in text.lines]
        split.random().shuffle(lines)
        for message in batched(lines, 2, strict=False):
            history = [base.table.vocabulary.id(START) or 0]
            for language, term in ((language, term) for language, line in message for term in terms(line)):
                if is_word(term):
                    cases.append((base, history[-30:], language))
                history.append(-1 if (id := base.table.vocabulary.id(term)) is None else id)
    return lambda: -sum(math.log2(base.languages(history)[code]) for base, history, code in cases) / len(cases)
