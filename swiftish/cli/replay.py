"""`swiftish replay`: the app's keyboard without a screen."""

import json
from collections.abc import Sequence
from typing import Any

import click

from swiftish.cli import lines
from swiftish.cli.options import model_options, neural_option, open_engine
from swiftish.keyboard.keyboard import Keyboard


@click.command()
@model_options
@neural_option
def command(model: str | None, languages: Sequence[str], neural: bool | None) -> None:
    """Answer each line of JSON, {"text": "see you ", "keys": ["t", "o"]}, with the text and the bar after its keys."""
    with open_engine(model, languages, neural) as engine:
        for batch in lines.batches():
            for line in batch:
                try:
                    answer = _play(engine.keyboard(), json.loads(lines.decode(line)))
                except (ValueError, RecursionError) as error:
                    lines.complain(error)
                    answer = {"error": str(error)}
                lines.reply(json.dumps(answer))


def _play(keyboard: Keyboard, request: Any) -> dict[str, Any]:
    if not isinstance(request, dict) or request.keys() - {"text", "keys"}:
        raise ValueError('a request is an object with "text" and "keys"')
    text, keys = request.get("text", ""), request.get("keys", [])
    if not isinstance(text, str) or not isinstance(keys, list):
        raise ValueError('"text" is a string and "keys" a list')
    if unknown := [key for key in keys if not isinstance(key, str) or not keyboard.knows(key)]:
        raise ValueError(f"unknown key {unknown[0]!r}")
    "".join([text, *keys]).encode()  # half a surrogate pair is not text
    keyboard.load(text)
    for key in keys:
        keyboard.press(key)
    draft, bar = keyboard.draft, keyboard.bar
    return {"text": draft.text, "cursor": draft.cursor, "suggestions": bar.suggestions, "space": bar.space}
