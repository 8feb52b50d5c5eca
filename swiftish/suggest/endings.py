"""English endings, joined to a word with the right spelling."""

import re
from collections.abc import Callable, Iterator

# Any noun or verb takes these, whether or not the result is a known word. The others must give one.
INFLECTIONS = {"s", "es", "ed", "ing"}
ENDINGS = {*INFLECTIONS, "d", "er", "ers", "est", "ings", "ly", "ness", "ment", "ments", "ful", "ish", "able", "less"}
WORDS = {"able", "less"}  # the endings that also stand alone
SHORTEST_STEM = 5  # the forms of shorter words are all known, so an unknown one is no form of them

_ONE_SHORT_SYLLABLE = re.compile(r"(?:qu|[^aeiou])*[aeiou][^aeiouwxy]")
_F_TO_V = re.compile(r"(.*(?:kni|wi|li))fe|(.*(?:l|ea|oa|ar|thie))f")
# How irregular forms end: taught, slept, fed, written, drew, sang, wrote; women, feet, mice, fungi, larvae, data.
_PAST = re.compile(r"(?:(?<!e)(?<!ea)d|\b[^aeiou]+ed|[tnwmke]|[aou]ng|ug)$")
_PLURAL = re.compile(r"(?:[mrx]en|eet|eeth|eese|ice|ae|[ia])$")
_IRREGULAR = {"ed": _PAST, "s": _PLURAL, "es": _PLURAL}


def joined(
    stem: str, ending: str, is_known: Callable[[str], bool], meant: Callable[[str], list[str]] = lambda regular: []
) -> str | None:
    """The stem with this ending, if it takes it. `meant` gives what a misspelling stands for, likeliest first.

    >>> [joined(*parts.split(), lambda word: False) for parts in ["debounce ing", "proxy ed", "squash s", "cache ly"]]
    ['debouncing', 'proxied', 'squashes', None]
    """
    spellings = list(_spellings(stem, ending, is_known)) if ending in ENDINGS and stem.isalpha() else []
    if known := next(filter(is_known, spellings), None):
        return known
    for form in meant(spellings[0]) if spellings and ending in _IRREGULAR else ():
        if _is_irregular(form.lower(), stem.lower(), ending):
            return form
    is_inflected = stem.endswith(("ing", "ed", "ly"))
    is_regular = spellings and ending in INFLECTIONS and len(stem) >= SHORTEST_STEM and not is_inflected
    return spellings[0] if is_regular else None


def _is_irregular(form: str, stem: str, ending: str) -> bool:
    """Whether it has that shape. `teached` stands for a form of `teach`, but `techs` for one of another word.

    >>> _is_irregular("taught", "teach", "ed"), _is_irregular("teaches", "tech", "s")
    (True, False)
    """
    return form != stem and form[0] == stem[0] and bool(_IRREGULAR[ending].search(form))


def _spellings(stem: str, ending: str, is_known: Callable[[str], bool]) -> Iterator[str]:
    """By the usual rule first, then by the exceptions to it."""
    is_vowel, after_consonant = ending[0] in "aei", stem[-2:-1] not in "aeiou"
    if ending in ("s", "es"):
        if voiced := _F_TO_V.fullmatch(stem):
            yield from filter(is_known, [(voiced[1] or voiced[2]) + "ves"])
        if stem.endswith("y") and after_consonant and (stem.islower() or is_known(stem[:-1] + "ies")):
            yield stem[:-1] + "ies"
        yield stem + ("es" if stem.endswith(("s", "x", "z", "ch", "sh")) else "s")
        if stem.endswith(("z", "s")):
            yield stem + stem[-1] + "es"
        if stem.endswith("o"):
            yield stem + "es"
    elif stem.endswith("ie") and ending.startswith("ing"):
        yield stem[:-2] + "y" + ending
    elif stem.endswith("y") and after_consonant and not ending.startswith("i"):
        yield stem[:-1] + "i" + ending
    elif stem.endswith("e") and is_vowel:
        if ending[0] == "e" or not stem.endswith(("ee", "oe", "ye")):
            yield stem[:-1] + ending
        yield stem + ending
    elif is_vowel and _ONE_SHORT_SYLLABLE.fullmatch(stem.lower()):
        yield stem + stem[-1] + ending
    elif is_vowel:
        yield stem + ending
        yield stem + ("k" if stem.endswith("c") else stem[-1]) + ending  # stress decides: visiting, committing
    elif ending == "ly" and stem.endswith(("le", "ue", "ic", "ll")):
        yield stem + "ally" if stem.endswith("ic") else stem[:-1] + ("y" if stem[-2] == "l" else "ly")
        yield stem + ending
    elif ending != "d" or stem.endswith("e"):
        yield stem + ending
