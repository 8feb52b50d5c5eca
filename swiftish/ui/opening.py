"""Getting the models ready behind the app's first frame."""

import gc
import sys
import threading
from collections.abc import Callable
from importlib import import_module

from swiftish.keyboard.keyboard import Keyboard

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


def warm_up(keyboard: Keyboard, later: Callable[..., object], keys: str = "I shuold ") -> None:
    """Type a little where nobody sees it, so that no real key is the first to need an index.

    Each key leaves the next for `later`, so that real ones can come between.
    """
    if keys:
        keyboard.press(keys[0])
        _ = keyboard.bar.ghost
        later(warm_up, keyboard, later, keys[1:])
    elif not gc.isenabled():  # the commands start without it; what is loaded by now stays, and need not be looked at
        gc.freeze()
        gc.enable()
