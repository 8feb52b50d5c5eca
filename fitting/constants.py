"""Reading, varying and writing back a module of constants, each on a line `NAME = 0.04  # what it means`."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from types import ModuleType

_LINE = re.compile(r"^(?P<name>[A-Z][A-Z\d_]*) = -?[\d_.]+(?:e[-+]?\d+)?(?=  #|$)", re.MULTILINE)


def read(module: ModuleType) -> dict[str, float]:
    return {name: getattr(module, name) for name in _LINE.findall(_path(module).read_text("utf-8"))}


@contextmanager
def changed(module: ModuleType, values: Mapping[str, float]) -> Iterator[None]:
    before = {name: getattr(module, name) for name in values}
    vars(module).update(values)
    try:
        yield
    finally:
        vars(module).update(before)


def write(module: ModuleType, values: Mapping[str, float]) -> None:
    def line(match: re.Match[str]) -> str:
        return f"{match['name']} = {values[match['name']]!r}" if match["name"] in values else match[0]

    _path(module).write_text(_LINE.sub(line, _path(module).read_text("utf-8")), "utf-8")


def _path(module: ModuleType) -> Path:
    return Path(str(module.__file__))
