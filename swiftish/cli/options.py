"""What the commands that predict have in common."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from swiftish.engine import Engine

Model = Annotated[str | None, typer.Option("--model", metavar="NAME", help="A base model from `swiftish ngram build`.")]
Languages = Annotated[
    list[str] | None, typer.Option("--language", metavar="CODE", help="A language, such as de. Repeat it for several.")
]
Neural = Annotated[
    bool | None, typer.Option("--neural/--no-neural", show_default=False, help="Use the transformer in this run.")
]


def open_engine(
    model: str | None,
    languages: list[str] | None,
    neural: bool | None,
    *,
    home: Path | None = None,
    saves: bool = False,
    private: bool = False,
    on_ready: Callable[[], None] | None = None,
) -> "Engine":
    from swiftish.engine import Engine

    codes = [code for given in languages or [] for code in given.replace(",", " ").split()]
    return Engine(home, model=model, languages=codes, neural=neural, saves=saves, private=private, on_ready=on_ready)
