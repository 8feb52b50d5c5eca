"""A profile that lasts for one `with` block."""

import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from swiftish.personal.profile import Profile

# Its input ends when this process does, however that comes about: the folder may hold someone's mail.
_SWEEPER = "import shutil, sys; sys.stdin.read(); shutil.rmtree(sys.argv[1], ignore_errors=True)"


@contextmanager
def throwaway_home(messages: Sequence[str] = ()) -> Iterator[Path]:
    """A private profile folder that holds these messages. It is deleted afterwards, even if the process is killed."""
    with ExitStack() as cleanup:
        folder = cleanup.enter_context(TemporaryDirectory(prefix="swiftish-demo-"))
        sweeper = [sys.executable, "-I", "-S", "-c", _SWEEPER, folder]
        cleanup.enter_context(subprocess.Popen(sweeper, stdin=subprocess.PIPE, start_new_session=True))
        if messages:
            with Profile(Path(folder)) as profile:
                profile.save(list(messages))
        yield Path(folder)
