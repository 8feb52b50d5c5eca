"""What a part is given, and what the app asks of it."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from textual.app import App
from textual.widget import Widget

from swiftish.engine import Engine
from swiftish.suggest.bar import Bar
from swiftish.ui import clipboard
from swiftish.ui.actions import Keymap, Stroke
from swiftish.ui.messages import Changed, Invoke, Said
from swiftish.ui.widgets.box import TextBox
from swiftish.ui.widgets.status import Status

type Entry = tuple[str, str, Callable[[], object]]  # in the palette: a title, a line below it, and what it does


class Workspace(NamedTuple):
    """What the parts of one app work on. They know the app only as any Textual app."""

    app: App[Any]
    engine: Engine
    box: TextBox
    keymap: Keymap


class Part:
    """One feature of an app. It overrides what it needs, and has a method `do_NAME` for each action that it takes."""

    def __init__(self, workspace: Workspace) -> None:
        self.app, self.engine, self.box, self.keymap = workspace
        self.keyboard = self.box.keyboard

    # Called by the app

    def compose(self) -> Iterable[Widget]:
        """What it shows above the text box."""
        return ()

    def start(self) -> None:
        """The screen is there."""

    def models_opened(self) -> None:
        """From now on, using the engine's models makes nobody wait."""

    def handle(self, stroke: Stroke) -> bool:
        """True if it has dealt with the stroke, which otherwise goes to the next part, and last to the text box."""
        if act := getattr(self, f"do_{stroke.action}", None):
            act()
        return act is not None

    def redraw(self, bar: Bar, status: Status) -> None:
        """Follow the draft, and add to the status line."""

    def allows(self, action: str) -> bool:
        """Whether the palette should list an action now."""
        return True

    def entries(self) -> Iterable[Entry]:
        """For the palette, besides the actions."""
        return ()

    def come_back(self) -> None:
        """The user has been in another window."""

    def close(self) -> None:
        """The app is ending, by whatever way."""

    # Messages to the app

    def say(self, text: str) -> None:
        self.app.post_message(Said(text))

    def complain(self, error: object) -> None:
        self.app.post_message(Said(str(error), is_error=True))

    def soon(self, act: Callable[[], object]) -> None:
        self.app.post_message(Invoke(act))

    def changed(self) -> None:
        self.app.post_message(Changed())

    # What several parts do

    def copy(self, text: str, what: str) -> None:
        self.say(clipboard.copy_everywhere(self.app, text, what))

    def configure(self, **changes: Any) -> None:
        self.engine.configure(**changes)
        self.keymap.bind(self.engine.settings.keys, self.engine.settings.slots)
        self.keyboard.refresh()
        self.say("Changed until you quit." if self.engine.private else "Setting saved.")
