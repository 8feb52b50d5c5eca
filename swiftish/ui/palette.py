"""What the command palette offers: every action, and every setting."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import TYPE_CHECKING, Any

from textual.app import SystemCommand
from textual.markup import escape

from swiftish.errors import SwiftishError
from swiftish.neural import catalogue as transformers
from swiftish.ngram import catalogue
from swiftish.ui.actions import Keymap
from swiftish.ui.dialogs import Prompt

if TYPE_CHECKING:
    from swiftish.ui.controls import Controls

_SPACE = {
    "predict": "Space completes, corrects and adds the next word",
    "complete": "Space completes and corrects, but never adds a word",
    "plain": "Space is only a space",
}
_SWITCHES = {
    "backspace_reverts": "Backspace takes a word back",
    "auto_capitals": "Automatic capitals",
    "copy_on_send": "Copy on every send",
}


def commands(app: Controls) -> Iterator[SystemCommand]:
    for name, action in app.keymap.actions.items():
        if name != "command_palette":
            keys = escape(", ".join(app.keymap.labels(name)) or "No key")
            yield SystemCommand(action.title, f"{keys} · {name}", partial(app.perform, name))
    for title, state, act in (*_settings(app), *_transformer(app)):
        yield SystemCommand(title, state, app.acting()(act))


_Entry = tuple[str, str, Callable[[], object]]


def _settings(app: Controls) -> Iterator[_Entry]:
    now = app.engine.settings

    def asks(title: str, question: str, accept: Callable[[Controls, str], None], value: Any = "") -> _Entry:
        prompt = partial(Prompt, title, question, partial(accept, app), str(value))
        return f"Setting: {title}…", question.split("\n")[0], lambda: app.push_screen(prompt())

    for mode, does in _SPACE.items():
        yield f"Setting: Space is '{mode}'", does + " (now)" * (mode == now.space), partial(app.configure, space=mode)
    for name, title in _SWITCHES.items():
        is_on = getattr(now, name)
        change = partial(app.configure, **{name: not is_on})
        yield f"Setting: {title}", "On; turn it off" if is_on else "Off; turn it on", change
    yield asks("Ignore repeated keys", "Within how many milliseconds? 0 is off.", _repeats, now.ignore_repeats_ms)
    yield asks("Shortcuts", f"omw = on my way adds one; omw = removes it.{_listed(now.shortcuts)}", _shortcut)
    yield asks("Keys", f"help = f4 binds an action; help = resets it.{_listed(now.keys)}", _key)
    yield asks("Languages", "Codes such as en de, from the next start.", _languages, " ".join(now.languages))
    yield asks("Base model", "One from swiftish ngram build, from the next start.", _model, now.model)


def _transformer(app: Controls) -> Iterator[_Entry]:
    transformer, active = app.transformer, transformers.active()
    if active:
        is_on = app.engine.predictor.refiner is not None
        yield f"Transformer: turn {'off' if is_on else 'on'}", active.title, partial(transformer.switch, not is_on)
    for size in transformers.MODELS.values():
        verb = "repair" if size == active else "use" if size in transformers.installed() else "install"
        yield f"Transformer: {verb} {size.title}…", size.summary.capitalize(), partial(transformer.offer, size)


def _listed(table: dict[str, str]) -> str:
    return "".join(f"\n  {name} = {value}" for name, value in table.items())


def _changed(table: dict[str, str], line: str) -> dict[str, str]:
    name, equals, value = map(str.strip, line.partition("="))
    if not equals or len(name.split()) != 1:
        raise SwiftishError("Write one word, then =, then what it stands for.")
    return {key: text for key, text in (table | {name: value}).items() if text}


def _repeats(app: Controls, line: str) -> None:
    if not line.isdecimal() or len(line) > 4 or int(line) > 2000:
        raise SwiftishError("Use a whole number from 0 to 2000.")
    app.configure(ignore_repeats_ms=int(line))


def _shortcut(app: Controls, line: str) -> None:
    app.configure(shortcuts=_changed(app.engine.settings.shortcuts, line))


def _key(app: Controls, line: str) -> None:
    keys = _changed(app.engine.settings.keys, line)
    Keymap.check(keys)
    app.configure(keys=keys)
    app.keymap.bind(keys)


def _languages(app: Controls, line: str) -> None:
    codes = line.replace(",", " ").split()
    catalogue.find("", codes)
    app.configure(languages=codes)


def _model(app: Controls, line: str) -> None:
    catalogue.find(line, [])
    app.configure(model=line)
