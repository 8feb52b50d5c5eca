"""Which words the table knows, and how each is written. Every one can be offered, so every one must be right."""

from collections import defaultdict
from collections.abc import Mapping
from pathlib import Path

import numpy as np
import regex
from rapidfuzz.distance import OSA
from rapidfuzz.process import extract
from wordfreq import top_n_list, zipf_frequency

from swiftish.ngram.packing import Array
from swiftish.ngram.vocabulary import Vocabulary
from swiftish.text.tokens import END, MARKS, NUMBER, START, UNKNOWN, is_word, lower

SCOWL = Path("/usr/share/dict/scowl")
_LISTS = Path(__file__).parent / "lists"
_DIALECTS = ("english", "american", "british", "british_z", "variant_1", "british_variant_1")


def choose(spoken: set[str], ranks: Mapping[str, int]) -> Vocabulary:
    """`spoken` is Sphinx's vocabulary. `ranks` orders written forms, commonest first: "John" comes before "john"."""
    forms = {}
    for term, sizes in _dictionary().items():
        if _is_wanted(term, min(sizes.values()), term in spoken):
            usual = [form for form, size in sizes.items() if size <= 70] or [max(sizes, key=str.istitle)]
            forms[term] = min(usual, key=lambda form: (ranks.get(form, np.inf), sizes[form], form != term, form))
            if sizes.get(term, np.inf) <= 20 and term in ranks:  # titles and headings inflate the capitals
                forms[term] = term
    for term in forms:
        if term.endswith("'s") and term[:-2] in forms:
            forms[term] = forms[term[:-2]] + "'s"
    for term in _listed("refused"):
        forms.pop(term, None)
    forms |= {lower(form): form for form in _listed("added")}
    return Vocabulary.of([*forms.values(), START, END, UNKNOWN, NUMBER, *MARKS])


def withheld(vocabulary: Vocabulary) -> Array:
    crude = regex.compile(rf"(?:{'|'.join(_listed('withheld'))})(?:s|es|'s)?")
    innocent = {"spices", "japes", "crapes", "cummings", "mishit", "wankel"}
    return np.array(
        [id for id, key in enumerate(vocabulary.keys) if crude.fullmatch(key) and key not in innocent], "u4"
    )


def _is_wanted(term: str, size: int, is_spoken: bool) -> bool:
    """The shorter or more obscure a word, the more often it must be used: otherwise it is likelier to be a slip."""
    zipf = zipf_frequency(term, "en")
    if size > 70:  # these lists hold many names, and misspellings too
        return is_spoken and term.isalpha() and len(term) > 4 and zipf >= 2 and not _is_near_commoner(term, zipf)
    if term.endswith("'s"):
        return zipf >= 2.9 and len(term) > 3
    if len(term) <= 2:
        return len(term) == 2 and size <= 35
    if len(term) == 3:
        return size <= 35 or (size <= 60 and zipf >= 3)
    return size <= 50 or (size <= 60 and zipf > 0) or (len(term) > 4 and zipf >= (1.5 if len(term) > 6 else 2.5))


def _is_near_commoner(term: str, zipf: float) -> bool:
    near = extract(term, top_n_list("en", 30_000), scorer=OSA.distance, score_cutoff=1, limit=None)
    return any(zipf_frequency(word, "en") > zipf + 0.7 for word, _, _ in near)


def _dictionary() -> dict[str, dict[str, int]]:
    """Each term's written forms, with the smallest size of SCOWL (10 to 95) that lists them."""
    sizes: dict[str, dict[str, int]] = defaultdict(dict)
    paths = [path for dialect in _DIALECTS for path in sorted(SCOWL.glob(f"{dialect}-*"))]
    if not paths:
        raise SystemExit(f"no word lists in {SCOWL}; install the Debian package scowl")
    for path in sorted(paths, key=lambda path: path.suffix):
        for form in filter(is_word, path.read_text("utf-8").split()):
            sizes[lower(form)].setdefault(form, int(path.suffix[1:]))
    return sizes


def _listed(name: str) -> list[str]:
    return regex.sub("#.*", "", (_LISTS / f"{name}.txt").read_text("utf-8")).split()
