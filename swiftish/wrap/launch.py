"""Starts the program first, and everything of ours while it is on its way up."""

import os
import signal
from collections.abc import Mapping, Sequence
from typing import Any, NoReturn

from swiftish import paths, settings
from swiftish.errors import SwiftishError
from swiftish.wrap.program import FORWARDED, MARKER, Program, end_as, fail_to_run
from swiftish.wrap.terminal import INPUT, OUTPUT, Terminal, programs_share


def launch(command: Sequence[str], environment: Mapping[str, str], options: Mapping[str, Any]) -> NoReturn:
    """Run the command under a keyboard with these arguments of `Engine`, and end as it ends."""
    if not (os.isatty(INPUT) and os.isatty(OUTPUT)) or _needs_no_keyboard(environment):
        for ignored in signal.SIGPIPE, signal.SIGXFSZ:  # by Python, and the program would inherit that
            signal.signal(ignored, signal.SIG_DFL)
        try:
            os.execvpe(command[0], list(command), environment)
        except OSError as error:
            fail_to_run(command, error)
    terminal = Terminal()
    terminal.make_raw()
    try:
        terminal.ask_position()
        program = Program(command, environment, terminal.mode, programs_share(terminal.size))
        signal.pthread_sigmask(signal.SIG_BLOCK, FORWARDED)  # until the session can pass them on
        status = _run(terminal, program, options)
    finally:
        terminal.restore()
    end_as(status)


def _needs_no_keyboard(environment: Mapping[str, str]) -> bool:
    """It has one already, or the terminal has no way to keep a row."""
    return environment.get(MARKER) == os.ttyname(INPUT) or environment.get("TERM") == "dumb"


def _run(terminal: Terminal, program: Program, options: Mapping[str, Any]) -> int:
    import asyncio

    from swiftish.wrap.bindings import bind
    from swiftish.wrap.link import Link

    link = Link(options)
    try:
        chosen = settings.load(paths.home())
        bindings = bind(chosen.keys, chosen.slots)
    except SwiftishError as error:
        bindings = {}
        link.fail(str(error))

    from swiftish.wrap.session import Session

    title = "Swiftish (not learning)" if options["private"] else "Swiftish"
    return asyncio.run(Session(terminal, program, link, bindings, title).run())
