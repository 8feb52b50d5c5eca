"""Strings that people make from words on purpose."""

import re
from collections.abc import Iterator

# The chances of sooo, heyy and goin, beside those of their plain words; then of unmute and Sam's.
STRETCHED, DRAWLED, CLIPPED = 0.01, 5e-4, 0.035
AFFIXED, POSSESSIVE = 3e-4, 0.02

_RUN = re.compile(r"(.)\1{2,}")
_DOUBLE = re.compile(r"(.)\1+")
_STRESS = re.compile(r"([aeiouy])\1\1|(.)\2\2(?:\2|$)")  # three of a consonant inside a word are likelier a slip
_PREFIXED = re.compile("(?:un|re|de|pre|non|sub|mis|dis|over|under|anti|auto|multi|inter|semi|super|co)(.{4,})")
_SUFFIXED = [
    re.compile(r"(.{3,}?)(?<![sxz])(?<![cs]h|ed)(?<![^aeiou]y)(?<!ing)s"),
    re.compile(r"(.{4,}?)(?:ly|ness|less)"),
    # Before a vowel, a last e would have gone and a last consonant might have doubled.
    re.compile(r"(.{4,}?)(?<!e)(?<![^aeiou][aeiou][^aeiouwxy])(?:ed|ing|ers?|y|ish|able|ify|i[sz]e)"),
]


def respellings(term: str, is_english: bool) -> Iterator[tuple[str, float]]:
    """The words that this may be a playful spelling of, with the chance that they are written so.

    >>> [word for term in ["sooo", "heyy", "goin"] for word, _ in respellings(term, True)]
    ['so', 'soo', 'hey', 'going']
    """
    if _RUN.search(term):
        words = [_RUN.sub(r"\1", term)]
        if _STRESS.search(term):
            words += [_RUN.sub(r"\1\1", term), _DOUBLE.sub(r"\1", term)]
        yield from ((word, STRETCHED) for word in dict.fromkeys(words))
    elif term.endswith(("aa", "ii", "oo", "uu", "yy")) and len(term) < 7:
        yield term[:-1], DRAWLED
    elif is_english and term.endswith("in") and len(term) > 3:
        yield term + "g", CLIPPED


def stems(term: str) -> Iterator[tuple[str, float]]:
    """The English words that this may be derived from, with the chance of such a derivation.

    >>> [stem for term in ["unfriend", "catless", "runing", "cat'll"] for stem, _ in stems(term)]
    ['friend', 'cat']
    """
    stem, _, clitic = term.rpartition("'")
    if clitic in ("s", "ll", "d", "ve", "re") and stem.isalpha():
        yield stem, POSSESSIVE if clitic == "s" else AFFIXED
    for pattern in _PREFIXED, *_SUFFIXED:
        if match := pattern.fullmatch(term):
            yield match[1], AFFIXED
