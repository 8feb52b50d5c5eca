"""`swiftish replay`: the app's keyboard without a screen."""

import json
from collections.abc import Sequence
from typing import Any

import click

from swiftish.cli import lines
from swiftish.cli.options import model_options, neural_option, open_engine
from swiftish.engine import Engine
from swiftish.keyboard.commands import is_key
from swiftish.keyboard.keyboard import Field
from swiftish.keyboard.pace import PAUSE

LONGEST_INTERVAL = 86_400


@click.command()
@model_options
@neural_option
def command(model: str | None, languages: Sequence[str], neural: bool | None) -> None:
    """Answer each line of JSON, {"text": "see you ", "keys": ["t", "o"]}, with the text and the bar after its keys."""
    with open_engine(model, languages, neural) as engine:
        for batch in lines.batches():
            for line in batch:
                try:
                    answer = _play(engine, json.loads(lines.decode(line)))
                except (ValueError, RecursionError) as error:
                    lines.complain(error)
                    answer = {"error": str(error)}
                lines.reply(json.dumps(answer))


def _play(engine: Engine, request: Any) -> dict[str, Any]:
    text, keys, screen, interval = _fields(request)
    keyboard = engine.keyboard(Field.below(screen))
    keyboard.load(text)
    for number, key in enumerate(keys):
        keyboard.press(key, None if interval is None else number * interval)
        if interval is not None and interval >= PAUSE:
            keyboard.pause()
    if keyboard.failure:
        raise keyboard.failure
    draft, bar = keyboard.draft, keyboard.bar
    return {
        "text": draft.text,
        "cursor": draft.cursor,
        "suggestions": bar.labels,
        "space": bar.space.label if bar.space else None,
        "ghost": bar.ghost,
    }


def _fields(request: Any) -> tuple[str, list[str], str, float | None]:
    if not isinstance(request, dict) or request.keys() - {"text", "keys", "screen", "interval"}:
        raise ValueError('a request is an object with any of "text", "keys", "screen" and "interval"')
    text, keys, screen = request.get("text", ""), request.get("keys", []), request.get("screen", "")
    if not (isinstance(text, str) and isinstance(screen, str) and isinstance(keys, list)):
        raise ValueError('"text" and "screen" are strings, and "keys" is a list')
    if unknown := [key for key in keys if not isinstance(key, str) or not is_key(key)]:
        raise ValueError(f"unknown key {unknown[0]!r}")
    "".join([text, screen, *keys]).encode()  # half a surrogate pair is not text
    interval = request.get("interval")
    if interval is not None and not (type(interval) in (int, float) and 0 <= interval <= LONGEST_INTERVAL):
        raise ValueError(f'"interval" is a number of seconds, from 0 to {LONGEST_INTERVAL}')
    return text, keys, screen, interval
