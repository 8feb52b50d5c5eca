import inspect
import pkgutil
import re
from functools import cache
from importlib import import_module

import pytest

import swiftish.ui

MODULES = [found.name for found in pkgutil.walk_packages(swiftish.ui.__path__, "swiftish.ui.")]


@cache
def private_names(cls):
    return set(re.findall(r"(?:self\.|def )(_[a-z]\w*)", inspect.getsource(cls)))


@pytest.mark.parametrize("name", [name for name in MODULES if name != "swiftish.ui.internals"])
def test_only_one_module_touches_textuals_private_parts(name):
    module = import_module(name)
    assert not re.search(r"textual[\w.]*\._", inspect.getsource(module))
    for own in vars(module).values():
        if inspect.isclass(own) and own.__module__ == name:
            for base in own.__mro__:
                if base.__module__.startswith("textual."):
                    assert not private_names(own) & private_names(base), (own, base)
