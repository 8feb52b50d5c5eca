"""Every setting, as an entry in the palette."""

from collections.abc import Callable, Iterator
from functools import partial

from textual.theme import Theme

from swiftish.errors import SwiftishError
from swiftish.ngram import catalogue
from swiftish.settings import SLOTS
from swiftish.ui.actions import Keymap
from swiftish.ui.parts.part import Entry, Part

_SPACE = {
    "predict": "Space completes, corrects and adds the next word",
    "complete": "Space completes and corrects, but never adds a word",
    "correct": "Space fixes typos, and never completes or adds a word",
    "plain": "Space is only a space",
}
_SWITCHES = {
    "backspace_reverts": "Backspace takes a word back",
    "auto_capitals": "Automatic capitals",
    "copy_on_send": "Copy on every send",
}


class Preferences(Part):
    """Changes a setting at once, and keeps it."""

    def start(self) -> None:
        self._theme = self.app.theme
        self.app.theme_changed_signal.subscribe(self.box, self._keep_theme)

    def do_change_theme(self) -> None:
        self.app.action_change_theme()

    def entries(self) -> Iterator[Entry]:
        now = self.engine.settings
        for mode, does in _SPACE.items():
            state = does + " (now)" * (mode == now.space)
            yield f"Setting: Space is '{mode}'", state, partial(self.configure, space=mode)
        for slots in SLOTS:
            state = f"On F1 to F{slots}, as far as the width allows" + " (now)" * (slots == now.slots)
            yield f"Setting: {slots} slots on the bar", state, partial(self.configure, slots=slots)
        for name, title in _SWITCHES.items():
            is_on = getattr(now, name)
            change = partial(self.configure, **{name: not is_on})
            yield f"Setting: {title}", "On; turn it off" if is_on else "Off; turn it on", change
        asks, shortcuts, keys = self._asks, _listed(now.shortcuts), _listed(now.keys)
        repeats, languages = str(now.ignore_repeats_ms), " ".join(now.languages)
        yield asks("Ignore repeated keys", "Within how many milliseconds? 0 is off.", self._set_repeats, repeats)
        yield asks("Shortcuts", f"omw = on my way adds one; omw = removes it.{shortcuts}", self._set_shortcut)
        yield asks("Keys", f"help = f4 binds an action; help = resets it.{keys}", self._set_key)
        yield asks("Languages", "Codes such as en de, from the next start.", self._set_languages, languages)
        yield asks("Base model", "One from swiftish ngram build, from the next start.", self._set_model, now.model)

    def _asks(self, title: str, question: str, accept: Callable[[str], None], value: str = "") -> Entry:
        from swiftish.ui.screens.dialogs import Prompt

        def ask() -> None:
            self.app.push_screen(Prompt(title, question, accept, value))

        return f"Setting: {title}…", question.split("\n")[0], ask

    def _keep_theme(self, theme: Theme) -> None:
        if theme.name != self._theme:
            self._theme = theme.name
            self.soon(partial(self.configure, theme=theme.name))

    def _set_repeats(self, line: str) -> None:
        if not line.isdecimal() or len(line) > 4 or int(line) > 2000:
            raise SwiftishError("Use a whole number from 0 to 2000.")
        self.configure(ignore_repeats_ms=int(line))

    def _set_shortcut(self, line: str) -> None:
        self.configure(shortcuts=_changed(self.engine.settings.shortcuts, line))

    def _set_key(self, line: str) -> None:
        keys = _changed(self.engine.settings.keys, line)
        Keymap.check(keys)
        self.configure(keys=keys)

    def _set_languages(self, line: str) -> None:
        codes = line.replace(",", " ").split()
        catalogue.find("", codes)
        self.configure(languages=codes)

    def _set_model(self, line: str) -> None:
        catalogue.find(line, [])
        self.configure(model=line)


def _listed(table: dict[str, str]) -> str:
    return "".join(f"\n  {name} = {value}" for name, value in table.items())


def _changed(table: dict[str, str], line: str) -> dict[str, str]:
    name, equals, value = map(str.strip, line.partition("="))
    if not equals or len(name.split()) != 1:
        raise SwiftishError("Write one word, then =, then what it stands for.")
    return {key: text for key, text in (table | {name: value}).items() if text}
