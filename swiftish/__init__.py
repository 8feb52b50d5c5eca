"""A predictive keyboard for the terminal. docs/programs.md describes these names; each is imported when first used."""

from importlib import import_module

TYPE_CHECKING = False  # `typing` would be this module's slowest import
if TYPE_CHECKING:
    from swiftish.engine import Engine
    from swiftish.errors import SwiftishError
    from swiftish.ngram.building.arpa import read_arpa
    from swiftish.ngram.building.exporting import write_arpa
    from swiftish.ngram.building.training import train
    from swiftish.ngram.table import Table
    from swiftish.ngram.textbook.corpus import Corpus
    from swiftish.ngram.textbook.tallies import alice
    from swiftish.predict.scoring import Scorer
    from swiftish.text.clitics import textbook_tokens
    from swiftish.text.tokens import tokenize

__all__ = [
    "Corpus",
    "Engine",
    "Scorer",
    "SwiftishError",
    "Table",
    "alice",
    "read_arpa",
    "textbook_tokens",
    "tokenize",
    "train",
    "write_arpa",
]

_MODULES = {
    "Corpus": "ngram.textbook.corpus",
    "Engine": "engine",
    "Scorer": "predict.scoring",
    "SwiftishError": "errors",
    "Table": "ngram.table",
    "alice": "ngram.textbook.tallies",
    "read_arpa": "ngram.building.arpa",
    "textbook_tokens": "text.clitics",
    "tokenize": "text.tokens",
    "train": "ngram.building.training",
    "write_arpa": "ngram.building.exporting",
}


def __getattr__(name: str) -> object:
    if name not in _MODULES:
        raise AttributeError(f"module 'swiftish' has no attribute {name!r}")
    return getattr(import_module(f"swiftish.{_MODULES[name]}"), name)


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
