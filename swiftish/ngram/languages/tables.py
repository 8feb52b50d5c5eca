"""Base models for other languages: built from word frequencies on first use, then kept."""

import re
import sys
from collections.abc import Sequence
from pathlib import Path

from swiftish import paths
from swiftish.errors import SwiftishError
from swiftish.ngram.packing import PackingError, unpack
from swiftish.ngram.table import FORMAT, Table

_RECIPE = 1  # raise it when the tables should be built again
_ALIASES = {"no": "nb", "sr": "sh", "hr": "sh", "bs": "sh", "tl": "fil", "iw": "he"}
_WITHOUT_SPACES = {"zh": "Chinese", "ja": "Japanese", "th": "Thai", "km": "Khmer", "lo": "Lao", "my": "Burmese"}


def codes_of(languages: Sequence[str]) -> list[str]:
    """wordfreq's codes, however the languages were given.

    >>> codes_of(["fr-CA", "DE,no", "de_AT.UTF-8"])
    ['de', 'fr', 'nb']
    """
    codes = {re.split("[-_]", given)[0] for given in re.findall(r"[^\s,+]+", " ".join(languages).lower())}
    for code in codes:
        if code in _WITHOUT_SPACES:
            name = _WITHOUT_SPACES[code]
            raise SwiftishError(f"{name} is not supported: Swiftish needs a language written with spaces between words")
        if not re.fullmatch("[a-z]{2,3}", code):
            raise SwiftishError(f"{code!r} is not a language code; give one such as de, fr or he")
    return sorted({_ALIASES.get(code, code) for code in codes})


def table_for(languages: Sequence[str], english: Path) -> Path:
    """One table for all of these languages. With English among them, it has `english`'s n-grams."""
    codes = codes_of(languages)
    if set(codes) <= {"en"}:
        return english
    path = paths.models() / "languages" / f"{'+'.join(codes)}.table"
    recipe = [_RECIPE, english.stat().st_size if "en" in codes else 0]
    try:
        if unpack(path, FORMAT)[1].get("recipe") == recipe:
            return path
    except PackingError:
        pass  # missing or damaged
    try:
        from swiftish.ngram.languages import lexicon
    except ModuleNotFoundError as error:
        raise SwiftishError(
            "other languages need an extra; in Swiftish's checkout, run pip install '.[languages]'"
        ) from error
    if unknown := set(codes) - (known := lexicon.available() - set(_WITHOUT_SPACES)):
        raise SwiftishError(f"there is no word list for {min(unknown)!r}; choose from {', '.join(sorted(known))}")
    if sys.stderr.isatty():
        print(f"Preparing {', '.join(codes)}; this happens once.", file=sys.stderr)
    table = lexicon.table_of(codes, Table.load(english))
    table.metadata = {"languages": codes, "recipe": recipe}
    try:
        table.save(path)
    except OSError as error:
        raise SwiftishError(f"cannot write {path}: {error.strerror}; set SWIFTISH_MODELS to another folder") from error
    return path
