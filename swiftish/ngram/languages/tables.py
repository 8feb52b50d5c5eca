"""Base models for other languages: built from word frequencies and phrases on first use, then kept."""

import re
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from swiftish import paths
from swiftish.errors import SwiftishError
from swiftish.ngram.catalogue import ENGLISH, SUFFIX
from swiftish.ngram.packing import Array, PackingError, pack, unpack
from swiftish.ngram.table import FORMAT, Table

PLACES_SUFFIX, _PLACES_FORMAT = ".places", "swiftish places 1"
_RECIPE = 3  # raise it when the tables should be built again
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


def table_for(languages: Sequence[str]) -> Path:
    """One table for all of these languages. Several also have a table each, which `parts_of` finds."""
    codes = codes_of(languages)
    if set(codes) <= {"en"}:
        return ENGLISH
    path = _path(paths.models() / "languages", codes)
    parts = [table_for([code]) for code in codes] if len(codes) > 1 else []
    sources = [*parts, *(paths.DATA / "phrases").glob(f"{path.stem}.*")]
    recipe = [_RECIPE, *(source.stat().st_size for source in sources)]
    with suppress(PackingError):  # missing or damaged
        if unpack(path, FORMAT)[1].get("recipe") == recipe and (not parts or parts_of(path)):
            return path
    try:
        _build(path, codes, parts, recipe)
    except OSError as error:
        raise SwiftishError(f"cannot write {path}: {error.strerror}; set SWIFTISH_MODELS to another folder") from error
    return path


def parts_of(joint: Path) -> dict[str, tuple[Path, Array]]:
    """For each language of a joint table: its own table, and the id that each joint id has there, or ABSENT."""
    places, _ = unpack(joint.with_suffix(PLACES_SUFFIX), _PLACES_FORMAT)
    return {code: (_path(joint.parent, [code]), ids) for code, ids in places.items()}


def _path(folder: Path, codes: list[str]) -> Path:
    return ENGLISH if codes == ["en"] else folder / f"{'+'.join(codes)}{SUFFIX}"


def _build(path: Path, codes: list[str], parts: list[Path], recipe: list[int]) -> None:
    if parts:
        from swiftish.ngram.languages.joining import join

        _announce(codes)
        table, places = join(dict(zip(codes, map(Table.load, parts), strict=True)))
        pack(path.with_suffix(PLACES_SUFFIX), _PLACES_FORMAT, places, {})
    else:
        table = _table_of(*codes)
    table.metadata = {"languages": codes, "recipe": recipe}
    table.save(path)


def _table_of(code: str) -> Table:
    try:
        from swiftish.ngram.languages import lexicon
    except ModuleNotFoundError as error:
        raise SwiftishError(
            "other languages need an extra; in Swiftish's checkout, run pip install '.[languages]'"
        ) from error
    if code not in (known := lexicon.available() - set(_WITHOUT_SPACES)):
        raise SwiftishError(f"there is no word list for {code!r}; choose from {', '.join(sorted(known))}")
    _announce([code])
    return lexicon.table_of(code)


def _announce(codes: list[str]) -> None:
    if sys.stderr.isatty():
        print(f"Preparing {' with '.join(codes)}; this happens once.", file=sys.stderr)
