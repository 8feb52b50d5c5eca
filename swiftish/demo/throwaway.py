"""A profile that lasts for one `with` block."""

import signal
import sys
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from swiftish.personal.profile import Profile

_ENDINGS = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]


@contextmanager
def throwaway_home(messages: Sequence[str] = ()) -> Iterator[Path]:
    """A private profile folder that holds these messages. It is deleted on the way out, or on being told to quit."""
    with ExitStack() as cleanup:
        for ending in _ENDINGS:  # by default these end the process without unwinding it
            cleanup.callback(signal.signal, ending, signal.signal(ending, lambda number, _: sys.exit(128 + number)))
        home = Path(cleanup.enter_context(TemporaryDirectory(prefix="swiftish-demo-")))
        if messages:
            with Profile(home) as profile:
                profile.save(list(messages))
        yield home
