"""Strings that people make from words on purpose."""

import re
from collections.abc import Iterator

_RUN = re.compile(r"(.)\1{2,}")
_DOUBLE = re.compile(r"(.)\1+")
_STRESS = re.compile(r"([aeiouy])\1\1|(.)\2\2(?:\2|$)")  # three of a consonant inside a word are likelier a slip
_PREFIXED = re.compile("(?:un|re|de|pre|non|sub|mis|dis|over|under|anti|auto|multi|inter|semi|super|co)(.{4,})")
_VOWEL_ENDING = "(?:ed|ings?|ers?|ish|able|ify|i[sz]e[ds]?|i[sz]ing|i[sz]ation)"
_SUFFIXED = [  # each with what the stem lost
    (re.compile(r"(.{3,}?)(?<![sxz])(?<![cs]h|ed)(?<![^aeiou]y)s"), ""),
    (re.compile(r"(.{4,}?)(?:ly|ness|less|wise)"), ""),
    (re.compile(rf"(.{{4,}}?)(?<!e)(?<![^aeiou][aeiou][^aeiouwxy])(?:y|{_VOWEL_ENDING})"), ""),
    (re.compile(rf"(.{{3,}}?[^aeiou]){_VOWEL_ENDING}"), "e"),
    (re.compile(rf"(.+[^aeiou][aeiou]([bdgmnpt]))\2{_VOWEL_ENDING}"), ""),
]
_CLITIC = re.compile(r"(?i)([^\W\d_]+)['’](?:s|d|ed|ing|ll)")


def respellings(term: str, is_english: bool) -> Iterator[tuple[str, str]]:
    """The words that this may be a playful spelling of, each with the name of that spelling's rate.

    >>> [word for term in ["sooo", "heyy", "goin"] for word, _ in respellings(term, True)]
    ['so', 'soo', 'hey', 'going']
    """
    if _RUN.search(term):
        words = {_RUN.sub(r"\1", term): "STRETCHED"}
        if _STRESS.search(term):
            doubled = _RUN.sub(r"\1\1", term)
            words[doubled] = "TRIPLED" if len(doubled) == len(term) - 1 else "STRETCHED"
            words[_DOUBLE.sub(r"\1", term)] = "STRETCHED"
        yield from words.items()
    elif term.endswith(("aa", "ii", "oo", "uu", "yy")) and len(term) < 7:
        yield term[:-1], "DRAWLED"
    elif is_english and term.endswith("in") and len(term) > 3:
        yield term + "g", "CLIPPED"


def stems(term: str) -> Iterator[str]:
    """The English words that this may be derived from.

    >>> [stem for term in ["unfriend", "offlining", "unzipper", "swiming"] for stem in stems(term)]
    ['friend', 'offline', 'zipper', 'unzipp', 'unzippe', 'unzip', 'swime']
    """
    if match := _PREFIXED.fullmatch(term):
        yield match[1]
    for pattern, lost in _SUFFIXED:
        if match := pattern.fullmatch(term):
            yield match[1] + lost


def host(word: str) -> str:
    """The word before an ending that an apostrophe sets off, if it has one.

    >>> host("Sam’s"), host("ssh'ed"), host("Sams")
    ('Sam', 'ssh', '')
    """
    match = _CLITIC.fullmatch(word)
    return match[1] if match else ""
