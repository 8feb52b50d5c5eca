"""Getting the models ready behind the app's first frame."""

import gc
import sys
import threading
from collections.abc import Callable
from importlib import import_module

from swiftish.engine import Engine
from swiftish.keyboard.keyboard import Field

_TURN = 0.0002  # seconds for which the importing thread may hold up a key's, each time that one wakes


def import_models(then: Callable[[], object]) -> None:
    """In a thread, which calls `then`."""

    def work() -> None:
        usual = sys.getswitchinterval()
        sys.setswitchinterval(_TURN)
        try:
            import_module("swiftish.models")
        finally:
            sys.setswitchinterval(usual)
            then()

    threading.Thread(target=work, name="import").start()


def warm_up(engine: Engine, field: Field) -> None:
    """Type a little where nobody sees it, so that no real key is the first to need an index."""
    keyboard = engine.keyboard(field)
    for key in "I shuold ":
        keyboard.press(key)
        _ = keyboard.bar.ghost
    if not gc.isenabled():  # the commands start without it; what is loaded by now stays, and need not be looked at
        gc.freeze()
        gc.enable()
