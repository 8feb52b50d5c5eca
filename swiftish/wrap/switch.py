"""Whether the keyboard is on."""

from swiftish.wrap import prompts
from swiftish.wrap.program import Program
from swiftish.wrap.screen import Screen


class Switch:
    """It starts on, but off in a shell and in what a shell runs. The user's choice holds for each of the two."""

    def __init__(self, program: Program, screen: Screen) -> None:
        self._program, self._screen = program, screen
        self._is_shell = self._in_shell = prompts.takes_commands(program.command)
        self._choices = {False: True, True: False}  # by whether it is in a shell

    @property
    def is_on(self) -> bool:
        """As of the last `check`."""
        return self._choices[self._in_shell]

    def check(self) -> bool:
        program = self._program
        self._in_shell = (
            self._is_shell
            or program.foreground != program.pid  # only a shell hands the terminal to another process group
            or prompts.is_shell_prompt(self._screen.before_cursor)
            or prompts.runs_shell(program.pid, program.terminal_name)
        )
        return self.is_on

    def flip(self) -> None:
        self._choices[self._in_shell] = not self.check()
