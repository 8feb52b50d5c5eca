"""The profile's settings.toml."""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from swiftish.errors import SwiftishError
from swiftish.paths import replacing

FILE = "settings.toml"
SPACE_MODES = ("predict", "complete", "correct", "plain")
SLOTS = (3, 5, 7)


@dataclass
class Settings:
    """What the user has chosen. docs/settings.md describes each."""

    space: str = "predict"
    slots: int = 3
    backspace_reverts: bool = True
    auto_capitals: bool = False
    ignore_repeats_ms: int = 0
    copy_on_send: bool = False
    theme: str = ""
    neural: bool = False
    offer_neural: bool = True
    model: str = ""
    languages: list[str] = field(default_factory=list)
    shortcuts: dict[str, str] = field(default_factory=dict)  # what is typed, and what Space makes of it
    keys: dict[str, str] = field(default_factory=dict)  # an action of the app, and its key


def _is_table(value: Any) -> bool:
    return isinstance(value, dict) and all(
        key.split() == [key] and isinstance(text, str) and text.strip() for key, text in value.items()
    )


_Rule = tuple[Callable[[Any], bool], str]
_SWITCH: _Rule = (lambda value: isinstance(value, bool), "true or false")
_NAME: _Rule = (lambda value: isinstance(value, str), "a name in quotes")
_RULES: dict[str, _Rule] = {
    "space": (lambda value: value in SPACE_MODES, '"predict", "complete", "correct" or "plain"'),
    "slots": (lambda value: type(value) is int and value in SLOTS, "3, 5 or 7"),
    "backspace_reverts": _SWITCH,
    "auto_capitals": _SWITCH,
    "ignore_repeats_ms": (lambda value: type(value) is int and 0 <= value <= 2000, "a whole number from 0 to 2000"),
    "copy_on_send": _SWITCH,
    "theme": _NAME,
    "neural": _SWITCH,
    "offer_neural": _SWITCH,
    "model": _NAME,
    "languages": (
        lambda value: isinstance(value, list) and all(isinstance(code, str) for code in value),
        'a list of codes, such as ["en", "de"]',
    ),
    "shortcuts": (_is_table, 'a table of words and texts, such as omw = "on my way"'),
    "keys": (_is_table, 'a table of actions and keys, such as help = "f12"'),
}


def load(home: Path) -> Settings:
    return _checked(_read(home / FILE).unwrap(), home / FILE) if (home / FILE).exists() else Settings()


def update(home: Path, **changes: Any) -> Settings:
    """Change some settings in the file, keeping the others and the user's comments."""
    path = home / FILE
    document = _read(path)
    document.update(changes)
    settings = _checked(document.unwrap(), path)
    try:
        with replacing(path.resolve()) as file:
            file.write(document.as_string().encode())
    except OSError as error:
        raise SwiftishError(f"cannot write {path}: {error.strerror}") from error
    return settings


def _read(path: Path) -> Any:
    import tomlkit

    try:
        return tomlkit.parse(path.read_text("utf-8-sig") if path.exists() else "")
    except OSError as error:
        raise SwiftishError(f"cannot read {path}: {error.strerror}") from error
    except UnicodeError as error:
        raise SwiftishError(f"{path} is not UTF-8, as TOML must be; save it as UTF-8") from error
    except tomlkit.exceptions.TOMLKitError as error:
        raise SwiftishError(f"{path} is not valid TOML: {error}") from error


def _checked(values: dict[str, Any], path: Path) -> Settings:
    for key, value in values.items():
        if key not in _RULES:
            raise SwiftishError(f"{path}: there is no setting '{key}'; the settings are {', '.join(_RULES)}")
        allows, allowed = _RULES[key]
        if not allows(value):
            raise SwiftishError(f"{path}: {key} = {value!r} is not allowed; use {allowed}")
    return Settings(**values)
