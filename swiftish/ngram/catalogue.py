"""Which base model a name, or some languages, stand for. The engine asks at every start, so imports are light."""

from collections.abc import Sequence
from pathlib import Path

from swiftish import paths
from swiftish.errors import SwiftishError

SUFFIX = ".table"
ENGLISH = paths.DATA / f"english{SUFFIX}"


def find(model: str | None, languages: Sequence[str]) -> Path:
    """The table to predict with. A model, by name or path, wins over languages."""
    if model:
        return _existing(model)
    if set(languages) <= {"en"}:
        return ENGLISH
    from swiftish.ngram.languages.tables import table_for

    return table_for(languages)


def place(model: str) -> Path:
    """Where a model is kept: a bare name among the built models, a path where it says."""
    path = Path(model).expanduser()
    is_path = path.name != model or path.suffix == SUFFIX
    return path if is_path else paths.models() / f"{model}{SUFFIX}"


def names() -> list[str]:
    return sorted({ENGLISH.stem, *(path.stem for path in paths.models().glob(f"*{SUFFIX}"))})


def _existing(model: str) -> Path:
    for path in place(model), paths.DATA / f"{model}{SUFFIX}", paths.models() / model, Path(model):
        if path.is_file():
            return path
    raise SwiftishError(
        f"there is no model {model!r}; choose from {', '.join(names())}, or make it with `swiftish ngram build`"
    )
