"""The command line. Only the command that runs is imported."""

import gc
import os
import sys
from importlib import import_module
from io import TextIOWrapper
from typing import NoReturn

from swiftish.errors import SwiftishError
from swiftish.text.display import printable

# Each is the module of that name, which has a Click `command`. Without a command, `keyboard` runs.
COMMANDS = {
    "wrap": "The keyboard over any terminal program.",
    "edit": "The same keyboard on a file; works as $EDITOR.",
    "typical": "Your typical sentence.",
    "demo": "A throwaway profile to show it off.",
    "learn": "Learn from your mail, chats and other writing.",
    "words": "See what it has learned.",
    "forget": "Remove a word, a phrase, an import or everything.",
    "export": "Write everything it has learned as JSON Lines.",
    "stats": "Keys saved, hit rates and your signature phrases.",
    "eval": "The keys it would have saved on your own writing.",
    "score": "Rank sentences by likelihood.",
    "correct": "Fix the spelling of standard input.",
    "ngram": "The textbook algorithms, and base models of your own.",
    "neural": "Install or remove the optional transformer.",
    "pipe": "Predict for other programs, in LM Challenge's protocol.",
    "replay": "The keyboard without a screen, in JSON Lines.",
}
GIVEN_ENVIRONMENT = dict(os.environ)  # before we add to it, for programs that we run


def main() -> None:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # its threads only slow the start and our small sums
    gc.set_threshold(100_000)  # imports and archives make many objects and few cycles
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")  # whatever the locale
    name, arguments = (sys.argv[1], sys.argv[2:]) if sys.argv[1:2] and sys.argv[1] in COMMANDS else ("", sys.argv[1:])
    try:
        _run(name, arguments)
    except SwiftishError as error:
        sys.exit(f"swiftish: {printable(str(error))}")
    except OSError as error:
        sys.exit(printable(f"swiftish: {f'{error.filename}: ' if error.filename else ''}{error.strerror or error}"))
    finally:
        gc.freeze()  # so that exiting does not look through every object once more


def _run(name: str, arguments: list[str]) -> NoReturn:
    import click

    command: click.Command = import_module(f"swiftish.cli.{name or 'keyboard'}").command
    try:  # not standalone, which would give Ctrl+C the exit code of an error
        sys.exit(command.main(arguments, f"swiftish {name}".strip(), standalone_mode=False, show_default=True))
    except click.Abort as abort:
        sys.exit(130 if isinstance(abort.__cause__, KeyboardInterrupt) else "swiftish: the input is cut short")
    except click.ClickException as error:
        error.show()
        sys.exit(error.exit_code)
