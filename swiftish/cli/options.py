"""What the commands that predict have in common."""

import gc
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

if TYPE_CHECKING:
    from swiftish.engine import Engine

language_option = click.option(
    "--language", "languages", metavar="CODE", multiple=True, help="A language, such as de. Repeat it for several."
)
neural_option = click.option("--neural/--no-neural", default=None, help="Turn the transformer on or off for this run.")


def model_options[F: Callable[..., None]](command: F) -> F:
    """--model and --language, which together choose the base model."""
    model_option = click.option("--model", metavar="NAME", help="A base model from `swiftish ngram build`.")
    return model_option(language_option(command))


def language_codes(languages: Sequence[str]) -> list[str]:
    return [code for given in languages for code in given.replace(",", " ").split()]


def open_engine(
    model: str | None,
    languages: Sequence[str],
    neural: bool | None,
    *,
    home: Path | None = None,
    saves: bool = False,
    private: bool = False,
    on_ready: Callable[[], None] | None = None,
    lazy: bool = False,
) -> Engine:
    from swiftish.engine import Engine

    codes = language_codes(languages)
    engine = Engine(
        home, model=model, languages=codes, neural=neural, saves=saves, private=private, on_ready=on_ready, lazy=lazy
    )
    gc.freeze()  # what is loaded by now stays, so no collection between two keys need look through it
    return engine
